use serde_json::Value;

use crate::sandbox::{RIND, Sandbox};

pub const HEADER: &str = "file,problem,family,rows,cols,solver,verdict,scope,wall_ns";
/// A spreadsheet would run these, and a page or a pull request would render them.
const NAMES: [&str; 5] = ["=1+1.in", "@sum.in", "-x.in", "a,\"b\";|.in", "<img src=x>[a](b).in"];

/// Holds v.csv, in which `<script>` fails on each of the names and `<b>` passes.
fn with_hostile_names() -> Sandbox {
    let mut csv = format!("{HEADER},density,detail\n");
    for (name, family) in NAMES.iter().zip(["<svg>", "../up"].iter().cycle()) {
        let guard = if name.starts_with(['=', '@', '-']) { "'" } else { "" };
        let grid = format!("\"{guard}{}\",cheese,{family},5,5", name.replace('"', "\"\""));
        csv += &format!("{grid},reference,REF,solve,900,0.8889,\n");
        csv += &format!("{grid},<b>,AC,solve,100,0.8889,\n");
        csv += &format!("{grid},<script>,WA,solve,100,0.8889,see https://example.com\n");
    }
    let sandbox = Sandbox::new();
    sandbox.write("v.csv", csv);
    sandbox
}

/// Five rounds on one grid of each family, in which each solver takes about its nanoseconds.
pub fn benchmark(families: &[(&str, &[(&str, u32)])]) -> String {
    let mut csv = format!("{HEADER},run,batch_grids\n");
    for (family, solvers) in families {
        for run in 1..=5 {
            for (solver, time) in *solvers {
                let grid = format!("{family}.in,island,{family},99,99");
                csv +=
                    &format!("{grid},{solver},AC,solve,{},{run},{}\n", time + run, families.len());
            }
        }
    }
    csv
}

/// Two grids, on which `reference` and `fast` take about these nanoseconds.
pub fn two_grids(reference: u32, fast: u32) -> String {
    let solvers = [("reference", reference), ("fast", fast)];
    benchmark(&[("maze", &solvers), ("rings", &solvers)])
}

pub fn json(sandbox: &Sandbox, name: &str) -> Value {
    serde_json::from_str(&sandbox.read(name)).unwrap()
}

