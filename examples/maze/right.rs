//! A breadth-first search.

mod path;

fn main() {
    println!("{}", path::shortest().expect("the statement promises a path"));
}
