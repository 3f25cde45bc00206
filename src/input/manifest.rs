//! The record of what floodbench wrote into a folder: a CSV with one row for each case or file.

use std::array;
use std::collections::HashMap;
use std::io::Read;
use std::path::{Component, Path};

use csv::StringRecord;

use super::source::Source;
use crate::error::{AtPath, Result, refuse};
use crate::grid::{Size, decoded};
use crate::problems::ProblemName;
use crate::text::shown;

/// More than the rows of the longest recipe take.
const MOST_BYTES: u64 = 4 << 30;

/// floodbench's columns, in their order.
#[derive(Clone, Copy, PartialEq)]
pub enum Column {
    Input,
    Problem,
    Family,
    Size,
    Params,
    Seed,
    GridHash,
    InputHash,
    Answer,
    AnswerHash,
    Description,
    DescriptionHash,
    MaxSize,
}

const HEADER: [&str; 13] = [
    "input",
    "problem",
    "family",
    "size",
    "params",
    "seed",
    "grid_hash",
    "input_hash",
    "answer",
    "answer_hash",
    "description",
    "description_hash",
    "max_size",
];
/// The list of a package's files has only these two columns, under names of their own.
const FILE_LIST_HEADER: [(&str, Column); 2] =
    [("file", Column::Input), ("hash", Column::InputHash)];

#[derive(Default)]
pub struct Manifest {
    /// The columns that a user has added. They follow ours, and are kept as they are.
    own_columns: Vec<String>,
    pub entries: Vec<Entry>,
}

/// One row. Its paths start at the manifest's folder, and have `/` on every platform.
#[derive(Clone, Default)]
pub struct Entry {
    /// The values in our columns, one after another, and where each ends.
    text: Box<str>,
    ends: [u32; HEADER.len()],
    /// Those in the user's own.
    own: Vec<String>,
}

impl Manifest {
    /// `oj test` rejects a folder with any dotted name in it other than a dotfile, while a Kattis
    /// package may hold no dotfile.
    pub const HIDDEN_NAME: &str = ".floodbench-manifest.csv";
    pub const PLAIN_NAME: &str = "floodbench-manifest.csv";
    pub const NAMES: [&str; 2] = [Self::HIDDEN_NAME, Self::PLAIN_NAME];
    /// The list of all the files of a package.
    pub const FILE_LIST_NAME: &str = "floodbench-package.csv";

    /// The manifest at `path`, or an empty one if there is no such file.
    pub fn open(path: &Path) -> Result<Self> {
        if path.exists() { Self::read(&Source::file(path), None) } else { Ok(Self::default()) }
    }

    /// If it lists an `only_input`, the other rows may be left out.
    pub fn read(source: &Source, only_input: Option<&str>) -> Result<Self> {
        let path = &source.path;
        let mut text = Vec::new();
        source
            .read(|file| decoded(file).take(MOST_BYTES).read_to_end(&mut text))
            .flatten()
            .at(path)?;
        if text.len() as u64 == MOST_BYTES {
            refuse!("{}: too long for a manifest; the limit is 4 GiB", shown(path));
        }
        let row = only_input.and_then(|input| header_and_row(&text, input));
        Self::parse(row.as_ref().unwrap_or(&text), path)
    }

    fn parse(text: &[u8], path: &Path) -> Result<Self> {
        let mut reader = csv::Reader::from_reader(text);
        let header = reader.headers().at(path)?.clone();
        let is_file_list = header.iter().eq(FILE_LIST_HEADER.map(|(name, _)| name));
        if !header.is_empty() && !is_file_list && !header.iter().any(|name| name == "grid_hash") {
            refuse!("{} is not a manifest: it has no column `grid_hash`", shown(path));
        }
        let mut places = HEADER.map(|ours| header.iter().position(|name| name == ours)).to_vec();
        if is_file_list {
            for (place, (_, column)) in FILE_LIST_HEADER.into_iter().enumerate() {
                places[column as usize] = Some(place);
            }
        }
        let own: Vec<_> =
            (0..header.len()).filter(|&place| !places.contains(&Some(place))).collect();
        places.extend(own.iter().copied().map(Some));

        let own_columns = own.iter().map(|&place| header[place].into()).collect();
        let mut manifest = Self { own_columns, entries: Vec::new() };
        let mut row = StringRecord::new();
        loop {
            match reader.read_record(&mut row) {
                Ok(true) => manifest.entries.push(Entry::of_row(&row, &places)),
                Ok(false) => return Ok(manifest),
                // A full disk or a power cut can leave half a row. Its files never got their names.
                Err(error) if is_cut_short(&error) && reader.records().next().is_none() => {
                    return Ok(manifest);
                }
                Err(error) => return Err(error).at(path),
            }
        }
    }

    /// Its text. The column `max_size` is there only if a case has a limit of its own.
    pub fn text(&self) -> Vec<u8> {
        let has_limit = self.entries.iter().any(|entry| !entry.get(Column::MaxSize).is_empty());
        let names = HEADER.into_iter().chain(self.own_columns.iter().map(String::as_str));
        let columns =
            names.zip(0..).filter(|&(_, place)| has_limit || place != Column::MaxSize as usize);
        self.text_of(&Vec::from_iter(columns))
    }

