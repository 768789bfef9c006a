//! Reads each host's events, and words the reply to them.
