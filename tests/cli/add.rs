use crate::sandbox::{RIND, RING, RING_ANSWER, Sandbox};

const MANIFEST: &str = "d/.floodbench-manifest.csv";
/// What each matrix and image below becomes. It has no symmetry, so a turned one would show.
const HOOK: &str = "4 5\n.....\n.###.\n.#...\n.....\n";

/// The text of the only grid that adding this file gives.
#[track_caller]
fn added_as_island(content: &[u8]) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("mine.dat", content).run(0, "floodbench add mine.dat --problem island -o d");
    let [input] = &sandbox.columns(MANIFEST, "input")[..] else { panic!("not one case") };
    sandbox.read(&format!("d/{input}"))
}

fn png(colour: png::ColorType, filled: &[u8], empty: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 2);
    encoder.set_color(colour);
    let pixels = [filled, filled, filled, filled, empty, empty].concat();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

#[test]
fn a_posts_cases_are_cleaned_numbered_and_checked() {
    let sandbox = Sandbox::new();
    let post = format!("예제 1\n{RIND}답 2\n\nAnother\n{RING}\nThe first again\n{RIND}Ans: 2\n");
    sandbox.write("My Post.txt", post.replace('\n', " \r\n"));
    let printed = sandbox.run(0, "floodbench add 'My Post.txt' -o d");
    assert!(printed.contains("My Post.txt#3: a duplicate"), "{printed}");
    assert!(printed.contains("Checked 2 given answers: 0 wrong."), "{printed}");
    assert_eq!(sandbox.read("d/001-cheese-my_post-5x5.in"), RIND);
    assert_eq!(sandbox.read("d/002-island-my_post-7x7.out"), RING_ANSWER);
    sandbox.expect(0, "floodbench validate --strict d", "2 grids: 0 mismatches, 0 invalid");
    sandbox.expect(0, "floodbench add - -o d < 'My Post.txt'", "2 were there already");
}

#[test]
fn a_wrong_answer_is_a_finding_and_the_corpus_gets_the_right_one() {
    for (files, grid_end, answer) in
        [("a.in", "Ans: 3\n", "2"), ("a.in", "", "3"), ("a.*", "", "3")]
    {
        let sandbox = Sandbox::new();
        sandbox.write("a.in", format!("{RIND}{grid_end}")).write("a.out", answer);
        sandbox.expect(1, &format!("floodbench add {files} -o d"), "expected 2 hours, got 3");
        assert_eq!(sandbox.read("d/001-cheese-a-5x5.out"), "2\n");
    }
}

#[test]
fn a_case_becomes_a_sample_only_when_that_is_asked_for() {
    let sandbox = Sandbox::new();
    sandbox.write("sample-1.in", RIND).write("ring.in", RING);
    sandbox.run(0, "floodbench add sample-1.in -o d && floodbench add ring.in --sample -o d");
    let inputs = sandbox.columns(MANIFEST, "input");
    assert_eq!(inputs, ["001-cheese-1-5x5.in", "sample-001-island-ring-7x7.in"]);
}

#[test]
fn a_test_that_is_added_as_a_sample_becomes_one() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.in", RIND)
        .run(0, "floodbench add a.in -o d && floodbench add a.in --sample -o d");
    sandbox.run(0, "floodbench add a.in -o d");
    assert_eq!(
        sandbox.list("d")[1..],
        ["sample-001-cheese-a-5x5.in", "sample-001-cheese-a-5x5.out"]
    );
}

#[test]
fn the_cases_in_a_sources_comments_are_added() {
    let sandbox = Sandbox::new();
    let commented: String = RING.lines().map(|line| format!("// {line}\n")).collect();
    let code = "int dir[2][2] = {{0, 1}, {1, 0}};\n";
    sandbox.write("a.cpp", format!("{code}/*\n{RIND}답 2\n*/\n{commented}")).write("b.cpp", code);
    sandbox.expect(0, "floodbench add a.cpp#2 -o d", "a.cpp#2: added as d/001-island-a-7x7.in");
    sandbox.expect(0, "floodbench add a.cpp -o e", "Checked 1 given answer: 0 wrong");
    sandbox.expect(2, "floodbench add b.cpp -o d", "not a grid");
}

