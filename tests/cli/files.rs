//! Files as people have them.

use crate::sandbox::{RIND, RING, RING_ANSWER, Sandbox};

fn variants(text: &str) -> Vec<Vec<u8>> {
    let between_cells = |gap: &str| -> String {
        let line = |line: &str| match line.contains(' ') || !line.starts_with('.') {
            true => line.replace(' ', gap),
            false => Vec::from_iter(line.chars().map(String::from)).join(gap),
        };
        text.lines().map(|each| line(each) + "\n").collect()
    };
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut variants: Vec<Vec<u8>> = vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let texts = [
        windows,
        text.replacen('\n', "\r\n", 2),
        text.replace('\n', "\r"),
        text.trim_end().into(),
        format!("\n\n{}", text.replace('\n', "\n\n")),
        format!("  {}", text.replace('\n', " \t\n  ")),
        format!("예제 입력 1\n{text}"),
        format!("#1\n-----\n{text}"),
    ];
    variants.extend(
        texts
            .into_iter()
            .chain(["\t", "\u{a0}", ",", ";"].map(between_cells))
            .map(String::into_bytes),
    );
    variants
}

#[test]
fn grids_and_stored_answers_read_the_same_however_they_were_saved() {
    let sandbox = Sandbox::new();
    let packed_rind = RIND.replace(' ', "").replacen("55", "5 5", 1);
    let mut count = 0;
    for (grid, answer) in [(RING, RING_ANSWER), (RIND, "2\n"), (&packed_rind, "2\n")] {
        for (grid_bytes, answer_bytes) in variants(grid).into_iter().zip(variants(answer)) {
            count += 1;
            let ending = ["in", "IN", "txt"][count % 3];
            sandbox
                .write(&format!("내 폴더/{count}.{ending}"), grid_bytes)
                .write(&format!("내 폴더/{count}.out"), answer_bytes);
            assert_eq!(
                sandbox.run(0, &format!("floodbench solve '내 폴더/{count}.{ending}'")),
                answer
            );
        }
    }
    sandbox.run(0, "floodbench verify '내 폴더' --csv out.csv");
    assert_eq!(
        sandbox
            .columns("out.csv", "solver verdict")
            .iter()
            .filter(|row| *row == "stored AC")
            .count(),
        count
    );
}

/// It melts in 1 hour.
pub const CRUMB: &str = "5 5\n0 0 0 0 0\n0 0 0 0 0\n0 0 1 0 0\n0 0 0 0 0\n0 0 0 0 0\n";

/// The file and verdict of each stored answer and each invalid grid, in order.
pub fn findings(sandbox: &Sandbox, code: i32, arguments: &str) -> Vec<String> {
    sandbox.run(code, &format!("floodbench verify {arguments} --csv .rows.csv"));
    let mut rows = sandbox.rows(".rows.csv");
    rows.retain(|row| row["solver"] == "stored" || row["verdict"] == "INVALID");
    rows.iter().map(|row| format!("{} {}", row["file"], row["verdict"])).collect()
}

#[test]
fn numbers_in_names_sort_as_numbers() {
    let sandbox = Sandbox::new();
    let names = ["t/2", "t/10", "t/a9b", "t/a10", "t/g2/1", "t/g11/1"];
    for name in names {
        sandbox.write(&format!("{name}.in"), RIND).write(&format!("{name}.out"), "2\n");
    }
    assert_eq!(findings(&sandbox, 0, "t/2.in t"), names.map(|name| format!("{name}.in AC")));
}

#[test]
fn a_source_file_is_no_grid() {
    let sandbox = Sandbox::new();
    sandbox.write("1.in", RIND).write("b.cpp", format!("/*\n{RIND}*/\n"));
    for command in ["verify 1.in", "validate", "solve"] {
        sandbox.expect(
            2,
            &format!("floodbench {command} b.cpp"),
            "b.cpp is a source file, not a grid",
        );
    }
}

#[test]
fn finding_no_grids_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("d/readme.txt", "Hello\n");
    sandbox.expect(2, "floodbench verify d", "no grids found in d");
    sandbox.expect(2, "floodbench verify nowhere", "nowhere: ");
}

#[cfg(unix)]
mod unix {
    use super::*;

    fn run_in_shell(sandbox: &Sandbox, script: &str) -> String {
        let output = sandbox.shell(script).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    }

    #[test]
    fn a_program_gets_the_clean_format() {
        let sandbox = Sandbox::new();
        sandbox.write("a.in", RIND.replace(' ', ";").replace('\n', "\r\n"));
        sandbox.run(0, r#"floodbench verify a.in -c "sh -c 'cat > got; echo 2'""#);
        assert_eq!(sandbox.read("got"), RIND);
    }

    #[test]
    fn a_file_name_cannot_steer_the_terminal() {
        let sandbox = Sandbox::new();
        sandbox.write("a\x1b[2J.in", "3 3\n");
        for (code, command) in [(2, "solve"), (1, "validate")] {
            sandbox.expect(
                code,
                &format!("floodbench {command} 'a\x1b[2J.in'"),
                r"a\u{1b}[2J.in: line 2",
            );
        }
    }

    #[test]
    fn few_open_files_are_enough_for_a_deep_folder() {
        let sandbox = Sandbox::new();
        let folder = "d/".repeat(30);
        sandbox.write(&format!("{folder}1.in"), RIND).write(&format!("{folder}1.out"), "2\n");
        let printed = run_in_shell(&sandbox, "ulimit -n 12; floodbench validate -j 1 d");
        assert_eq!(printed, "1 grid: 0 mismatches, 0 invalid.\n");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_header_that_promises_too_much_is_refused_without_allocating() {
        let sandbox = Sandbox::new();
        for (header, cause) in [
            ("20000 20000", "short row"),
            ("100000000 3", "missing rows"),
            ("99999 99999", "past the limit"),
        ] {
            sandbox.write("a.in", format!("{header}\n...\n"));
            let printed = run_in_shell(&sandbox, "ulimit -d 40000; floodbench solve a.in");
            assert!(printed.contains(cause), "{printed}");
        }
    }
}
