//! The table that a benchmark run ends with.

use std::fmt;

use serde::Deserialize;

/// What `rushlight bench --json` prints, as far as the table shows it.
#[derive(Deserialize)]
pub struct OurTime {
    pub adapter: String,
    median_ms: f64,
    cpu_ms: f64,
}

/// What the peer program prints.
#[derive(Deserialize)]
pub struct PeerReport {
    pub adapter: String,
    #[serde(flatten)]
    pub time: PeerTime,
}

#[derive(Clone, Copy, Deserialize)]
pub enum PeerTime {
    #[serde(rename = "median_ms")]
    Median(f64),
    /// It was stopped early, and is known only to take longer than this.
    #[serde(rename = "over_ms")]
    Over(f64),
}

impl PeerTime {
    /// The least that the peer can have taken, so that no ratio flatters us.
    fn at_least(self) -> f64 {
        let (Self::Median(ms) | Self::Over(ms)) = self;
        ms
    }

    fn qualifier(self) -> &'static str {
        if matches!(self, Self::Over(_)) { "over " } else { "" }
    }
}

impl fmt::Display for PeerTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{:.1} ms", self.qualifier(), self.at_least())
    }
}

/// One scene's results.
pub struct Column {
    pub scene: String,
    pub ours: OurTime,
    /// Our plugin, in the same program as the peers.
    pub in_bevy: Option<PeerTime>,
    pub peers: Vec<(&'static str, PeerTime)>,
    /// Another of our scenes to compare it with, for want of a peer.
    pub yardstick: Option<String>,
}

impl Column {
    fn fastest_peer(&self) -> Option<(&'static str, PeerTime)> {
        self.peers.iter().copied().min_by(|a, b| a.1.at_least().total_cmp(&b.1.at_least()))
    }
}

/// A Markdown table with a column for each scene.
pub fn table(columns: &[Column]) -> String {
    let row = |label: &str, cell: &dyn Fn(&Column) -> Option<String>| -> Vec<String> {
        let cells = columns.iter().map(|column| cell(column).unwrap_or_default());
        [label.to_owned()].into_iter().chain(cells).collect()
    };
    let mut rows = vec![
        row("Median frame", &|column| Some(column.scene.clone())),
        row("rushlight", &|column| Some(format!("{:.1} ms", column.ours.median_ms))),
        row("rushlight, CPU only", &|column| Some(format!("{:.2} ms", column.ours.cpu_ms))),
    ];
    for (name, _) in columns.iter().flat_map(|column| &column.peers) {
        if rows.iter().all(|row| row[0] != *name) {
            rows.push(row(name, &|column| {
                column.peers.iter().find(|peer| peer.0 == *name).map(|peer| peer.1.to_string())
            }));
        }
    }
    rows.push(row("Fastest peer", &|column| Some(column.fastest_peer()?.0.to_owned())));
    rows.push(row("Its time ÷ ours", &|column| {
        let (_, time) = column.fastest_peer()?;
        Some(format!("{}{:.2}×", time.qualifier(), time.at_least() / column.ours.median_ms))
    }));
    if columns.iter().any(|column| column.in_bevy.is_some()) {
        rows.push(row("bevy_rushlight", &|column| Some(column.in_bevy?.to_string())));
        rows.push(row("Fastest peer ÷ that", &|column| {
            let (PeerTime::Median(ours), (_, time)) = (column.in_bevy?, column.fastest_peer()?)
            else {
                return None;
            };
            Some(format!("{}{:.2}×", time.qualifier(), time.at_least() / ours))
        }));
    }
    for other in columns {
        let is_compared = |column: &Column| column.yardstick.as_ref() == Some(&other.scene);
        if columns.iter().any(is_compared) {
            rows.push(row(&format!("Ours on {} ÷ this", other.scene), &|column| {
                let ratio = other.ours.median_ms / column.ours.median_ms;
                is_compared(column).then(|| format!("{ratio:.2}×"))
            }));
        }
    }
    align(rows)
}

fn align(mut rows: Vec<Vec<String>>) -> String {
    let width = |index: usize| rows.iter().map(|row| row[index].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    rows.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("| {cell:width$} "));
        cells.chain(["|\n".to_owned()]).collect::<String>()
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn column(scene: &str, median_ms: f64) -> Column {
        let ours = OurTime { adapter: String::new(), median_ms, cpu_ms: 1.0 };
        Column { scene: scene.into(), ours, in_bevy: None, peers: Vec::new(), yardstick: None }
    }

    fn last_row(columns: &[Column]) -> String {
        table(columns).lines().last().unwrap().to_owned()
    }

    #[test]
    fn a_scene_with_no_peer_is_compared_with_its_yardstick() {
        let fog = Column { yardstick: Some("lit".into()), ..column("fog", 10.0) };
        let row = last_row(&[fog, column("lit", 25.0)]);
        assert!(row.starts_with("| Ours on lit ÷ this") && row.contains("| 2.50×"), "{row}");
    }

    #[test]
    fn the_ratio_is_against_the_fastest_peer() {
        let peers = vec![("a", PeerTime::Median(90.0)), ("b", PeerTime::Median(30.0))];
        assert!(last_row(&[Column { peers, ..column("room", 10.0) }]).contains("| 3.00×"));
    }

    #[test]
    fn our_plugin_is_compared_with_the_peers_and_is_not_one_of_them() {
        let (peers, in_bevy) = (vec![("a", PeerTime::Median(90.0))], Some(PeerTime::Median(20.0)));
        assert!(last_row(&[Column { peers, in_bevy, ..column("room", 10.0) }]).contains("| 4.50×"));
    }

    #[test]
    fn a_stopped_peer_counts_as_no_slower_than_its_limit() {
        let peers = vec![("a", PeerTime::Median(90.0)), ("b", PeerTime::Over(50.0))];
        assert!(last_row(&[Column { peers, ..column("room", 10.0) }]).contains("| over 5.00×"));
    }
}
