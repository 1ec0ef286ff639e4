// Every pipeline sets this.
override FEATURES: u32;

@fragment
fn rushlight_effect(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return effect(position.xy);
}
