//! What the reference and the validator share.

use std::collections::VecDeque;
use std::io;

/// Reads a maze, and counts the cells on a shortest path from its first cell to its last.
pub fn shortest() -> Option<usize> {
    let lines = io::stdin().lines().skip(1);
    let mut maze: Vec<Vec<u8>> = lines.map(|line| line.unwrap().into_bytes()).collect();
    let last = (maze.len() - 1, maze[0].len() - 1);

    let mut queue = VecDeque::from([(0_usize, 0_usize, 1)]);
    while let Some((row, col, length)) = queue.pop_front() {
        if row > last.0 || col > last.1 || maze[row][col] != b'1' {
            continue;
        }
        if (row, col) == last {
            return Some(length);
        }
        maze[row][col] = b'0';
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let sides = [(up, col), (row + 1, col), (row, left), (row, col + 1)];
        queue.extend(sides.map(|(row, col)| (row, col, length + 1)));
    }
    None
}
