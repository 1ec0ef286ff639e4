//! Draws the performance page's table of ratios as bars.

use std::{fmt::Write, fs};

use anyhow::{Result, ensure};

use crate::root;

const DRIVERS: [(&str, &str); 3] = [
    ("NVIDIA H100, H200", "#3f9b57"),
    ("Mesa 22, software", "#e0922f"),
    ("Mesa 26, software", "#4a86c5"),
];
/// Longer bars are cut off here.
const LONGEST: f32 = 20.0;
const LEFT: f32 = 120.0;
const WIDTH: f32 = 540.0;
const ROW: usize = 48;

pub fn write() -> Result<()> {
    let page = fs::read_to_string(root().join("docs/performance.md"))?;
    let path = root().join("docs/speed.svg");
    fs::write(&path, chart_of(&page)?)?;
    println!("{}", path.display());
    Ok(())
}

/// The first cell and the ratios of each row in the page's first table.
fn ratios(page: &str) -> Vec<(&str, [f32; 3])> {
    let lines = page.lines().skip_while(|line| !line.starts_with('|'));
    let rows = lines.take_while(|line| line.starts_with('|'));
    rows.filter_map(|row| {
        let mut cells = row.split('|').map(|cell| cell.trim().trim_matches('*')).skip(1);
        let scene = cells.next()?;
        let mut ratios = cells.filter_map(|cell| cell.strip_suffix('×')?.parse().ok());
        Some((scene, [ratios.next()?, ratios.next()?, ratios.next()?]))
    })
    .collect()
}

fn chart_of(page: &str) -> Result<String> {
    let rows = ratios(page);
    ensure!(!rows.is_empty(), "the page's first table has no ratios");
    let (scale, bottom) = (WIDTH / LONGEST, 56 + ROW * rows.len());
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="710" height="{}" font-family="sans-serif" font-size="13">
<rect width="100%" height="100%" fill="white"/>
<text x="{LEFT}" y="20" font-weight="bold">Times as fast as the fastest peer</text>
"#,
        bottom + 24
    );
    for (scene, top) in rows.iter().map(|row| row.0).zip((56..).step_by(ROW)) {
        writeln!(
            svg,
            r#"<text x="{}" y="{}" text-anchor="end">{scene}</text>"#,
            LEFT - 8.0,
            top + 23
        )?;
    }
    for (driver, (name, color)) in DRIVERS.into_iter().enumerate() {
        writeln!(
            svg,
            r#"<text x="{}" y="42" fill="{color}">■ {name}</text>"#,
            LEFT as usize + driver * 160
        )?;
        for (ratio, top) in
            rows.iter().map(|row| row.1[driver]).zip((56 + 13 * driver..).step_by(ROW))
        {
            let length = (ratio.min(LONGEST) * scale).round();
            writeln!(
                svg,
                r#"<rect x="{LEFT}" y="{top}" width="{length}" height="12" fill="{color}"/>"#
            )?;
            writeln!(
                svg,
                r#"<text x="{}" y="{}" font-size="11">{ratio:.1}×</text>"#,
                LEFT + length + 4.0,
                top + 10
            )?;
        }
    }
    let level = (LEFT + scale).round();
    writeln!(svg, r#"<path d="M{level} 52V{bottom}" stroke="black" stroke-dasharray="3"/>"#)?;
    writeln!(
        svg,
        r#"<text x="{level}" y="{}" text-anchor="middle">the peer</text></svg>"#,
        bottom + 15
    )?;
    Ok(svg)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chart_shows_the_table_as_it_is_now() {
        let read = |name| fs::read_to_string(root().join("docs").join(name)).unwrap();
        let chart = chart_of(&read("performance.md")).unwrap();
        assert!(read("speed.svg").lines().eq(chart.lines()), "run `cargo xtask chart`");
    }
}
