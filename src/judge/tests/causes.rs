use super::{RIND, crashing, judged, outcome, printing, puzzle};
use crate::judge::crash::Crash;
use crate::judge::messages::{first_error, telling_warnings};
use crate::judge::opened_files::files_opened_by;
use crate::process::Finished;

fn crash(source: &str, stderr: &str) -> String {
    Crash::read(stderr, &[source.into()]).unwrap().to_string()
}

fn java_trace(exception: &str, line: u32) -> String {
    format!(
        "Exception in thread \"main\" java.lang.{exception}\r\n\
         \tat java.base/java.util.ArrayList.get(ArrayList.java:427)\r\n\
         \tat Main.melt(Main.java:{line})\r\n\
         \tat Main.main(Main.java:20)\r\n"
    )
}

#[test]
fn a_java_crash_names_the_innermost_line_of_the_users() {
    let trace = java_trace("IndexOutOfBoundsException: Index 5", 86);
    assert_eq!(
        judged(RIND, crashing(&format!("at Main.java:1 all is well\n{trace}"))),
        "RTE IndexOutOfBoundsException at Main.java:86: Index 5"
    );
}

#[test]
fn a_python_crash_names_the_last_exception_and_skips_the_library() {
    let stderr = "Traceback (most recent call last):\n  File \"a.py\", line 2, in <module>\n\
                  KeyError: 1\n\nDuring handling, another exception occurred:\n\n\
                  Traceback (most recent call last):\n  File \"/s/a.py\", line 9, in <module>\n    \
                  f()\n  File \"/s/a.py\", line 4, in f\n    q.get_nowait()\n  \
                  File \"/lib/data.py\", line 168, in get\n    raise Empty\n_queue.Empty\n";
    assert_eq!(crash("a.py", stderr), "_queue.Empty at a.py:4");
}

#[test]
fn apples_library_reports_crashes_in_its_own_words() {
    let thrown =
        "libc++abi: terminating due to uncaught exception of type std::out_of_range: vector\n";
    assert_eq!(crash("a.cpp", thrown), "std::out_of_range: vector");
    let asserted = "Assertion failed: (n > 9), function main, file a.cpp, line 5.\n";
    assert_eq!(crash("a.cpp", asserted), "failed assertion at a.cpp:5: (n > 9)");
}

#[test]
fn a_signature_tells_crashes_apart_but_ignores_what_depends_on_the_grid() {
    let failure = |exception, line| outcome(&puzzle(RIND), crashing(&java_trace(exception, line)));
    let first = failure("IndexOutOfBoundsException: Index 55", 86);
    assert!(first.is_like(&failure("IndexOutOfBoundsException: Index 3", 86)));
    assert!(!first.is_like(&failure("IndexOutOfBoundsException: Index 55", 40)));
    assert!(!first.is_like(&failure("NullPointerException", 86)));
    assert!(failure("StackOverflowError", 7).is_like(&failure("StackOverflowError", 8)));
}

#[test]
fn running_out_of_heap_is_a_memory_verdict_even_in_another_thread() {
    let stderr = java_trace("OutOfMemoryError: Java heap space", 9);
    let expected = "MLE OutOfMemoryError at Main.java:9: Java heap space, with a limit of 128 MB";
    assert_eq!(judged(RIND, crashing(&stderr)), expected);
    assert_eq!(judged(RIND, Finished { stderr, ..printing("") }), expected);
}

#[test]
fn an_exception_explains_a_wrong_answer_but_spoils_no_right_one() {
    let stderr = java_trace("NullPointerException", 9);
    assert_eq!(
        judged(RIND, Finished { stderr: stderr.clone(), ..printing("") }),
        "WA expected 2 hours, got no output, after NullPointerException at Main.java:9"
    );
    assert_eq!(judged(RIND, Finished { stderr, ..printing("2") }), "AC");
}

#[test]
fn a_detail_stays_one_short_harmless_line() {
    let flood = "가".repeat(5000);
    for stderr in [format!("{flood}\n\x1b[2Jend"), format!("ValueError: \x1b[2J{flood}")] {
        let detail = outcome(&puzzle(RIND), crashing(&stderr)).detail;
        assert!(detail.contains(r"\u{1b}[2J") && !detail.contains(char::is_control), "{detail}");
        assert!(detail.chars().count() < 200, "{detail}");
    }
}

#[test]
fn only_files_that_are_surely_read_count_as_opened() {
    let source = r#"
        // freopen("old.txt", "r", stdin);
        freopen("output.txt", "w", stdout);
        if (fopen("maybe.txt", "r")) {
            freopen("maybe.txt", "r", stdin);
        }
        readFileSync('/dev/stdin');
        freopen("C:\\ps\\in.txt", "rt", stdin);
        std::ifstream in("cheese.in");"#;
    assert_eq!(files_opened_by(source), [r"C:\ps\in.txt", "cheese.in"]);
}

#[test]
fn only_warnings_that_can_explain_a_failure_are_kept() {
    let messages = "a.cpp: In function 'int f()':\n\
        a.cpp:3:9: warning: unused variable 'x' [-Wunused-variable]\n\
        a.cpp:4:1: warning: no return statement [-Wreturn-type]\n    4 | }\n\
        a.cpp:7:5: warning: format '%d' expects 'int*' [-Wformat=]\n";
    assert_eq!(
        telling_warnings(messages),
        ["a.cpp:4: no return statement", "a.cpp:7: format '%d' expects 'int*'"]
    );
}

#[test]
fn the_first_error_is_found_behind_warnings_and_from_the_linker() {
    let compiled = "a.c:1:1: warning: odd\na.c: In function 'main':\n\
                    a.c:2:2: error: no x\na.c:3:1: error: no y";
    assert_eq!(first_error(compiled), "a.c:2:2: error: no x");
    let linked =
        "ld: crt1.o:\n(.text+0x17): undefined reference to `main'\ncollect2: error: ld failed";
    assert_eq!(first_error(linked), "undefined reference to `main'");
}
