// Lays the layers of the shadow maps out in a grid.

struct Settings {
    view_size: vec2f,
    layers: f32,
    columns: f32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var atlas: texture_depth_2d_array;

@fragment
fn depths(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(atlas));
    let grid = vec2(settings.columns, max(ceil(settings.layers / settings.columns), 1.0));
    let shrinkage = grid * size / settings.view_size;
    let place = (position.xy - settings.view_size / 2.0) * max(shrinkage.x, shrinkage.y) / size + grid / 2.0;
    let layer = floor(place.y) * grid.x + floor(place.x);
    if any(place < vec2(0.0)) || any(place >= grid) || layer >= settings.layers {
        return vec4(0.0, 0.0, 0.0, 1.0);
    }
    let depth = textureLoad(atlas, vec2u(fract(place) * size), u32(layer), 0);
    // Where nothing casts a shadow, the depth is 0.
    return vec4(select(vec3(0.005, 0.008, 0.03), vec3(0.03 + 0.97 * depth), depth > 0.0), 1.0);
}
