use std::io::Read;

use fearless_simd::Level;

use super::*;
use crate::generate::Dice;
use crate::grid::Grid;
use crate::problems::PROBLEMS;
use crate::simd;

fn read(level: Level, source: impl Read) -> Result<Puzzle, ReadError> {
    Reader::new(level, source, PROBLEMS).only_grid()
}

fn error(text: &str) -> String {
    read(simd::level(), text.as_bytes()).unwrap_err().to_string()
}

fn random_grid(dice: &mut Dice) -> Grid {
    let size = Size { rows: dice.within(1..=5), cols: dice.within(1..=199) };
    Grid::from_words(size, |_, _| dice.bits(50)).bordered()
}

/// The text of a grid, cell by cell.
fn spelled(grid: &Grid, format: &Format) -> String {
    let cell = |row, col| if grid.get(row, col) { format.filled[0] } else { format.empty[0] };
    let row =
        |row| Vec::from_iter((0..grid.cols()).map(|col| cell(row, col))).join(format.separator);
    (0..grid.rows()).map(|index| row(index) + "\n").collect()
}

#[test]
fn a_bad_grid_gets_its_line_column_and_cause() {
    for (text, message) in [
        ("3 4\n....\n.#.\n....\n", "line 3, column 4: short row: 3 cells"),
        ("3 3\n...\n.#..\n...\n", "line 3, column 4: long row: 4 cells"),
        ("3 3\n...\n.x.\n...\n", "line 3, column 2: stray character 'x'"),
        ("3 3\n0 0 0\n0 2 0\n0 0 0\n", "line 3, column 3: stray character '2'"),
        ("3 3\n0 0 0\n0 1 1\n0 0 0\n", "line 3, column 5: filled cell on the border"),
        ("3 3\n.#.\n...\n...\n", "line 2, column 2: filled cell on the border"),
        ("4 3\n...\n.#.\n", "line 4, column 1: missing rows: the grid ends after 2 of the 4"),
        ("3 3\n...\n.#.\n...\n...\n", "line 5, column 1: extra row"),
        ("4 3\n....\n.##.\n....\n", "line 2, column 4: rows and columns look swapped"),
        ("...\n.#.\n...\n", "line 1, column 1: no header"),
        ("...\n.O.\n...\n", "line 1, column 1: this looks like an answer"),
        ("4\n", "line 1, column 1: this looks like an answer"),
        ("3 3\n...\n.#.\n...\n\n3 3\n...\n", "line 6, column 1: a second case"),
        ("20001 20000\n", "line 1, column 1: the header's size 20001x20000 is past the limit"),
        ("", "line 1, column 1: the input is empty"),
    ] {
        assert!(error(text).starts_with(message), "{text:?} gave {}", error(text));
    }
}

#[test]
fn a_stray_byte_is_found_at_every_place_of_a_row_whatever_the_line_ends() {
    for (problem, cols) in PROBLEMS[..2].iter().flat_map(|it| [63, 64, 65, 129].map(|n| (it, n))) {
        let grid =
            Grid::from_fn(Size { rows: 3, cols: cols - 2 }, |row, col| col % 3 != row).bordered();
        for ending in ["\n", "\r\n", " \n", " \r\n", "\r", "  \n"] {
            let text =
                format!("5 {cols}\n{}", spelled(&grid, &problem.format)).replace('\n', ending);
            assert_eq!(read(simd::level(), text.as_bytes()).unwrap().grid(), &grid);
            let start = text.match_indices(ending).nth(2).unwrap().0 + ending.len();
            for place in 0..problem.format.separator.len() * (cols - 1) + cols {
                let mut damaged = text.clone();
                damaged.replace_range(start + place..=start + place, "x");
                let error = error(&damaged);
                assert!(error.starts_with(&format!("line 4, column {}:", place + 1)), "{error}");
            }
        }
    }
}

#[test]
fn an_endless_line_is_refused() {
    let endless = std::io::Read::chain(&b"3 3\n"[..], std::io::repeat(b'.'));
    let error = read(simd::level(), endless).unwrap_err();
    assert!(matches!(error, ReadError::Invalid { line: 2, flaw: Flaw::EndlessLine, .. }));
}

#[test]
fn endless_text_after_a_grid_is_refused() {
    let endless = CRUMB.as_bytes().chain(std::io::repeat(b'\n'));
    let error = read(simd::level(), endless).unwrap_err();
    assert!(matches!(error, ReadError::Invalid { line: 5, flaw: Flaw::EndlessText, .. }));
}

const CRUMB: &str = "3 3\n0 0 0\n0 1 0\n0 0 0\n";
const ISLET: &str = "3 3\n...\n.#.\n...\n";

