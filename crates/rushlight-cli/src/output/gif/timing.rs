//! A GIF counts time in hundredths of a second.

use crate::timeline::Timeline;

/// Viewers show a frame with a shorter delay for a tenth of a second.
const LEAST_DELAY: u64 = 2;

/// The same length of time, in fewer frames if they would be too quick for a GIF.
pub fn gif_timeline(wanted: Timeline) -> Timeline {
    let most = (hundredths(wanted) / LEAST_DELAY).max(1);
    match u32::try_from(most) {
        Ok(frames) if frames < wanted.frames => {
            Timeline { frames, fps: f64::from(frames) / wanted.start_of(wanted.frames) }
        }
        _ => wanted,
    }
}

/// Shares the whole length out among the frames, so that rounding does not add up.
pub(super) fn delays(timeline: Timeline) -> impl Iterator<Item = u16> {
    let frames = u64::from(timeline.frames);
    let total = hundredths(timeline).max(LEAST_DELAY);
    (0..frames).map(move |frame| ((frame + 1) * total / frames - frame * total / frames) as u16)
}

fn hundredths(timeline: Timeline) -> u64 {
    (timeline.start_of(timeline.frames) * 100.0).round() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn delays_add_up_and_none_is_too_short() {
        for fps in [0.01, 7.0, 24.0, 29.97, 40.0, 50.0, 51.0, 60.0, 144.0] {
            for frames in 3..400 {
                let delays: Vec<_> = delays(gif_timeline(Timeline { frames, fps })).collect();
                let total: f64 = delays.iter().copied().map(f64::from).sum();
                assert!(
                    (total - f64::from(frames) * 100.0 / fps).abs() < 0.501,
                    "{frames} at {fps}"
                );
                assert!(delays.iter().all(|&delay| delay >= 2), "{frames} at {fps}");
                assert!(fps > 50.0 || delays.len() == frames as usize, "{frames} at {fps}");
            }
        }
    }
}
