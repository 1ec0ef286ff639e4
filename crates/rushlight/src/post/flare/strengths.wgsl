const FLARES_IN_A_ROW = 256u;

// Where a flare's strength is kept.
fn texel_of(flare: u32) -> vec2u {
    return vec2(flare % FLARES_IN_A_ROW, flare / FLARES_IN_A_ROW);
}
