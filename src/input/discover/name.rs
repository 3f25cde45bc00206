//! A path's key: its words and numbers in lower case, without those for an input or an answer.
//!
//! ```text
//! in/Case12.input.txt    key  /case12   2 words for input
//! out/Case12.ans         key  /case12   2 words for an answer
//! ```
//!
//! Only files with the same key pair, and keys sort in the order that people expect.

use std::borrow::Cow;
use std::ffi::OsStr;

use unicode_normalization::UnicodeNormalization;

const INPUT_WORDS: &[&str] = &["in", "input", "inputs", "inp", "stdin", "입력"];
const ANSWER_WORDS: &[&str] = &[
    "out",
    "output",
    "outputs",
    "outp",
    "stdout",
    "ou",
    "ref",
    "ans",
    "answer",
    "answers",
    "sol",
    "solution",
    "solutions",
    "expected",
    "expect",
    "exp",
    "res",
    "result",
    "results",
    "ok",
    "correct",
    "출력",
    "정답",
    "답",
];
/// These count even when they are joined to another word, as in `testinput`.
const JOINED_WORDS: &[&str] = &["input", "output", "answer", "입력", "출력", "정답"];
/// These make no difference wherever they stand, as Notepad saves `1.in` as `1.in.txt`.
const TEXT_ENDINGS: &[&str] = &["txt", "csv", "tsv", "dat"];
const SOURCE_ENDINGS: &[&str] = &[
    "c", "cc", "cpp", "cxx", "c++", "h", "hpp", "rs", "java", "kt", "py", "js", "ts", "go", "cs",
    "sh",
];

/// In a key, these stand between folders, and where a word was left out of a name.
const FOLDER_MARK: u8 = 0;
const GAP_MARK: u8 = 1;

/// What a file's ending says that it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Grid,
    Answer,
    /// It holds a grid as often as something else.
    Text,
    Description,
    SourceCode,
    Other,
}

/// The key of a folder's path or of a file's name, and how many words it leaves out.
#[derive(Clone, Default)]
pub struct Key {
    pub bytes: Vec<u8>,
    pub input_words: usize,
    pub answer_words: usize,
}

impl Key {
    pub fn of_folder(name: &OsStr) -> Self {
        Self::default().join(name)
    }

    /// The key of a folder within this one.
    pub fn join(&self, name: &OsStr) -> Self {
        let mut key = self.clone();
        key.bytes.push(FOLDER_MARK);
        key.push(&composed(name));
        key
    }

    pub fn of_file(name: &OsStr) -> (Self, Kind) {
        let name = &*composed(name);
        let (bare, mut ending) = split_ending(name);
        let mut stem = bare;
        if is_among(ending, &["txt"]) && is_role_ending(split_ending(bare).1) {
            (stem, ending) = split_ending(bare);
        }
        let is_word = !ending.is_empty() && !ending.iter().any(u8::is_ascii_digit);
        let mut key = Self::default();
        key.push(if is_word { stem } else { name });

        let kind = match ending {
            _ if is_among(ending, INPUT_WORDS) => Kind::Grid,
            _ if is_role_ending(ending) => Kind::Answer,
            _ if name.iter().all(u8::is_ascii_digit) => Kind::Grid,
            _ if ending.is_empty() || is_among(ending, TEXT_ENDINGS) => Kind::Text,
            _ if is_among(ending, &["desc"]) => Kind::Description,
            _ if is_among(ending, SOURCE_ENDINGS) => Kind::SourceCode,
            // As in `task.in.1`, and in Polygon's `example.01`.
            _ if !is_word && (key.input_words + key.answer_words > 0 || bare == b"example") => {
                Kind::Text
            }
            _ => Kind::Other,
        };
        key.input_words += usize::from(kind == Kind::Grid && is_word);
        key.answer_words += usize::from(kind == Kind::Answer);
        (key, kind)
    }

