//! One breadth-first search from all the ripe tomatoes at once.

use std::collections::VecDeque;
use std::io;

fn main() {
    let input = io::read_to_string(io::stdin()).unwrap();
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let cols = numbers.next().unwrap() as usize;
    let rows = numbers.next().unwrap() as usize;
    let mut cells: Vec<i32> = numbers.collect();

    let ripe = (0..cells.len()).filter(|&cell| cells[cell] == 1);
    let mut queue: VecDeque<_> = ripe.map(|cell| (cell / cols, cell % cols, 0)).collect();
    let mut last_day = 0;
    while let Some((row, col, day)) = queue.pop_front() {
        last_day = day;
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        for (row, col) in [(up, col), (row + 1, col), (row, left), (row, col + 1)] {
            if row < rows && col < cols && cells[row * cols + col] == 0 {
                cells[row * cols + col] = 1;
                queue.push_back((row, col, day + 1));
            }
        }
    }
    println!("{}", if cells.contains(&0) { -1 } else { last_day });
}
