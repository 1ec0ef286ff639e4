//! Reads palettes as art tools save them.

use std::{path::Path, sync::Arc};

use rushlight_core::Palette;
use rustc_hash::FxHashSet;

use crate::{
    Error,
    error::{Result, Source},
    files::Files,
};

pub(crate) const MOST_COLORS: usize = 256;

type Colors = Vec<[u8; 3]>;

/// Loads a palette of 1 to 256 colours, in the file's order, by the end of its name: `.gpl`,
/// `.hex`, JASC `.pal`, paint.net `.txt`, or a `.png` strip at any scale.
pub fn load_palette(path: impl AsRef<Path>) -> Result<Palette> {
    read(path.as_ref(), &mut Files::default()).map(Palette::new)
}

pub(crate) fn read(path: &Path, files: &mut Files) -> Result<Colors> {
    let refusal = |cause: &str| Error::new(format!("{cause}\n --> {}", path.display()));
    let colors = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("gpl") => gimp(&files.text(path)?)?,
        Some("pal") => jasc(&files.text(path)?)?,
        Some("hex") => hexadecimal(&files.text(path)?, "RRGGBB")?,
        Some("txt") => hexadecimal(&files.text(path)?, "AARRGGBB")?,
        Some("png") => strip(files.decode(path)?.rgba()),
        _ => {
            return Err(refusal("this is not a kind of palette that loads")
                .help("give a .gpl, .hex, JASC .pal, paint.net .txt or .png file"));
        }
    };
    match colors.len() {
        0 => Err(refusal("this palette has no colours").help("save it again with at least one")),
        1..=MOST_COLORS => Ok(colors),
        _ => Err(refusal(&format!("this palette has more than {MOST_COLORS} colours"))
            .help("remove some; a strip must be enlarged without smoothing")),
    }
}

fn gimp(source: &Arc<Source>) -> Result<Colors> {
    let is_color = |line: &&str| {
        let starts =
            |word: &str| line.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        !["#", "Name:", "Columns:", "Channels:"].into_iter().any(starts)
    };
    after_heading(source, "GIMP Palette")?
        .filter(is_color)
        .map(|line| decimal(source, line))
        .collect()
}

fn jasc(source: &Arc<Source>) -> Result<Colors> {
    let mut lines = after_heading(source, "JASC-PAL")?.skip(1);
    let count_line = lines.next().unwrap_or(end_of(source));
    let refusal = |cause: String| source.place_of(count_line.as_bytes()).error(cause);
    let count: usize = count_line.parse().map_err(|_| {
        refusal("this is not the number of colours".to_owned())
            .help("the first three lines are `JASC-PAL`, `0100` and that number")
    })?;
    let colors = lines.map(|line| decimal(source, line)).collect::<Result<Colors>>()?;
    if colors.len() != count {
        return Err(refusal(format!(
            "this palette says {count} colours, but has {}",
            colors.len()
        ))
        .help("it may be cut off; save it again, or correct the number"));
    }
    Ok(colors)
}

/// One colour a line, written as `form` or without its alpha.
fn hexadecimal(source: &Arc<Source>, form: &str) -> Result<Colors> {
    let color = |line: &str| {
        let digits = line.strip_prefix('#').unwrap_or(line);
        let is_sound = [6, form.len()].contains(&digits.len())
            && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| is_sound);
        let [_, rgb @ ..] = value.ok_or_else(|| not_a_color(source, line, form))?.to_be_bytes();
        Ok(rgb)
    };
    lines(source).filter(|line| !line.starts_with(';')).map(color).collect()
}

/// Each colour once, as it is first met row by row, so that the size of a swatch does not matter.
fn strip(rgba: &[u8]) -> Colors {
    let mut met = FxHashSet::default();
    let shown = rgba.as_chunks::<4>().0.iter().filter(|[.., alpha]| *alpha > 0);
    let colors = shown.map(|&[r, g, b, _]| [r, g, b]);
    colors.filter(|&color| met.insert(color)).take(MOST_COLORS + 1).collect()
}

/// Three numbers, after which a name or an alpha may follow.
fn decimal(source: &Arc<Source>, line: &str) -> Result<[u8; 3]> {
    let mut numbers = line.split_whitespace().map(|word| word.parse().ok());
    match [(); 3].map(|()| numbers.next().flatten()) {
        [Some(r), Some(g), Some(b)] => Ok([r, g, b]),
        _ => {
            Err(not_a_color(source, line, "red, green and blue from 0 to 255, with spaces between"))
        }
    }
}

fn not_a_color(source: &Arc<Source>, line: &str, form: &str) -> Error {
    let error = source.place_of(line.as_bytes()).error("this is not a colour");
    error.help(format!("write one colour a line, as {form}"))
}

fn after_heading<'a>(
    source: &'a Arc<Source>,
    heading: &str,
) -> Result<impl Iterator<Item = &'a str>> {
    let mut lines = lines(source);
    let first = lines.next().unwrap_or(end_of(source));
    if !first.eq_ignore_ascii_case(heading) {
        return Err(source
            .place_of(first.as_bytes())
            .error(format!("this palette does not start with `{heading}`"))
            .help("it is of another format; export it again as .gpl, .hex or JASC .pal"));
    }
    Ok(lines)
}

/// The lines that hold something, as slices of the text.
fn lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty())
}

fn end_of(source: &Source) -> &str {
    &source.text[source.text.len()..]
}
