//! The files in a zip. They are inflated as they are read, and nothing is unpacked to disk.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::EUC_KR;
use zip::ZipArchive;
use zip::read::{ZipArchiveMetadata, ZipReadOptions};

/// More than the largest grid takes, even in UTF-16.
const MOST_MEMBER_BYTES: u64 = 4 << 30;

struct Archive {
    path: Box<Path>,
    directory: Arc<ZipArchiveMetadata>,
}

#[derive(Clone)]
pub struct Member {
    archive: Arc<Archive>,
    index: usize,
}

/// The files and folders of a zip, each with its path in there. A folder's ends in `/`.
pub fn members(path: &Path) -> io::Result<Vec<(String, Member)>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    let directory = ZipArchive::new(BufReader::new(file))?.metadata();
    if directory.has_duplicate_names() {
        return Err(io::Error::other("two files in this zip have the same name"));
    }
    let archive = Arc::new(Archive { path: path.into(), directory });

    let mut members = Vec::new();
    let mut packed_bytes = 0u64;
    for index in 0..archive.directory.len() {
        let entry = archive.directory.entry(index)?;
        packed_bytes = packed_bytes.saturating_add(entry.compressed_size());
        // Some Windows tools write their own separator.
        let name = decoded_name(entry.name_raw()).replace('\\', "/");
        members.push((name, Member { archive: Arc::clone(&archive), index }));
    }
    if packed_bytes > length {
        return Err(io::Error::other("the files in this zip overlap, as in a zip bomb"));
    }
    Ok(members)
}

/// A name that is not UTF-8 comes from Korean Windows, whose CP949 extends EUC-KR.
fn decoded_name(name: &[u8]) -> Cow<'_, str> {
    str::from_utf8(name).map_or_else(|_| EUC_KR.decode_without_bom_handling(name).0, Cow::from)
}

impl Member {
    pub fn archive(&self) -> &Path {
        &self.archive.path
    }

    pub fn length(&self) -> u64 {
        self.archive.directory.entry(self.index).map_or(0, |entry| entry.size())
    }

    /// Opens it for `with`. Its checksum is tested when its end is read.
    pub fn read(&self, with: &mut dyn FnMut(&mut dyn Read)) -> io::Result<()> {
        let entry = self.archive.directory.entry(self.index)?;
        if entry.is_symlink() {
            return Err(io::Error::other("it is a link, which is not followed within a zip"));
        }
        if entry.size() > MOST_MEMBER_BYTES {
            return Err(io::Error::other("it unpacks to over 4 GiB, which is past the limit"));
        }
        let mut file = File::open(self.archive())?;
        let bytes = entry.with_reader(&mut file, ZipReadOptions::new())?;
        with(&mut bytes.take(MOST_MEMBER_BYTES + 1));
        Ok(())
    }
}
