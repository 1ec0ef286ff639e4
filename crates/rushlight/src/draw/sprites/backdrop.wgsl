// The blend constant turns this into the background.
@fragment
fn white() -> @location(0) vec4f {
    return vec4(1.0);
}