#[test]
fn users_text_stays_text_in_every_format() {
    let sandbox = with_hostile_names();
    let output = sandbox.run(1, "floodbench report v.csv -o r.html --charts charts");
    assert!(NAMES.iter().all(|name| output.contains(&format!(" {name} "))), "{output}");
    let page = sandbox.read("r.html");
    assert!(page.contains("img src=x"));
    assert_eq!(sandbox.list("charts"), ["cheese-families.svg"]);
    let chart = sandbox.read("charts/cheese-families.svg");
    assert!(chart.contains("&lt;b&gt;") && chart.contains("&lt;svg&gt;"), "{chart}");

    sandbox.run(1, "floodbench report v.csv -o r.md");
    let markdown = sandbox.read("r.md");
    assert!(markdown.contains(r#"a,"b";\|.in"#), "{markdown}");
    assert!(!["@sum", "[a](b)", "https://"].iter().any(|live| markdown.contains(live)));
    for text in [page, chart, markdown] {
        assert!(
            !["<img", "<script", "<b>", "<svg>"].iter().any(|tag| text.contains(tag)),
            "{text}"
        );
    }
}

#[test]
fn a_csv_that_a_spreadsheet_saved_again_reads_the_same() {
    let sandbox = with_hostile_names();
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).from_path(sandbox.path("v.csv")).unwrap();
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder
        .delimiter(b';')
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    for row in reader.records() {
        writer
            .write_record(row.unwrap().iter().rev().map(|field| field.replace("0.8889", "0,8889")))
            .unwrap();
    }
    sandbox.write("saved.csv", writer.into_inner().unwrap());
    assert_eq!(
        sandbox.run(1, "floodbench report saved.csv"),
        sandbox.run(1, "floodbench report v.csv")
    );
}

#[test]
fn a_damaged_csv_gets_its_cause() {
    let (sandbox, header) =
        (Sandbox::new(), "file,problem,family,rows,cols,solver,verdict,scope,wall_ns\n");
    for (text, cause) in [
        (
            format!("{header}a,island,,3,3,fast,AC,solve,1.2E+11\n"),
            "`1.2E+11` is not a plain whole number",
        ),
        (format!("{header}a,island,,3"), "line 2: 4 fields, not 9"),
        (header.replace("scope", "scope,Scope"), "line 1: there are two columns called `scope`"),
        ("name,age\n".into(), "no column `file`"),
    ] {
        sandbox.write("a.csv", text).expect(2, "floodbench report a.csv", cause);
    }
}

#[test]
fn verify_and_report_print_the_same_figures() {
    let sandbox = Sandbox::new();
    let verified = sandbox.run(0, "floodbench verify --recipe cheese-judge --csv v.csv");
    let reported = sandbox.run(0, "floodbench report v.csv");
    let row = |text: &str| text.lines().find(|line| line.starts_with("fast ")).unwrap().to_owned();
    assert!(row(&verified).contains('×'));
    assert_eq!(row(&verified), row(&reported));
}

#[test]
fn sweeps_get_their_charts_on_a_page_that_needs_no_network() {
    let sandbox = Sandbox::new();
    let recipe = "
        [[cases]]
        problems = 'cheese'
        families = ['noise', 'solid']
        sizes = [70, 150]

        [[cases]]
        problems = ['cheese', 'island']
        families = 'noise'
        sizes = 30
        params.density = [20, 50, 80]

        [[cases]]
        problems = 'cheese'
        families = 'terrain'
        sizes = 40
        params.scale = [4, 8]";
    sandbox.write("r.toml", recipe);
    sandbox.run(0, "floodbench verify --recipe r.toml --csv v.csv");
    sandbox.run(0, "floodbench report v.csv -o page.html --charts out/charts");
    let names = [
        "cheese-families.svg",
        "cheese-noise-density.svg",
        "cheese-size.svg",
        "island-noise-density.svg",
    ];
    assert_eq!(sandbox.list("out/charts"), names);
    assert!(sandbox.read("out/charts/cheese-size.svg").contains("mean of 2 families"));

    let page = sandbox.read("page.html").replace("http://www.w3.org/2000/svg", "");
    assert_eq!(page.matches("<svg").count(), names.len());
    assert!(
        page.contains("time against density, noise at 30x30") && page.contains("Slowest cases")
    );
    assert!(!page.contains("://") && !page.contains("src=") && !page.contains("\\n"));
}

#[test]
fn an_output_replaces_only_an_earlier_one_of_its_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("b.csv", two_grids(9000, 1000));
    for (option, file) in [
        ("-o r.html", "r.html"),
        ("-o r.MD", "r.MD"),
        ("-o r.json", "r.json"),
        ("--charts c", "c/island-families.svg"),
        ("-o sheet.csv", "sheet.csv"),
    ] {
        let line = format!("floodbench report b.csv {option}");
        sandbox.write(file, "my notes on a floodbench report");
        let refusal = sandbox.run(2, &line);
        assert!(refusal.starts_with("error:") && refusal.contains("--force"), "{refusal}");
        assert_eq!(sandbox.read(file), "my notes on a floodbench report");
        sandbox.run(0, &format!("{line} --force"));
        sandbox.run(0, &line);
    }
    sandbox.write("old.html", "<!doctype html>\n<head>\n<title>floodbench report</title>\n");
    sandbox.run(0, "floodbench report b.csv -o old.html");
}

#[test]
fn a_pattern_after_the_output_option_overwrites_no_csv() {
    let sandbox = Sandbox::new();
    sandbox.write("r1.csv", two_grids(9000, 1000)).write("r2.csv", two_grids(9000, 2000));
    sandbox.expect(2, "floodbench report --force -o r*.csv", "r1.csv holds results");
    sandbox.expect(2, "floodbench report r1.csv -o r.pdf", "ends in .html, .md, .json or .csv");
    assert_eq!(sandbox.read("r1.csv"), two_grids(9000, 1000));
}

#[test]
fn a_solver_that_lacks_grids_has_no_time_beside_the_others() {
    let sandbox = Sandbox::new();
    let csv = benchmark(&[("maze", &[("a", 49_000), ("b", 70_000)]), ("rings", &[("a", 49_000)])]);
    let output = sandbox.write("b.csv", csv).run(1, "floodbench report b.csv");
    assert!(output.contains("a       2 AC      5.00 ns      0%\nb       1 AC\n"), "{output}");
    assert!(output.contains("without a mean time: b") && output.contains("lacks runs of b"));
}