/// Each case's stated answers, `-` for none, or its error; and `?` for each line that gets a note.
/// In `post`, `@` is a 0/1 grid and `%` a map.
fn stated_in(post: &str) -> Vec<String> {
    let text = post.replace('@', CRUMB).replace("%\n", ISLET);
    let mut reader = Reader::new(simd::level(), text.as_bytes(), PROBLEMS);
    let words = |stated: &Stated| Vec::from_iter(stated.text.split_whitespace()).join(" ");
    let mut cases = Vec::new();
    while let Some(heading) = reader.heading() {
        cases.push(match heading.and_then(|heading| reader.body(heading)) {
            Ok((_, said)) => {
                let answers = Vec::from_iter(said.answers.iter().map(words)).join(" | ");
                let answers = if answers.is_empty() { "-".into() } else { answers };
                answers + &"?".repeat(said.unfit_lines.len())
            }
            Err(error) => error.to_string(),
        });
    }
    cases
}

#[track_caller]
fn assert_stated_below(cases: &[(&str, &str)]) {
    for &(below, answer) in cases {
        assert_eq!(stated_in(&format!("@{below}\n@{below}")), [answer; 2], "{below:?}");
    }
}

#[test]
fn an_answer_is_bare_or_has_a_label_and_nothing_else() {
    assert_stated_below(&[
        ("Ans: 3", "3"),
        ("ans:3", "3"),
        ("- **Answer:** `3`.", "3"),
        ("1. Ans: 3", "3"),
        ("답 4 ", "4"),
        ("// 정답: 4 (2638번)", "4"),
        ("Ans: 7 (mine: 2)", "7"),
        ("-> 3", "3"),
        ("Ans: -1", "-1"),
        ("3", "3"),
        ("\n1000\n", "1000"),
        ("output\n3", "3"),
        ("```\n\nOutput:\n```text\n100\n```", "100"),
        ("예제 출력 2 복사\n4", "4"),
        ("Output 1:\n4", "4"),
        ("output 7", "7"),
        ("Answer 1:\n4", "4"),
        ("Answer 1: 4", "4"),
        ("정답 #2\n4", "4"),
        ("Case 1 answer: 4", "4"),
        ("\u{1103}\u{1161}\u{11b8} 9", "9"),
        ("Output: \n3\n5", "3 5"),
        ("답: 3\n5", "3 5"),
        ("답\n3 5", "3 5"),
    ]);
    assert_eq!(stated_in("@Output 1\n4\n@Output 2\n"), ["4", "2"]);
    for label in ["", "output\n", "\n예제 출력 1\n\n"] {
        assert_eq!(
            stated_in(&format!("%\n{label}...\n.O.\n...\n#####\n%\n")),
            ["... .O. ...", "-"]
        );
    }
}

#[test]
fn prose_states_no_answer() {
    assert_stated_below(&[
        ("이 경우 답은 9입니다", "-"),
        ("So the answer is 9.", "-"),
        ("My answer is 9", "-"),
        ("int answer = 0;", "-"),
        ("0 -> 1", "-"),
        ("...\nthanks", "-"),
        ("https://example.com/board/89610", "-"),
    ]);
}

#[test]
fn a_label_that_does_not_fit_gets_a_note_and_silences_lower_ranks() {
    assert_stated_below(&[
        ("Expected 1 second but it took longer", "-?"),
        ("결과: 50%에서 틀렸습니다", "-?"),
        ("ans = 0", "-?"),
        ("정답|2020|12|C++", "-?"),
        ("답은 6이다.", "-?"),
        ("Ans: 1.5", "-?"),
        ("result[0]", "-?"),
        ("Output format\n3", "-?"),
        ("output", "-?"),
        ("output: 2\nanswer = 3", "-?"),
        ("Ans: 3\nOutput was wrong", "3?"),
    ]);
}

#[test]
fn every_answer_of_the_highest_rank_counts() {
    assert_stated_below(&[
        ("output: 2\n답: 3", "3"),
        ("답: 3\noutput: 2", "3"),
        ("my answer: 2\nexpected output: 3", "3"),
        ("Ans: 3\nSome prose.\nAns: 7", "3 | 7"),
    ]);
}

#[test]
fn an_answer_stays_with_its_own_grid() {
    assert_eq!(stated_in("1\n@\n2\n@\n3\n@"), ["-", "-", "-"]);
    assert_eq!(stated_in("1\n@답 5\n2\n@답 6\n"), ["5", "6"]);
    assert_eq!(stated_in("2\n@2\n@3\n"), ["2", "3"]);
    assert_eq!(stated_in("@output\n@output\n3"), ["-?", "3"]);
    assert_eq!(stated_in("Ans: 1\n@Ans: 2\n@"), ["1", "2"]);
    assert_eq!(stated_in("반례1 output: 9\n@반례2 output: 8\n@"), ["9", "8"]);
    assert_eq!(stated_in("Case 1 (answer 9)\n@"), ["9"]);
    assert_eq!(stated_in("Output: 9\n@답 5\n@답 6"), ["5", "6"]);
    assert_eq!(stated_in("Output 1\n@"), ["-"]);
    assert!(stated_in("Ans: 1\n@Ans: 2\n")[0].contains("put each below its grid"));
}