    /// Its text as the list of a package's files.
    pub fn text_of_file_list(&self) -> Vec<u8> {
        self.text_of(&FILE_LIST_HEADER.map(|(name, column)| (name, column as usize)))
    }

    fn text_of(&self, columns: &[(&str, usize)]) -> Vec<u8> {
        const IN_MEMORY: &str = "writing to memory succeeds";
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(columns.iter().map(|&(name, _)| name)).expect(IN_MEMORY);
        for entry in &self.entries {
            let field = |&(_, place): &(&str, usize)| entry.field(place);
            writer.write_record(columns.iter().map(field)).expect(IN_MEMORY);
        }
        writer.into_inner().expect(IN_MEMORY)
    }

    /// A new row with these values in the user's own columns, which are added if need be.
    pub fn with_own_values(&mut self, entry: &Entry, own_values: &[(String, String)]) -> Entry {
        let mut entry = entry.clone();
        for (name, value) in own_values {
            if !self.own_columns.contains(name) {
                self.own_columns.push(name.clone());
            }
            entry.own.resize(self.own_columns.len(), String::new());
            let place = self.own_columns.iter().take_while(|known| *known != name).count();
            entry.own[place].clone_from(value);
        }
        entry
    }

    /// What one of its rows has in the user's own columns, by their names.
    pub fn own_values(&self, entry: &Entry) -> Vec<(String, String)> {
        self.own_columns.iter().cloned().zip(entry.own.clone()).collect()
    }

    /// Each problem that it lists, with the limit that was last recorded for it.
    pub fn problems(&self) -> HashMap<ProblemName, Option<Size>> {
        let mut problems: HashMap<_, Option<_>> = HashMap::new();
        for entries in
            self.entries.chunk_by(|a, b| a.get(Column::Problem) == b.get(Column::Problem))
        {
            let limit =
                problems.entry(ProblemName::new(entries[0].get(Column::Problem))).or_default();
            *limit = entries.iter().rev().find_map(Entry::max_size).or(*limit);
        }
        problems
    }
}

/// The first line of a manifest and the row of one input, which spares a `solve` the parsing of all
/// the others. A quoted field may hold a line end, so a manifest that has one is parsed whole.
fn header_and_row(text: &[u8], input: &str) -> Option<Vec<u8>> {
    let line_from = |start: usize| text[start..].split_inclusive(|&byte| byte == b'\n').next();
    let start = memchr::memmem::find(text, format!("\n{input},").as_bytes())? + 1;
    let is_plain = text.starts_with(b"input,") && memchr::memchr(b'"', text).is_none();
    is_plain.then_some([line_from(0)?, line_from(start)?].concat())
}

fn is_cut_short(error: &csv::Error) -> bool {
    matches!(error.kind(), csv::ErrorKind::UnequalLengths { expected_len, len, .. } if len < expected_len)
}

impl Entry {
    /// The columns of a path and of its hash, for the input, the answer and any description.
    pub const FILES: [(Column, Column); 3] = [
        (Column::Input, Column::InputHash),
        (Column::Answer, Column::AnswerHash),
        (Column::Description, Column::DescriptionHash),
    ];

    fn new(ours: [&str; HEADER.len()], own: Vec<String>) -> Self {
        let mut end = 0;
        let ends = ours.map(|value| {
            end += value.len() as u32;
            end
        });
        Self { text: ours.concat().into(), ends, own }
    }

    /// `places` tells where the row has each of our columns, and then each of the user's.
    fn of_row(row: &StringRecord, places: &[Option<usize>]) -> Self {
        let field = |column: usize| places[column].map_or("", |place| &row[place]);
        let own = (HEADER.len()..places.len()).map(|column| field(column).into());
        Self::new(array::from_fn(field), own.collect())
    }

    pub fn get(&self, column: Column) -> &str {
        self.field(column as usize)
    }

    fn field(&self, column: usize) -> &str {
        let Some(&end) = self.ends.get(column) else {
            return self.own.get(column - HEADER.len()).map_or("", String::as_str);
        };
        let start = column.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..end as usize]
    }

    /// The same row, with these values in their columns.
    pub fn with<'a>(&self, values: impl IntoIterator<Item = (Column, &'a str)>) -> Self {
        let mut ours = array::from_fn(|column| self.field(column));
        for (column, value) in values {
            ours[column as usize] = value;
        }
        Self::new(ours, self.own.clone())
    }

    /// The same row, with these paths of the input, the answer and any description.
    pub fn with_paths(&self, paths: &[String]) -> Self {
        self.with(Self::FILES.iter().zip(paths).map(|((column, _), path)| (*column, &**path)))
    }

    /// The path and the hash of each of its files that lie within the manifest's folder.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        let is_within = |path: &str| {
            !path.is_empty()
                && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let files = Self::FILES.into_iter().map(|(path, hash)| (self.get(path), self.get(hash)));
        files.filter(move |(path, _)| is_within(path))
    }

    pub fn max_size(&self) -> Option<Size> {
        Some(self.get(Column::MaxSize)).filter(|size| !size.is_empty())?.parse().ok()
    }
}
