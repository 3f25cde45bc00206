use crate::sandbox::{RIND, Sandbox};

const NAMES: [&str; 5] = ["=1+1.in", "@sum.in", "-x.in", "a,\"b\";.in", "<img src=x>.in"];

fn with_hostile_names() -> Sandbox {
    let sandbox = Sandbox::new();
    NAMES.iter().for_each(|name| _ = sandbox.write(name, RIND));
    sandbox.run(1, "floodbench verify --csv v.csv -c 'echo <script>' -- *.in");
    sandbox
}

#[test]
fn users_text_stays_text_in_the_csv_and_the_page() {
    let sandbox = with_hostile_names();
    let files = sandbox.columns("v.csv", "file");
    assert!(
        files.contains(&"'=1+1.in".into())
            && files.iter().all(|file| !file.starts_with(['=', '@', '-']))
    );
    let output = sandbox.run(1, "floodbench report v.csv -o page.html");
    assert!(NAMES.iter().all(|name| output.contains(&format!(" {name} "))), "{output}");
    let page = sandbox.read("page.html");
    assert!(page.contains("img src=x") && !page.contains("<img") && !page.contains("<script"));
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
        (format!("{header}a,island,,3"), "row 2: 4 fields, not 9"),
        ("name,age\n".into(), "no column `file`"),
    ] {
        sandbox.write("a.csv", text).expect(2, "floodbench report a.csv", cause);
    }
}

#[test]
fn the_page_has_its_charts_and_needs_no_network() {
    let sandbox = Sandbox::new();
    sandbox.write("r.toml", "[[cases]]\nproblems = 'cheese'\nfamilies = ['noise', 'blocks']\nsizes = [70, 250]\nparams.density = [20, 80]");
    sandbox.run(
        0,
        "floodbench verify --recipe r.toml --csv v.csv && floodbench report v.csv -o page.html",
    );
    let page = sandbox.read("page.html").replace("http://www.w3.org/2000/svg", "");
    for part in [
        "solvers by family",
        "time against size",
        "exponent",
        "time against density",
        "Slowest cases",
    ] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains("://") && !page.contains("src="));
}

#[test]
fn a_baseline_passes_itself_and_fails_a_doubled_time() {
    let sandbox = Sandbox::new();
    let csv = |fast: u32| {
        let rows = (0..5).map(|run| format!("a,island,,9,9,reference,REF,solve,900{run}\na,island,,9,9,fast,AC,solve,{fast}{run}\n"));
        "file,problem,family,rows,cols,solver,verdict,scope,wall_ns\n".to_owned()
            + &rows.collect::<String>()
    };
    sandbox.write("old.csv", csv(100)).write("new.csv", csv(200));
    sandbox.run(0, "floodbench report old.csv --baseline old.csv");
    sandbox.expect(1, "floodbench report new.csv --baseline old.csv", "1 slowdown");
    sandbox.run(0, "floodbench report new.csv --baseline old.csv --threshold 150%");
}