#[test]
fn a_matrix_reads_the_same_however_it_was_saved() {
    let savetxt = "1 1 1\n1 0 0\n"
        .replace('0', "0.000000000000000000e+00")
        .replace('1', "1.000000000000000000e+00");
    for matrix in [
        "1 1 1\n1 0 0\n",
        "111\r\n100",
        "###\n#..\n",
        "00000\n01110\n01000\n00000\n",
        &savetxt,
        "# saved by numpy\n1.0 1.0 1.0\n1.0 0.0 0.0\n",
        "[[1 1 1]\n [1 0 0]]\n",
        "[[1. 1.\n  1.]\n [1. 0.\n  0.]]\n",
        "array([[ True,  True,  True],\n       [ True, False, False]], dtype=bool)",
        "int map[2][3] = {{1,1,1},{1,0,0},};",
        "\u{feff}Case 1,,,\n,,,\n1,1,1,\n1,0,0,\n,,,\n",
        "\"1\";\"1\";\"1\"\n\n\"1\";\"0\";\"0\"\n\n",
        "1,0;1,0;1,0\n1,0;0,0;0,0\n",
        "1\t1\t1\n1\t\t\n",
        "1,1,1\n1,\n",
        ",,,,\n,1,1,1,\n,1,,,\n,,,,\n",
        ",0,1,2\n0,1,1,1\n1,1,0,0\n",
    ] {
        assert_eq!(added_as_island(matrix.as_bytes()), HOOK, "{matrix}");
    }
}

#[test]
fn in_an_image_dark_is_filled_and_transparent_is_empty() {
    use png::ColorType::{Grayscale, GrayscaleAlpha, Rgb, Rgba};
    for image in [
        png(Grayscale, &[100], &[160]),
        png(GrayscaleAlpha, &[0, 255], &[0, 0]),
        png(Rgb, &[0, 0, 255], &[255, 255, 0]),
        png(Rgba, &[20, 20, 20, 255], &[0, 0, 0, 0]),
        b"P1\n# drawn by hand\n3 2\n1 1 1\n100\n".to_vec(),
        b"P4\n3 2\n\xe0\x80".to_vec(),
    ] {
        assert_eq!(added_as_island(&image), HOOK);
    }
}

#[test]
fn cells_of_0_and_1_pose_the_chosen_problem_and_duplicates_go_by_problem() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND).run(0, "floodbench add a.in -o d");
    for problem in ["island", "2636"] {
        sandbox.expect(0, &format!("floodbench add a.in --problem {problem} -o d"), "Wrote 1 case");
    }
    assert_eq!(sandbox.columns(MANIFEST, "problem"), ["cheese", "island", "cheese2636"]);
    assert_eq!(sandbox.read("d/003-cheese2636-a-5x5.out"), "1\n8\n");

    // A manifest knows better than the cells.
    sandbox.expect(0, "floodbench add d --problem island -o e", "Left out 2 grids");
    sandbox.run(0, "floodbench add d -o copy");
    assert_eq!(sandbox.list("copy"), sandbox.list("d"));
}

#[test]
fn a_grid_that_may_be_another_problems_is_not_guessed_at() {
    let sandbox = Sandbox::new();
    sandbox.write("post.txt", format!("{RIND}Ans: 1 8\n")).write("a.in", RIND);
    sandbox.expect(2, "floodbench add post.txt -o d", "its answer is that of cheese2636");
    sandbox.run(0, "floodbench add post.txt --problem 2636 -o d");
    sandbox.expect(2, "floodbench add a.in -o d", "the corpus is for cheese2636");
}

