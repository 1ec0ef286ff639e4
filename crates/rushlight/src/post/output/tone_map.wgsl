// Curves from linear light of any strength to linear light between 0 and 1.

// The highlight half of Khronos PBR Neutral. Its other half takes away a specular term that
// sprites do not have, and would darken them.
fn neutral(light: vec3f) -> vec3f {
    let knee = 0.76;
    let room = 1.0 - knee;
    let peak = max(max(light.r, light.g), max(light.b, knee));
    let squeezed = 1.0 - room * room / (peak + room - knee);
    let whitening = 1.0 - 1.0 / (0.15 * (peak - squeezed) + 1.0);
    return mix(light * (squeezed / peak), vec3(squeezed), whitening);
}

// Troy Sobotka's AgX in Rec. 2020, with a polynomial for its contrast curve.
fn agx(light: vec3f) -> vec3f {
    let inset = light * mat3x3(
        0.544824, 0.373770, 0.081360,
        0.140442, 0.754144, 0.105410,
        0.088839, 0.178898, 0.732327,
    );
    let x = saturate((log2(max(inset, vec3(1e-10))) + 12.47393) / 16.5);
    let high = ((-17.86 * x + 78.01) * x - 126.7) * x + 92.06;
    let contrast = (((high * x - 28.72) * x + 4.361) * x - 0.1718) * x + 0.002857;
    let outset = contrast * mat3x3(
        1.127101, -0.110607, -0.016494,
        -0.141330, 1.157824, -0.016494,
        -0.141330, -0.110607, 1.251936,
    );
    return pow(max(outset, vec3(1e-10)), vec3(2.2)) * mat3x3(
        1.6605, -0.5876, -0.0728,
        -0.1246, 1.1329, -0.0083,
        -0.0182, -0.1006, 1.1187,
    );
}

fn reinhard(light: vec3f) -> vec3f {
    return light / (1.0 + light);
}
