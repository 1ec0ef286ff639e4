// The sRGB curves as polynomials in the fourth root that are exact at white. They cost a GPU no
// more than `pow`, and a software driver far less.

// BRIGHTEST, encoded.
const BRIGHTEST_ENCODED = 103.25;

// Within 0.004% up to white and 0.03% above it, which is finer than a half float.
fn quick_linear_from_srgb(unlimited: vec3f) -> vec3f {
    let encoded = min(unlimited, vec3(BRIGHTEST_ENCODED));
    let base = (encoded + 0.055) * (1.0 / 1.055);
    let x = sqrt(sqrt(base)) - 1.0;
    let rest = 1.0 + x * (1.600248 + x * (0.4801725 + x * (-0.06727323 + x * (0.02152917 - x * 0.003978581))));
    return select(base * base * rest, encoded * (1.0 / 12.92), encoded <= vec3(0.04045));
}

// For light from 0 to 1, within 0.002 of a byte.
fn quick_srgb_from_linear(light: vec3f) -> vec3f {
    let x = sqrt(sqrt(light)) - 1.0;
    let curve = 1.0 + x * (1.757959 + x * (0.5799683 + x * (-0.09701527 + x * (-0.04627626 - x * 0.06582753))));
    return select(curve, light * 12.92, light <= vec3(0.0031308));
}

// Both are times their alpha.
fn linear_from_premultiplied(texel: vec4f) -> vec3f {
    return quick_linear_from_srgb(texel.rgb * (1.0 / max(texel.a, 1e-6))) * texel.a;
}
