// Gives the tops of standing walls what has been spread over the walls at their ground points.

@group(0) @binding(0) var spread: texture_2d<f32>;
@group(0) @binding(1) var panels: texture_2d<u32>;

@fragment
fn raise_tops(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let panel = panel_at(panels, vec2u(position.xy));
    let receiver = receivers_at(panels, panel, vec2u(position.xy));
    // A face whose ground is within the wall lies between two of its pieces, or above a lower one.
    let is_clear_of_wall = panel.standoff * panel.foreshortening * length(panel.axis) > 1.0;
    if !((receiver.is_top & (panel.standoff > 0.0)) | (receiver.is_face & is_clear_of_wall)) {
        discard;
    }
    // At a top's very edge, the nearest pixel may lie outside the wall.
    let pixel = vec2i(vec2(receiver.ground.x, receiver.ground.y));
    let step = i32(receiver.is_top);
    let upper = max(textureLoad(spread, pixel - step, 0), textureLoad(spread, pixel + vec2(step, -step), 0));
    let lower = max(textureLoad(spread, pixel + step, 0), textureLoad(spread, pixel + vec2(-step, step), 0));
    return max(textureLoad(spread, pixel, 0), max(upper, lower));
}