    fn push(&mut self, name: &[u8]) {
        let start = self.bytes.len();
        self.bytes.reserve(2 * name.len());
        let mut separators: &[u8] = &[];
        let mut follows_gap = false;
        let mut rest = name;
        while !rest.is_empty() {
            let token;
            (token, rest) = rest.split_at(token_length(rest));
            if class(token[0]) == Class::Separator {
                separators = token;
                continue;
            }
            let is_left_out = self.counts_as_word(token)
                || (separators.ends_with(b".") && is_among(token, TEXT_ENDINGS));
            if !is_left_out {
                if !follows_gap {
                    self.bytes.extend(separators);
                } else if self.bytes.len() > start {
                    self.bytes.push(GAP_MARK);
                }
                self.push_token(token);
            }
            follows_gap = is_left_out;
            separators = &[];
        }
        if !follows_gap {
            self.bytes.extend(separators);
        }
    }

    fn counts_as_word(&mut self, token: &[u8]) -> bool {
        if token.len() < 2 || token[0].is_ascii_digit() {
            return false;
        }
        let (is_input, is_answer) = (is_among(token, INPUT_WORDS), is_among(token, ANSWER_WORDS));
        self.input_words += usize::from(is_input);
        self.answer_words += usize::from(is_answer);
        is_input || is_answer
    }

    /// A number is keyed by its length first, so that 9 sorts before 10.
    fn push_token(&mut self, token: &[u8]) {
        if token[0].is_ascii_digit() {
            let zeros = token.iter().take_while(|&&digit| digit == b'0').count();
            self.bytes.extend([b'0', (token.len() - zeros) as u8]);
            self.bytes.extend(&token[zeros..]);
            self.bytes.push(zeros as u8);
        } else {
            self.bytes.extend(token.iter().map(u8::to_ascii_lowercase));
        }
    }
}

/// Polygon's `.a` means an answer only as an ending.
fn is_role_ending(ending: &[u8]) -> bool {
    is_among(ending, INPUT_WORDS) || is_among(ending, ANSWER_WORDS) || is_among(ending, &["a"])
}

fn is_among(token: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| token.eq_ignore_ascii_case(word.as_bytes()))
}

#[derive(PartialEq)]
enum Class {
    Digit,
    Letter,
    BeyondAscii,
    Separator,
}

fn class(byte: u8) -> Class {
    match byte {
        b'0'..=b'9' => Class::Digit,
        b'a'..=b'z' | b'A'..=b'Z' => Class::Letter,
        0x80.. => Class::BeyondAscii,
        _ => Class::Separator,
    }
}

/// The length of the number, word or separators that `text` starts with. A capital after a small
/// letter starts a new word.
fn token_length(text: &[u8]) -> usize {
    let first = class(text[0]);
    let mut length = 1;
    while let Some(&next) = text.get(length)
        && class(next) == first
        && !(next.is_ascii_uppercase() && text[length - 1].is_ascii_lowercase())
    {
        length += 1;
    }
    let run = &text[..length];
    for word in JOINED_WORDS.iter().map(|word| word.as_bytes()).filter(|word| word.len() < length) {
        let (start, end) = (&run[..word.len()], &run[length - word.len()..]);
        if start.eq_ignore_ascii_case(word) && !is_role_ending(run) {
            return word.len();
        }
        if end.eq_ignore_ascii_case(word) {
            return length - word.len();
        }
    }
    length
}

/// A name in Unicode's composed form. macOS stores Korean syllables letter by letter.
fn composed(name: &OsStr) -> Cow<'_, [u8]> {
    let bytes = name.as_encoded_bytes();
    if !bytes.is_ascii()
        && let Some(name) = name.to_str()
        && !unicode_normalization::is_nfc(name)
    {
        return name.nfc().collect::<String>().into_bytes().into();
    }
    bytes.into()
}

pub fn split_ending(name: &[u8]) -> (&[u8], &[u8]) {
    match memchr::memrchr(b'.', name) {
        Some(dot) => (&name[..dot], &name[dot + 1..]),
        None => (name, &[]),
    }
}