#[test]
fn small_and_large_grids_have_figures_of_their_own() {
    let rows = "s,island,,9,9,a,AC,solve,3000\ns,island,,9,9,b,AC,solve,1500
                l,island,,100,100,a,AC,solve,20000\nl,island,,100,100,b,AC,solve,80000";
    let output = Sandbox::new()
        .write("b.csv", format!("{HEADER}\n{rows}"))
        .run(0, "floodbench report b.csv");
    let expected = "\
solver  grids  small grid  relative  large/cell  relative
a       2 AC      3.00 µs     2.00×     2.00 ns     1.00×
b       2 AC      1.50 µs     1.00×     8.00 ns     4.00×
";
    assert!(output.contains(expected), "{output}");
}

#[test]
fn start_up_that_hides_a_program_is_noted() {
    let is_noted = |large_ns: u32| {
        let rows = format!(
            "s,cheese,,5,5,mine,AC,process,9000000\nl,cheese,,99,99,mine,AC,process,{large_ns}
             m,cheese,,99,98,mine,AC,process,{large_ns}"
        );
        let sandbox = Sandbox::new();
        sandbox.write("b.csv", format!("{HEADER}\n{rows}"));
        sandbox.run(0, "floodbench report b.csv --baseline b.csv").contains("start-up is most")
    };
    assert_eq!([10_000_000, 90_000_000].map(is_noted), [true, false]);
}

#[test]
fn two_programs_of_one_name_are_not_pooled() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", RIND);
    let run = |command: &str, program: &str, csv: &str| {
        let solver = format!("-c '{program}' --name mine --time-limit 1m");
        sandbox.run(0, &format!("floodbench {command} a.in {solver} --csv {csv}"));
    };
    run("verify", "puppet solve", "1.csv");
    run("bench --runs 1", "puppet solve", "2.csv");
    run("bench --runs 1", "puppet println 2", "3.csv");
    assert!(!sandbox.run(0, "floodbench report 1.csv 2.csv").contains("mine (2)"));
    sandbox.expect(0, "floodbench report 1.csv 3.csv", "`mine` in 3.csv has other code");
    sandbox.expect(0, "floodbench report 2.csv 3.csv --against mine", "mine (2) takes");
}

#[test]
fn the_json_keeps_every_key_of_the_second_release() {
    fn check(old: &Value, new: &Value) {
        for (at, item) in old.as_array().into_iter().flatten().enumerate() {
            check(item, &new[at]);
        }
        for (key, inner) in old.as_object().into_iter().flatten() {
            check(inner, new.get(key).expect(key));
        }
    }
    let sandbox = Sandbox::new();
    sandbox
        .copy_in("tests/stored/0.2.0", "old")
        .run(0, "floodbench report old/bench.csv -o r.json");
    check(&json(&sandbox, "old/report.json"), &json(&sandbox, "r.json"));
    assert_eq!(json(&sandbox, "r.json")["floodbench_report"], 2);
    sandbox.run(0, "floodbench report old/bench.csv -o old/report.json");
}

#[test]
fn the_manual_names_every_key_of_the_json() {
    fn check(value: &Value, manual: &str) {
        value.as_array().into_iter().flatten().for_each(|item| check(item, manual));
        for (key, inner) in value.as_object().into_iter().flatten() {
            assert!(manual.contains(&format!("`{key}`")), "{key}");
            check(inner, manual);
        }
    }
    let sandbox = Sandbox::new();
    sandbox.copy_in("docs/report-json.md", "manual.md");
    sandbox.write("old.csv", two_grids(9000, 1000).replace("reference", "gone"));
    let sweep =
        "s.in,island,maze,999,999,fast,AC,solve,99999,1,2\nt.in,island,,9,9,fast,WA,,,1,2\n";
    sandbox.write("new.csv", two_grids(9000, 2000) + sweep);
    sandbox.run(1, "floodbench report new.csv --baseline old.csv --against reference -o r.json");
    check(&json(&sandbox, "r.json"), &sandbox.read("manual.md"));
}
