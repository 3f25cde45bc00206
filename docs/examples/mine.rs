// An Island program with a common bug, for the manual's examples.
use std::io::read_to_string;

fn main() {
    let input = read_to_string(std::io::stdin()).unwrap();
    let map: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
    let (rows, cols) = (map.len(), map[0].len());

    let mut reached = vec![vec![false; cols]; rows];
    let mut pending = vec![(0usize, 0usize)];
    while let Some((row, col)) = pending.pop() {
        if row >= rows || col >= cols || std::mem::replace(&mut reached[row][col], true) {
            continue;
        }
        let (up, left) = (row.wrapping_sub(1), col.wrapping_sub(1));
        let sides = [(up, col), (row + 1, col), (row, left), (row, col + 1)];
        let corners = [(up, left), (up, col + 1), (row + 1, left), (row + 1, col + 1)];
        let holds = |kind, (r, c): (usize, usize)| map.get(r).and_then(|l| l.get(c)) == Some(&kind);
        if map[row][col] == b'#' {
            pending.extend(sides.into_iter().filter(|&cell| holds(b'#', cell)));
        } else {
            pending.extend(sides);
            pending.extend(corners.into_iter().filter(|&cell| holds(b'.', cell)));
        }
    }

    for (line, reached) in map.iter().zip(reached) {
        let letter = |(&cell, reached)| match (cell, reached) {
            (b'.', _) => '.',
            (_, true) => 'O',
            (_, false) => 'X',
        };
        println!("{}", line.iter().zip(reached).map(letter).collect::<String>());
    }
}
