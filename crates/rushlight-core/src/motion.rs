//! Ways for a value to move. Each depends only on the time, in seconds, and stays within ±1.

use std::f32::consts::TAU;

use glam::Vec2;

/// sin(2π(`time` / `period` + `phase`)). The period must not be 0.
///
/// ```
/// let reach = 200.0 + 20.0 * rushlight_core::pulse(0.5, 2.0, 0.0);
/// assert_eq!(reach, 220.0);
/// ```
#[inline]
pub fn pulse(time: f64, period: f64, phase: f32) -> f32 {
    angle(time, period, phase).sin()
}

/// A point that goes clockwise round the unit circle from +x. Its y is [`pulse`].
#[inline]
pub fn orbit(time: f64, period: f64, phase: f32) -> Vec2 {
    Vec2::from_angle(angle(time, period, phase))
}

/// Smooth noise that glides to a new random value `rate` times a second. Each `seed` gives
/// another run, which is the same on every machine.
pub fn flicker(time: f64, rate: f64, seed: u64) -> f32 {
    let position = time * rate;
    let floor = position.floor();
    let (whole, share) = (floor as i64, (position - floor) as f32);
    let [from, to] = [whole, whole.wrapping_add(1)].map(|index| {
        let bits = scramble(scramble(seed).wrapping_add_signed(index));
        (bits >> 40) as f32 / (1 << 23) as f32 - 1.0
    });
    from + (to - from) * smoothstep(share)
}

/// Eases from 0 to 1 as `share` goes from 0 to 1.
#[doc(hidden)]
pub fn smoothstep(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A seed of its own for each copy of one thing, so that torches do not [`flicker`] in step.
pub fn seed_for_copy(seed: u64, copy: u64) -> u64 {
    scramble(scramble(seed) ^ copy)
}

/// Whole turns are dropped in 64 bits, so that motion stays smooth after days.
#[inline]
fn angle(time: f64, period: f64, phase: f32) -> f32 {
    // Adding this rounds away the fraction, without the call that `floor` is on most targets.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let turns = time / period + f64::from(phase);
    (turns - (turns + ROUNDER - ROUNDER)) as f32 * TAU
}

/// The SplitMix64 mixing function. It is spelled out so that no update changes a scene's flicker.
fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