#[test]
fn a_case_in_a_comment_is_read_without_the_mark() {
    for mark in ["// ", "#", "  # ", "> "] {
        let commented =
            |text: &str| text.lines().map(|line| format!("{mark}{line}\n")).collect::<String>();
        let cases = commented(&format!("{CRUMB}5\n\n{ISLET}output\n...\n.O.\n...\n{CRUMB}Ans: 6"));
        let source = format!("int main() {{}}\n{mark}10 20\nreturn;\n{cases}");
        assert_eq!(stated_in(&source), ["5", "... .O. ...", "6"], "{mark}");
    }
    assert!(error("// 3 3\n// ...\n// .x.\n// ...\n").starts_with("line 3, column 5: stray"));
}

#[test]
fn no_grid_of_a_post_is_skipped() {
    for (post, error) in [
        ("@Next\n0 0 0\n0 1 0\n0 0 0\n@", "line 6, column 1: no header"),
        ("Title\n0 0 0\n0 1 0\n0 0 0\n@", "line 2, column 1: no header"),
        ("@0 0 0\n@", "line 5, column 1: extra row"),
        ("@4 3\n0 0 0\n0 1 0\n@", "line 8, column 1: missing rows"),
        ("@3 3\n0 x 0\n0 1 0\n0 0 0\n@", "line 6, column 3: stray"),
        ("@Next\n3 3\n0 0 0\n0 1 1\n0 0 0\n@", "line 8, column 5: filled cell"),
        ("@Next\n3 3\n[0, 0, 0]\n[0, 1, 0]\n[0, 0, 0]\n@", "line 7, column 1: stray character '['"),
    ] {
        let cases = stated_in(post);
        let [.., invalid, last] = &cases[..] else { panic!("{cases:?}") };
        assert!(invalid.starts_with(error) && last == "-", "{post:?} gave {cases:?}");
    }
}

#[test]
fn vector_text_agrees_with_plain_text_both_ways() {
    let mut dice = Dice::new("both ways");
    for _ in 0..1000 {
        let (grid, problem) = (random_grid(&mut dice), *dice.pick(&PROBLEMS[..2]));
        let rows = spelled(&grid, &problem.format);
        let text = format!("{} {}\n{rows}", grid.rows(), grid.cols());
        let puzzle = Puzzle::new(problem, grid.clone()).unwrap();
        for (name, level) in simd::available() {
            let mut written = Vec::new();
            let letters = problem.format.letters().unwrap();
            letters.write_rows(level, &grid, &grid, &mut written).unwrap();
            assert_eq!(String::from_utf8_lossy(&written), rows, "{name}");
            assert_eq!(read(level, text.as_bytes()).unwrap(), puzzle, "{name}");
        }
    }
}

/// A comma at the end of each line forces the character-by-character path.
#[test]
fn damaged_text_reads_the_same_on_both_paths() {
    let outcome =
        |level, text: &str| read(level, text.as_bytes()).map_err(|error| error.to_string());
    let mut dice = Dice::new("damage");
    for _ in 0..1000 {
        let (grid, problem) = (random_grid(&mut dice), *dice.pick(&PROBLEMS[..2]));
        let rows = spelled(&grid, &problem.format);
        let mut text = format!("{} {}\n{rows}", grid.rows(), grid.cols());
        for _ in 0..dice.below(4) {
            let (place, removed) = (dice.below(text.len()), dice.below(2));
            let added =
                dice.pick(&["", "", "", ".", "#", "0", "1", " ", "\t", "\n", "x", "O", "9"]);
            text.replace_range(place..place + removed, added);
        }
        let plain = outcome(simd::level(), &text.replace('\n', ",\n"));
        for (name, level) in simd::available() {
            assert_eq!(outcome(level, &text), plain, "{name} on {text:?}");
        }
    }
}

#[test]
fn arbitrary_bytes_are_refused() {
    let mut dice = Dice::new("bytes");
    for _ in 0..1000 {
        let header = format!("{} {}\n", dice.within(3..=9), dice.within(3..=9));
        let mut text = if dice.chance(50) { header.into_bytes() } else { Vec::new() };
        text.extend((0..dice.below(100)).map(|_| dice.below(256) as u8));
        assert!(read(simd::level(), &text[..]).is_err(), "{text:?}");
    }
}

#[test]
fn turning_moves_each_cell_as_documented() {
    let mut dice = Dice::new("turns");
    for turn in (0..8).cycle().take(1000) {
        let grid = random_grid(&mut dice);
        let turned = grid.clone().turned(turn);
        assert_eq!(turned.filled(), grid.filled());
        for (row, col) in grid.filled_cells() {
            let col = if turn & 1 == 0 { col } else { grid.cols() - 1 - col };
            let row = if turn & 2 == 0 { row } else { grid.rows() - 1 - row };
            let is_there = if turn & 4 == 0 { turned.get(row, col) } else { turned.get(col, row) };
            assert!(is_there, "turn {turn} of {grid:?}");
        }
    }
}