#[test]
fn bad_input_names_its_place_and_leaves_the_corpus_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.run(0, "floodbench generate cheese solid -o d");
    let before = sandbox.contents("d");
    let post = format!("{RIND}\n3 3\n0 0 0\n0 1\n0 0 0\n");
    let cut_png = &png(png::ColorType::Grayscale, &[0], &[255])[..45];
    let cases: [(&[u8], &str); 22] = [
        (post.as_bytes(), "bad.txt#2: line 10, column 4: short row"),
        (b"", "bad.txt: line 1, column 1: the input is empty"),
        (b"2 2\n..\n..\n", "too small"),
        (b"0 1 0\n0 1\n0 1 0\n", "bad.txt: line 2: 2 cells, but the first row has 3"),
        (b"0 l 0\n0 1 0\n0 1 0\n", "line 1: `l` is no cell"),
        (b"0,0,0\n0,255,0\n", "line 2: `255` is no cell"),
        (b"0 1 0\n1 1 1\n\n0 1 0\n1 0 1\n", "line 4: a second matrix"),
        (b"[[0 1]\n [1 1]]\n[[0 1]\n [1 0]]\n", "line 3: a second matrix"),
        (b"[[0 1 ... 0]\n [1 1 ... 0]]\n", "use numpy.savetxt"),
        (b"0 1 0\n. # .\n", "line 1: `0` is no cell"),
        (b"1\n", "too thin"),
        (b"1,,,see note\n1,1,1,1\n1,0,0,1\n1,1,1,1\n", "line 1: `see note` is no cell"),
        (b"## #\n####\n####\n", "line 1: `##` is no cell"),
        (b"# #\n# #\n", "line 1: its spaces may be empty cells"),
        (b" 11\n11\n", "line 1: its spaces may be empty cells"),
        (b"0,1\n1,1\n1,0\n", "line 1: this may be a row, or the numbers that pandas"),
        (b",0,1\n0,1,1\n1,1,0\n", "line 1: this may be a row, or the numbers that pandas"),
        (b"x x 0\n0 1 0\n0 1 0\n", "line 1: `x` is no cell"),
        (b"BM\0\0\x01", "it is not text"),
        (b"P1\n3 2\n1 1 1\n", "a broken PBM image"),
        (b"P4\n90000 90000\n", "past the limit"),
        (cut_png, "a broken PNG image"),
    ];
    for (content, message) in cases {
        sandbox.write("good.in", RING).write("bad.txt", content);
        for folder in ["d", "new"] {
            sandbox.expect(2, &format!("floodbench add good.in bad.txt -o {folder}"), message);
        }
        assert!(sandbox.contents("d") == before && !sandbox.path("new").exists());
    }
}

#[test]
fn not_even_force_replaces_the_file_that_is_being_added() {
    let sandbox = Sandbox::new();
    let post = format!("My only copy\n{RIND}");
    sandbox.write("d/tests/01", &post);
    let add = "floodbench add d/tests/01 --layout polygon --force -o d";
    sandbox.expect(2, add, "would overwrite the input");
    assert_eq!(sandbox.read("d/tests/01"), post);
}

#[test]
fn the_answer_beside_a_matrix_or_an_image_is_checked() {
    let image = png(png::ColorType::Grayscale, &[0], &[255]);
    for (name, content) in [("mx.in", &b"1 1 1\n1 0 0\n"[..]), ("mx.png", &image)] {
        let sandbox = Sandbox::new();
        sandbox.write(name, content).write("mx_result.png", &image);
        for named in [name.into(), format!("mx.out {name}")] {
            let add = format!("floodbench add {named} -o d");
            sandbox.write("mx.out", "99\n").expect(
                1,
                &add,
                "Wrong answer: mx.out: expected 1 hour",
            );
            sandbox.write("mx.out", "1\n").expect(0, &add, "Checked 1 given answer: 0 wrong");
        }
    }
}
