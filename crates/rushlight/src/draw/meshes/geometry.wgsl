// Places meshes and billboards, for the camera or for a light. `features.rs` explains the bits.

const PI = 3.14159265;

// Positions are measured from the eye.
struct Viewpoint {
    clip_from_world: mat4x4f,
    // Where it looks from: a point if w is 1, or a direction if w is 0.
    origin: vec4f,
    backward: vec3f,
    // For a flare, its depth. For peeling, whether a layer came before.
    limit: f32,
}

@group(0) @binding(0) var<uniform> viewpoint: Viewpoint;
@group(0) @binding(2) var objects: texture_2d<u32>;
// The object of each instance.
@group(0) @binding(3) var instances: texture_2d<u32>;

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
    @location(4) slot: u32,
}

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    // w is position · normal, from which the bulge of a smooth surface over its facet follows.
    // A pixel's centre may lie off the triangle, where light would reach what is really in shade.
    @location(0) @interpolate(perspective, centroid) world: vec4f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) uv: vec4f,
    @location(3) color: vec4f,
    @location(4) @interpolate(flat) glow: vec4f,
    // Metallic, roughness, specular and the cut-off.
    @location(5) @interpolate(flat) finish: vec4f,
    // Its place in the mesh's box, from -0.5 to 0.5.
    @location(6) local: vec3f,
    @location(7) local_normal: vec3f,
    // Its order among transparent objects, its thinnest axis, and a billboard's half width.
    @location(8) @interpolate(flat) facts: vec3u,
    @location(9) at_center: vec3f,
}

// How the position changes from this pixel to the next, across and down.
fn world_steps(in: Varyings) -> mat2x3f {
    let position = select(in.world.xyz, in.at_center, has(MULTISAMPLED));
    return mat2x3(dpdx(position), dpdy(position));
}

fn normalized_or(v: vec3f, otherwise: vec3f) -> vec3f {
    let squared = dot(v, v);
    return select(otherwise, v * inverseSqrt(squared), squared > 1e-36);
}

struct Placed {
    position: vec3f,
    normal: vec3f,
}

fn place_billboard(anchor: vec4f, shape: vec4f, uv: vec2f) -> Placed {
    // The camera's billboards are parallel to the picture. A light's each turn to it.
    let toward = normalized_or(viewpoint.backward, viewpoint.origin.xyz - anchor.xyz * viewpoint.origin.w);
    let right = normalized_or(cross(vec3(0.0, 1.0, 0.0), toward), vec3(1.0, 0.0, 0.0));
    let up = select(normalize(cross(toward, right)), vec3(0.0, 1.0, 0.0), anchor.w > 0.0);
    let offset = (uv - shape.zw) * shape.xy;
    return Placed(anchor.xyz + right * offset.x - up * offset.y, cross(right, up) * sign(shape.x * shape.y));
}

fn place_mesh(rows: mat3x4f, vertex: Vertex) -> Placed {
    // The cofactors turn a normal rightly under any scale, even one of zero.
    let cofactors = mat3x3(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    let normal = vertex.normal * cofactors * select(1.0, -1.0, dot(rows[0].xyz, cofactors[0]) < 0.0);
    return Placed(vec4(vertex.position, 1.0) * rows, normalized_or(normal, vec3(0.0)));
}

fn record_of(vertex: Vertex) -> u32 {
    return read_word(instances, vertex.instance + vertex.slot) * 8u;
}

fn placed_by(at: u32, vertex: Vertex) -> Placed {
    let rows = mat3x4(read_floats(objects, at), read_floats(objects, at + 1u), read_floats(objects, at + 2u));
    if has(BILLBOARD) {
        return place_billboard(rows[0], rows[1], vertex.uv.xy);
    }
    return place_mesh(rows, vertex);
}

// For a pass that needs nothing but depth.
@vertex
fn outline(vertex: Vertex) -> @builtin(position) vec4f {
    return viewpoint.clip_from_world * vec4(placed_by(record_of(vertex), vertex).position, 1.0);
}

@vertex
fn place(vertex: Vertex) -> Varyings {
    let at = record_of(vertex);
    let placed = placed_by(at, vertex);
    var center = vec4(0u);
    var size = bitcast<vec4u>(vec4(1.0));
    if has(PROJECTED | TRANSLUCENT) {
        center = read_words(objects, at + 6u);
        size = read_words(objects, at + 7u);
    }
    return Varyings(
        viewpoint.clip_from_world * vec4(placed.position, 1.0),
        vec4(placed.position, dot(placed.position, placed.normal)),
        placed.normal,
        vertex.uv,
        vertex.color * read_floats(objects, at + 3u),
        read_floats(objects, at + 4u),
        read_floats(objects, at + 5u),
        (vertex.position - bitcast<vec3f>(center.xyz)) / bitcast<vec3f>(size.xyz),
        vertex.normal,
        vec3(center.w, size.w, bitcast<u32>(abs(read_floats(objects, at + 1u).x) / 2.0)),
        placed.position,
    );
}
