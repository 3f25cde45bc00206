//! Wrong: it takes a shortest path to go only down and to the right.

use std::io;

const NO_PATH: usize = 1_000_000;

fn main() {
    let mut lengths = Vec::new();
    for (row, line) in io::stdin().lines().skip(1).enumerate() {
        let line = line.unwrap();
        lengths.resize(line.len(), NO_PATH);
        let mut from_left = if row == 0 { 0 } else { NO_PATH };
        for (length, cell) in lengths.iter_mut().zip(line.chars()) {
            *length = if cell == '1' { from_left.min(*length) + 1 } else { NO_PATH };
            from_left = *length;
        }
    }
    println!("{}", lengths[lengths.len() - 1]);
}
