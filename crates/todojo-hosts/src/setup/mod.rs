//! Connects and disconnects hosts.
