//! Splits a batch into parts of equal work, the same way on every machine.

use crate::order::Order;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::str::FromStr;

/// Part `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which part this is.
    pub number: usize,
    /// How many parts there are.
    pub count: usize,
}

impl Shard {
    /// This shard's indices into `work`, in order. Each grid in turn, largest first, goes to the
    /// shard with the least work so far.
    pub(super) fn pick(self, work: &[u64]) -> Vec<usize> {
        let mut order: Vec<_> = (0..work.len()).collect();
        order.order_by_key(|&index| Reverse(work[index]));
        let numbers = 1..=self.count.min(work.len());
        let mut loads: BinaryHeap<_> = numbers.map(|number| Reverse((0, number))).collect();
        order.retain(|&index| {
            let mut lightest = loads.peek_mut().expect("a batch with a grid has a shard");
            let Reverse((load, number)) = &mut *lightest;
            *load += work[index];
            *number == self.number
        });
        order.sort_unstable();
        order
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, count)| (number.parse(), count.parse())) {
            Some((Ok(number @ 1..), Ok(count))) if number <= count => Ok(Self { number, count }),
            _ => Err("write K/N with K from 1 to N, such as 2/8"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_cover_each_grid_once_with_equal_work() {
        let work: Vec<u64> =
            (0..400).map(|index| if index % 100 == 0 { 500 } else { 10 }).collect();
        let parts = [1, 2, 3, 4].map(|number| Shard { number, count: 4 }.pick(&work));
        for part in &parts {
            assert_eq!(part.iter().map(|&index| work[index]).sum::<u64>(), 1490);
        }
        let mut all = parts.concat();
        all.sort_unstable();
        assert!(all.into_iter().eq(0..400));
    }
}
