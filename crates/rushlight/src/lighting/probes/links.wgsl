// A link is the straight way from one point to another, and holds a byte for what it meets. Where
// it meets several things, the greatest counts. As in `barriers.rs`.

const EXIT = 1.0 / 255.0;
// Glass lies between these two.
const INNER = 253.0 / 255.0;
const BARE = 254.0 / 255.0;
const PAINTED = 1.0;

const TEXELS = 2;

fn reaches(link: f32, kind: f32) -> bool {
    return link > kind - EXIT / 2.0;
}

// The share of a ray that gets through.
fn clearness(link: f32) -> f32 {
    return select(saturate((INNER - link) / (INNER - EXIT)), 0.0, reaches(link, INNER));
}

// A texel's straight links go right, left, down and up.
fn straight_link(links: texture_2d<f32>, texel: vec2i, step: vec2i) -> f32 {
    let all = textureLoad(links, texel, 0);
    let pair = select(all.xy, all.zw, step.x == 0);
    return select(pair.x, pair.y, step.x + step.y < 0);
}

// Its slanted links go down right, down left, up right and up left.
fn slanted_link(links: texture_2d<f32>, texel: vec2i, step: vec2i) -> f32 {
    let all = textureLoad(links, texel, 0);
    let pair = select(all.xy, all.zw, step.y < 0);
    return select(pair.x, pair.y, step.x < 0);
}
