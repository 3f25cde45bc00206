//! Zips, which read like folders.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::files::findings;
use crate::sandbox::{RIND, RING, RING_ANSWER, Sandbox};

pub fn zip_of(files: &[(&str, &str)], method: zip::CompressionMethod) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_method(method)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn a_zip_reads_like_a_folder() {
    let files = [
        ("in/10.txt", RING),
        ("out/10.txt", RING_ANSWER),
        ("in\\2.txt", RIND),
        ("out\\2.txt", "99\n"),
        ("__MACOSX/in/3.in", "junk"),
        ("in/._2.in", "junk"),
    ];
    for method in [zip::CompressionMethod::Deflated, zip::CompressionMethod::Stored] {
        let sandbox = Sandbox::new();
        sandbox.write("d/t.zip", zip_of(&files, method));
        for named in ["d", "d/t.zip"] {
            assert_eq!(
                findings(&sandbox, 1, named),
                ["d/t.zip/in/2.txt WA", "d/t.zip/in/10.txt AC"]
            );
        }
        assert_eq!(sandbox.run(0, "floodbench solve d/t.zip/in/10.txt"), RING_ANSWER);
        sandbox.expect(2, "floodbench verify d/t.zip --csv d/t.zip", "would overwrite the input");
    }
}

#[test]
fn names_from_korean_windows_pair() {
    let mut zip =
        zip_of(&[("AAAA1.txt", RIND), ("BBBB1.txt", "99\n")], zip::CompressionMethod::Stored);
    // 입력 and 출력 in CP949.
    for (stand_in, name) in [(b"AAAA", b"\xc0\xd4\xb7\xc2"), (b"BBBB", b"\xc3\xe2\xb7\xc2")] {
        while let Some(place) = zip.windows(4).position(|bytes| bytes == stand_in) {
            zip[place..place + 4].copy_from_slice(name);
        }
    }
    let sandbox = Sandbox::new();
    assert_eq!(findings(sandbox.write("t.zip", zip), 1, "t.zip"), ["t.zip/입력1.txt WA"]);
}

#[test]
fn a_linked_answer_in_a_zip_is_a_finding() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("1.in", SimpleFileOptions::default()).unwrap();
    zip.write_all(RIND.as_bytes()).unwrap();
    zip.add_symlink("1.out", "elsewhere", SimpleFileOptions::default()).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("t.zip", zip.finish().unwrap().into_inner());
    sandbox.expect(1, "floodbench validate t.zip", "1.out: it is a link");
}

#[test]
fn a_damaged_or_endless_zip_is_refused() {
    let sandbox = Sandbox::new();
    let mut zip = zip_of(&[("1.in", RIND)], zip::CompressionMethod::Stored);
    sandbox.write("d/cut.zip", &zip[..zip.len() / 2]);
    sandbox.expect(1, "floodbench validate d", "d/cut.zip: ");
    sandbox.expect(2, "floodbench validate d/cut.zip", "d/cut.zip: ");

    // The changed grid is valid, so only the checksum can tell.
    let cell = zip.windows(5).position(|row| row == b"1 0 1").unwrap() + 2;
    zip[cell] = b'1';
    sandbox.write("changed.zip", zip).expect(1, "floodbench validate changed.zip", "checksum");

    let endless = format!("3 3\n{}", " ".repeat(2 << 20));
    sandbox.write("endless.zip", zip_of(&[("1.in", &endless)], zip::CompressionMethod::Deflated));
    sandbox.expect(1, "floodbench validate endless.zip", "far too long");
}

#[test]
fn not_even_force_replaces_the_zip_or_post_that_a_grid_comes_from() {
    let sandbox = Sandbox::new();
    sandbox.write("z.zip", zip_of(&[("z/1.in", RIND)], zip::CompressionMethod::Stored));
    sandbox.write("post.txt", RIND.repeat(2)).write("post.png", RIND.repeat(2));
    sandbox.write("post.out", "2\n2\n");
    let before = sandbox.contents("");
    for command in [
        "shrink z.zip/z/1.in --solver wrong:in-place -o z.zip",
        "shrink post.txt#2 --solver wrong:in-place -o post.txt",
        "shrink post.txt#2 --solver wrong:in-place -o post.out",
        "show post.png#2 -o post.png",
    ] {
        sandbox.expect(2, &format!("floodbench {command} --force"), "would overwrite the input");
    }
    assert!(sandbox.contents("") == before);
}
