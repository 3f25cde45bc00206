//! Sorting and grouping, where speed is not critical.
//!
//! The standard sorts and B-trees are compiled anew for each use, and dozens of uses are a fifth of
//! the build. These share one sort.

use std::cmp::Ordering;

/// Stable sorts.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = sorting_swaps(self.len(), &|a, b| compare(&self[a], &self[b]));
        for (place, other) in swaps.into_iter().enumerate() {
            self.swap(place, other);
        }
    }
}

/// For each place in turn, the place to swap it with.
fn sorting_swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item from an earlier place has been swapped away from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

/// Each value once, in order.
pub fn distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut values = Vec::from_iter(values);
    values.order_by(T::cmp);
    values.dedup();
    values
}

/// Each key, in order, with its items in their own order.
pub fn grouped<T, K: Ord>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let mut items = Vec::from_iter(items);
    items.order_by_key(&key);
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for item in items {
        match (key(&item), groups.last_mut()) {
            (key, Some((last_key, group))) if key == *last_key => group.push(item),
            (key, _) => groups.push((key, vec![item])),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_list_is_sorted_as_the_standard_stable_sort_does() {
        for digits in 0..5usize.pow(6) {
            let keys = (0..6).map(|place| digits / 5usize.pow(place) % 5);
            let mut ours: Vec<_> = keys.enumerate().collect();
            let mut standard = ours.clone();
            ours.order_by_key(|&(_, key)| key);
            standard.sort_by_key(|&(_, key)| key);
            assert_eq!(ours, standard);
        }
    }

    #[test]
    fn groups_are_in_the_order_of_their_keys_and_keep_that_of_their_items() {
        assert_eq!(grouped([5, 4, 3, 2, 9], |n| n % 2), [(0, vec![4, 2]), (1, vec![5, 3, 9])]);
        assert_eq!(distinct([3, 1, 3, 2, 1]), [1, 2, 3]);
    }
}
