//! A map that knows which keys were looked up in the store.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use derive_more::{Deref, DerefMut};

/// The rows of one kind that a transaction has loaded.
///
/// Asking for a key that was never looked up panics. Otherwise an operation that forgot to state a need
/// would take the row for missing, and quietly do nothing.
#[derive(Clone, Debug, PartialEq, Deref, DerefMut)]
pub struct Loaded<K, V> {
    #[deref]
    #[deref_mut]
    found: BTreeMap<K, V>,
    /// None if the map holds all that there is.
    looked_up: Option<BTreeSet<K>>,
}

impl<K, V> Default for Loaded<K, V> {
    fn default() -> Self {
        Self { found: BTreeMap::new(), looked_up: None }
    }
}

impl<K: Clone + Display + Ord, V> Loaded<K, V> {
    /// An empty map of which the store holds more.
    pub fn partial() -> Self {
        Self { found: BTreeMap::new(), looked_up: Some(BTreeSet::new()) }
    }

    /// Notes that `key` is being looked up. Returns false if it has been before.
    pub fn look_up(&mut self, key: &K) -> bool {
        self.looked_up.as_mut().is_some_and(|keys| keys.insert(key.clone()))
    }

    #[track_caller]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.check(key);
        self.found.get(key)
    }

    #[track_caller]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        self.check(key);
        self.found.get_mut(key)
    }

    #[track_caller]
    fn check(&self, key: &K) {
        assert!(self.looked_up.as_ref().is_none_or(|keys| keys.contains(key)), "{key} was not loaded");
    }
}

#[test]
#[should_panic = "2 was not loaded"]
fn a_missing_row_is_none_but_a_forgotten_one_is_a_fault() {
    let mut rows = Loaded::<u8, ()>::partial();
    rows.look_up(&1);
    assert_eq!(rows.get(&1), None);
    rows.get(&2);
}
