//! Rows that are just as [`encode`](super::encode) gave them, back to typed results. Unlike a
//! [reader](super::read), it forgives nothing and explains nothing, and is far quicker to set up.

use std::iter;
use std::sync::Arc;

use super::row::Row;
use super::write::columns;
use crate::results::{GridResults, Setting};

#[derive(Default)]
pub struct Decoder {
    /// That of the last grid, which the next most likely shares.
    setting: Arc<Setting>,
}

impl Decoder {
    /// The results of a grid, if these are the rows of exactly one.
    pub fn decode(&mut self, rows: &[u8]) -> Option<GridResults> {
        let mut results = None;
        if memchr::memchr(b'"', rows).is_some() {
            let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(rows);
            for record in reader.records() {
                self.add(&Vec::from_iter(&record.ok()?), &mut results)?;
            }
        } else {
            let mut fields = Vec::with_capacity(columns().len());
            for line in str::from_utf8(rows).ok()?.split_terminator('\n') {
                fields.clear();
                let mut start = 0;
                for end in memchr::memchr_iter(b',', line.as_bytes()).chain(iter::once(line.len()))
                {
                    fields.push(&line[start..end]);
                    start = end + 1;
                }
                self.add(&fields, &mut results)?;
            }
        }
        results
    }

    fn add(&mut self, fields: &[&str], results: &mut Option<GridResults>) -> Option<()> {
        let row =
            Row::parse(fields.iter().copied()).ok().filter(|_| fields.len() == columns().len())?;
        match results {
            Some(results) if row.continues(results) => results.runs.push(row.run().ok()?),
            Some(_) => return None,
            None => {
                if !row.has_setting(&self.setting) {
                    self.setting = Arc::new(row.setting());
                }
                *results = Some(row.results(Arc::clone(&self.setting)).ok()?);
            }
        }
        Some(())
    }
}
