//! A line that starts with a label, such as `Ans: 3` or `예제 출력 1`.

use unicode_normalization::UnicodeNormalization;

/// These may stand before a label, with or without the case's number.
const TITLES: [&str; 11] = [
    "case",
    "test",
    "testcase",
    "tc",
    "sample",
    "example",
    "counterexample",
    "반례",
    "예제",
    "테스트",
    "케이스",
];
/// Markdown's marks, those of comments, and punctuation that carries no meaning here.
const MARKS: &str = "*_`~<>)]\"',;./-#";
/// The button beside a sample on Baekjoon, which gets pasted with it.
const COPY_BUTTON: &str = "복사";

/// How surely a label means the right answer. Posts often give a program's wrong `output` too, so
/// the highest rank wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    #[default]
    Bare,
    Output,
    Answer,
    Correct,
}

pub struct Labelled {
    pub rank: Rank,
    /// The numbers after the label, one a line; `None` if the line does not fit the rule.
    pub numbers: Option<String>,
    /// Whether they only number the case if an answer follows, as in `Output 2` by the second case.
    pub may_be_index: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Title,
    Label(Rank),
    Number(&'a str),
    /// The `#` of `#2`.
    Hash,
    Colon,
    Bracket,
    Other,
}

/// What a line beside case number `case` states, if it starts with a label.
pub fn labelled(line: &str, case: usize) -> Option<Labelled> {
    let line = line.nfc().collect::<String>().to_lowercase();
    let tokens = tokens(without_list_marker(&line));
    let start = tokens.iter().position(|token| matches!(token, Token::Label(_)))?;
    let title: Vec<_> = tokens[..start].iter().filter(|&&token| token != Token::Bracket).collect();
    let awaits_index = match title[..] {
        [] => false,
        [Token::Title] | [Token::Title, Token::Title] => true,
        [Token::Title | Token::Hash, ..] if !title.contains(&&Token::Other) => false,
        _ => return None,
    };

    let mut rank = Rank::Output;
    let mut rest = &tokens[start..];
    while let [Token::Label(next), after @ ..] = rest {
        rank = rank.max(*next);
        rest = after;
    }
    let (has_colon, rest) = match rest {
        [Token::Hash, Token::Number(_), Token::Colon, after @ ..]
        | [Token::Number(_), Token::Colon, after @ ..]
        | [Token::Colon, after @ ..] => (true, after),
        [Token::Hash, Token::Number(_), after @ ..] => (false, after),
        [Token::Number(_), after @ ..] if awaits_index => (false, after),
        _ => (false, rest),
    };

    let number =
        |token: &Token| if let Token::Number(n) = token { Some(format!("{n}\n")) } else { None };
    let numbers: Vec<_> = rest.iter().map_while(number).collect();
    let allows_remark = has_colon && rank >= Rank::Answer && !numbers.is_empty();
    let fits = numbers.len() == rest.len() || allows_remark;
    let may_be_index = !has_colon && rank == Rank::Output && numbers == [format!("{case}\n")];
    Some(Labelled { rank, numbers: fits.then(|| numbers.concat()), may_be_index })
}

/// A line without the `1. ` of a list, or the `|` of a table.
fn without_list_marker(line: &str) -> &str {
    let line = line.trim_start().trim_start_matches('|');
    line.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix(". ").unwrap_or(line)
}

fn tokens(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut rest = line;
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        let digit_follows = after.starts_with(|next: char| next.is_ascii_digit());
        let end_of =
            |is_part: fn(char) -> bool| rest.len() - after.trim_start_matches(is_part).len();
        let mut length = first.len_utf8();
        match first {
            '-' | '=' if after.starts_with('>') => tokens.push(Token::Label(Rank::Output)),
            '→' => tokens.push(Token::Label(Rank::Output)),
            _ if first.is_ascii_digit() || (first == '-' && digit_follows) => {
                length = end_of(|next| next.is_ascii_digit() || next == '.');
                let number = rest[..length].trim_end_matches('.');
                tokens.push(if number.contains('.') {
                    Token::Other
                } else {
                    Token::Number(number)
                });
            }
            _ if first.is_alphabetic() => {
                length = end_of(char::is_alphabetic);
                tokens.extend(tokens_of_word(&rest[..length]));
            }
            '#' if digit_follows => tokens.push(Token::Hash),
            ':' | '：' => tokens.push(Token::Colon),
            '(' | '[' => tokens.push(Token::Bracket),
            _ if first.is_whitespace() || MARKS.contains(first) => {}
            _ => tokens.push(Token::Other),
        }
        rest = &rest[length..];
    }
    tokens
}

fn tokens_of_word(word: &str) -> Vec<Token<'static>> {
    let rank = |word| match word {
        "output" | "out" | "result" | "출력" | "결과" => Some(Rank::Output),
        "ans" | "answer" | "답" => Some(Rank::Answer),
        "correct" | "expected" | "정답" | "올바른" | "예상" | "기댓값" => {
            Some(Rank::Correct)
        }
        _ => None,
    };
    match word {
        COPY_BUTTON => Vec::new(),
        "예제출력" => vec![Token::Title, Token::Label(Rank::Output)],
        _ if TITLES.contains(&word) => vec![Token::Title],
        _ if let Some(rank) = rank(word) => vec![Token::Label(rank)],
        // Korean joins the particle that starts a sentence to its word: `답은 6이다`.
        _ if let Some(rank) = word.strip_suffix(['은', '는']).and_then(rank) => {
            vec![Token::Label(rank), Token::Other]
        }
        _ => vec![Token::Other],
    }
}
