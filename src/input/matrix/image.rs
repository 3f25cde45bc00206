//! Images to grids: one pixel is one cell, and a dark one is filled.

use std::io::Cursor;

use png::{Decoder, Transformations};

use crate::grid::{Grid, MAX_CELLS, Size};

const PNG_MARK: &[u8] = b"\x89PNG";
/// Images that people may well try, and that are not read.
const OTHER_MARKS: [&[u8]; 3] = [b"\xff\xd8\xff", b"GIF8", b"RIFF"];
/// Half of full brightness, and half of full opacity.
const HALF: u32 = 128;
/// How much red, green and blue add to brightness, in thousandths (ITU-R BT.601).
const WEIGHTS: [u32; 3] = [299, 587, 114];

/// The grid of a PNG or PBM image, or why it has none. `None` if the bytes are no image at all.
/// A transparent pixel is empty, whatever its colour.
pub fn read_image(bytes: &[u8]) -> Option<Result<Grid, String>> {
    let is_other = || Err("only PNG and PBM images can be read".to_owned());
    match bytes {
        _ if bytes.starts_with(PNG_MARK) => Some(read_png(bytes)),
        _ if OTHER_MARKS.iter().any(|mark| bytes.starts_with(mark)) => Some(is_other()),
        [b'P', kind @ b'1'..=b'6', rest @ ..] if starts_pnm_header(rest) => Some(match kind {
            b'1' => read_pbm(rest, plain_pixels),
            b'4' => read_pbm(rest, packed_pixels),
            _ => is_other(),
        }),
        _ => None,
    }
}

fn size_of(rows: usize, cols: usize) -> Result<Size, String> {
    match rows.saturating_mul(cols) {
        0 => Err("the image has no pixels".into()),
        1..=MAX_CELLS => Ok(Size { rows, cols }),
        _ => Err(format!(
            "an image of {rows} rows of {cols} pixels is past the limit of 400 million cells"
        )),
    }
}

fn read_png(bytes: &[u8]) -> Result<Grid, String> {
    let broken = |error: png::DecodingError| format!("a broken PNG image: {error}");
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(broken)?;
    let size = size_of(reader.info().height as usize, reader.info().width as usize)?;

    let channels = reader.output_color_type().0.samples();
    let mut pixels = vec![0; size.cells() * channels];
    reader.next_frame(&mut pixels).map_err(broken)?;
    Ok(Grid::from_fn(size, |row, col| {
        is_dark(&pixels[(row * size.cols + col) * channels..][..channels])
    }))
}

fn is_dark(pixel: &[u8]) -> bool {
    let (colour, alpha) = match *pixel {
        [grey] => ([grey; 3], u8::MAX),
        [grey, alpha] => ([grey; 3], alpha),
        [red, green, blue] => ([red, green, blue], u8::MAX),
        [red, green, blue, alpha] => ([red, green, blue], alpha),
        _ => unreachable!("a PNG has one to four channels"),
    };
    let brightness: u32 =
        colour.iter().zip(WEIGHTS).map(|(&value, weight)| u32::from(value) * weight).sum();
    u32::from(alpha) >= HALF && brightness < HALF * 1000
}

fn starts_pnm_header(rest: &[u8]) -> bool {
    rest.first().is_some_and(u8::is_ascii_whitespace) && header_number(rest).is_some()
}

/// Reads what follows a PBM's first two bytes: the width, the height, and the pixels.
fn read_pbm(rest: &[u8], pixels: fn(&[u8], Size) -> Option<Grid>) -> Result<Grid, String> {
    let no_size = "a broken PBM image: it does not give its width and height";
    let (cols, rest) = header_number(rest).ok_or(no_size)?;
    let (rows, rest) = header_number(rest).ok_or(no_size)?;
    pixels(rest.get(1..).unwrap_or_default(), size_of(rows, cols)?)
        .ok_or_else(|| format!("a broken PBM image: it does not hold {rows} rows of {cols} pixels"))
}

/// The next number after any spaces and comments, and the bytes that follow it.
fn header_number(mut rest: &[u8]) -> Option<(usize, &[u8])> {
    rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        rest = rest[memchr::memchr2(b'\n', b'\r', rest)?..].trim_ascii_start();
    }
    let (digits, rest) =
        rest.split_at(rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((str::from_utf8(digits).ok()?.parse().ok()?, rest))
}

fn plain_pixels(text: &[u8], size: Size) -> Option<Grid> {
    let digits: Vec<_> = text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let is_whole = digits.len() == size.cells() && digits.iter().all(|digit| b"01".contains(digit));
    is_whole.then(|| Grid::from_fn(size, |row, col| digits[row * size.cols + col] == b'1'))
}

/// Each row starts on a new byte, and the highest bit comes first.
fn packed_pixels(bytes: &[u8], size: Size) -> Option<Grid> {
    let row_bytes = size.cols.div_ceil(8);
    let is_whole = bytes.get(size.rows * row_bytes..)?.trim_ascii().is_empty();
    is_whole.then(|| {
        Grid::from_fn(size, |row, col| bytes[row * row_bytes + col / 8] & (0x80 >> (col % 8)) != 0)
    })
}
