//! `floodbench audit`

use anyhow::Result;
use floodbench::harness::audit;
use floodbench::harness::printable;
use floodbench::report::Table;
use floodbench::report::units::count;

use super::Found;
use super::arguments::{GridArgs, Resources};
use super::console::{self, Bar};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  floodbench audit tests")]
pub struct Args {
    #[command(flatten)]
    resources: Resources,
    #[command(flatten)]
    grids: GridArgs,
}

impl Args {
    pub fn run(self) -> Result<Found> {
        let grids = self.grids.grids(self.resources.start()?)?;
        let audit = audit(&grids, &Bar::for_batch())?;

        let mut table = Table::new("", ["problem", "mistake", ">caught by", "first"]);
        let (mut gaps, mut missed) = (String::new(), 0);
        for finding in &audit.findings {
            let (problem, mistake) = (finding.problem, finding.mistake);
            let first = if finding.catches == 0 { "MISSED" } else { &finding.first };
            table.add([problem.name, mistake.name, &finding.catches.to_string(), first]);
            if finding.catches == 0 {
                missed += 1;
                gaps +=
                    &format!("Missed, {problem} wrong:{}: {}\n", mistake.name, mistake.explanation);
                gaps.extend(finding.remedy.iter().map(|case| format!("  {}\n", case.command())));
            }
        }
        if missed > 0 {
            gaps +=
                "Each command prints a grid that closes its gap; `-o DIR` adds it to a corpus.\n\n";
        }
        let invalid: String =
            audit.invalid.iter().map(|fault| format!("Invalid: {}\n", printable(fault))).collect();
        let (passed_over, grids) = (console::passed_over(&grids), count(audit.grids, "grid"));
        let (known, caught) = (audit.findings.len(), audit.findings.len() - missed);
        console::print(format_args!(
            "{table}{gaps}{invalid}{passed_over}{grids}: {caught} of {known} known mistakes caught.\n"
        ))?;
        Ok(missed > 0 || !audit.invalid.is_empty())
    }
}
