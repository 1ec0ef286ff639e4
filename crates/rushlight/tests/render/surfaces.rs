//! Normal, specular and emissive maps, against closed forms.

use rushlight::{glam::Mat2, *};

use crate::stage::*;

const FLAT: [u8; 4] = [128, 128, 255, 255];
const TILTED: [u8; 4] = [204, 179, 216, 255];
/// What `TILTED` means on an upright picture, with y down.
const TILT: Vec2 = vec2(76.0 / 127.0, -51.0 / 127.0);

fn lit_stage() -> Stage {
    let mut stage = Stage::empty(64, 64);
    stage.frame.ambient = Color::BLACK;
    stage.light(vec2(-10.0, 5.0), 200.0, 0.0).height = 20.0;
    stage.light(vec2(40.0, 90.0), 90.0, 0.0).intensity = 0.5;
    stage
}

fn white(stage: &mut Stage, side: u32) -> ImageId {
    stage.image(side, side, |_, _| [255; 4])
}

fn normals(stage: &mut Stage, side: u32, texel: impl Fn(u32, u32) -> [u8; 4]) -> Option<SurfaceId> {
    let map = stage.image(side, side, texel);
    Some(stage.assets.surfaces.insert(Surface::with_normals(map)))
}

/// The strength of a light at a point, and the way to it.
fn arrival(light: &Light, point: Vec2) -> (f32, Vec3) {
    let share = (light.position.distance(point) / light.reach).min(1.0);
    let sign = if light.blend == LightBlend::Subtract { -1.0 } else { 1.0 };
    let strength = sign * light.intensity * (1.0 - share * share).powi(2);
    (strength, (light.position - point).extend(light.height).normalize())
}

fn light_on(stage: &Stage, point: Vec2, tilt: Vec2) -> f32 {
    let arrivals = stage.frame.lights.iter().map(|light| arrival(light, point));
    arrivals.map(|(strength, way)| strength * (1.0 + tilt.dot(way.truncate()))).sum()
}

/// Compares the pixel at a point of the world with a function of that pixel's centre.
#[track_caller]
fn check(stage: &Stage, point: Vec2, expected: impl Fn(Vec2) -> f32) {
    let pixel = stage.camera.pixel_at(point, stage.size).floor();
    let found = stage.render_linear().at(pixel.x as u32, pixel.y as u32)[0];
    let expected = expected(stage.camera.world_at(pixel + 0.5, stage.size));
    assert!(
        (found - expected).abs() < 0.004 + 0.004 * expected,
        "{found}, not {expected}, for {:?}",
        stage.camera
    );
}

#[test]
fn a_flat_map_changes_no_byte() {
    for (filter, zoom, rotation) in [(Filter::Nearest, 1.0, 0.0), (Filter::Linear, 0.7, 20.0)] {
        let mut stage = lit_stage();
        stage.camera = Camera { zoom, rotation, ..stage.camera };
        let art = stage.image(64, 64, |x, y| [x as u8 * 4, y as u8 * 4, 200, 255 - x as u8]);
        let sprite =
            Sprite { style: Style { filter, ..Style::default() }, ..Sprite::new(art, Vec2::ZERO) };
        stage.frame.draw(sprite);
        let plain = stage.render();
        let surface = normals(&mut stage, 64, |x, _| if x < 40 { FLAT } else { [0; 4] });
        stage.frame.drawings[0] = Sprite { surface, ..sprite }.into();
        assert_eq!(greatest_difference(&stage.render(), &plain), 0);
    }
}

#[test]
fn tiles_are_lit_from_the_lights_side_in_every_pose_under_a_turning_camera() {
    let mut stage = lit_stage();
    let surface = normals(&mut stage, 32, |x, y| if x < 16 && y >= 16 { TILTED } else { FLAT });
    let kind =
        TileKind { surface, ..TileKind::new(white(&mut stage, 32), TexelRect::new(0, 0, 32, 32)) };
    let tileset = stage.assets.tilesets.insert(Tileset { kinds: vec![kind] });
    let layer = TileLayer::new(Grid::orthogonal(Vec2::splat(32.0)), tileset).unwrap();
    let layer = stage.assets.tile_layers.insert(layer);
    stage.frame.draw(PlacedTiles { position: Vec2::splat(16.0), ..PlacedTiles::new(layer) });
    for pose in 0..48_u8 {
        let [transpose, flip_x, flip_y] = [1, 2, 4].map(|bit| pose & bit != 0);
        let tile = Tile { kind: 0, transpose, flip_x, flip_y, sixth_turns: pose / 8 };
        stage.assets.tile_layers[layer].set(IVec2::ZERO, Some(tile));
        let posed = |step: Vec2| {
            let step = if transpose { vec2(step.y, step.x) } else { step };
            let mirror = [flip_x, flip_y].map(|flips| if flips { -1.0 } else { 1.0 });
            Mat2::from_angle(f32::from(pose / 8) * 60_f32.to_radians())
                * (step * Vec2::from(mirror))
        };
        for rotation in [0.0, 90.0, 37.0 * f32::from(pose)] {
            stage.camera.rotation = rotation;
            check(&stage, 32.0 + posed(vec2(-8.0, 8.0)), |at| light_on(&stage, at, posed(TILT)));
        }
    }
}

#[test]
fn sprites_turn_their_normals_with_them_at_any_size_of_map() {
    let rng = &mut fastrand::Rng::with_seed(3);
    for round in 0..48 {
        let mut stage = lit_stage();
        stage.light(vec2(60.0, 20.0), 80.0, 0.0).blend = LightBlend::Subtract;
        stage.frame.lights[2].intensity = 0.1;
        let (side, has_image) = ([4, 64, 256][round % 3], round % 4 != 0);
        // Only the sheet's top right cell is tilted.
        let is_tilted = |x, y| !has_image || x >= side / 2 && y < side / 2;
        let surface =
            normals(&mut stage, side, |x, y| if is_tilted(x, y) { TILTED } else { [0, 0, 0, 255] });
        let strength = rng.f32() * 2.0 - 1.0;
        stage.assets.surfaces[surface.unwrap()].normal_strength = strength;
        let sign = Vec2::from([(); 2].map(|()| if rng.bool() { -1.0 } else { 1.0 }));
        let sprite = Sprite {
            image: has_image.then(|| white(&mut stage, 64)),
            rect: has_image.then_some(TexelRect::new(32, 0, 32, 32)),
            surface,
            size: Some(Vec2::splat(32.0)),
            position: Vec2::splat(32.0),
            origin: Vec2::splat(16.0),
            scale: sign * (vec2(rng.f32(), rng.f32()) + 0.4),
            rotation: if rng.bool() { rng.f32() * 360.0 } else { 0.0 },
            ..Sprite::default()
        };
        stage.frame.draw(sprite);
        stage.camera.rotation = if rng.bool() { rng.f32() * 360.0 } else { 0.0 };
        stage.camera.zoom = 0.6 + rng.f32();
        let tilt = Mat2::from_angle(sprite.rotation.to_radians()) * (TILT * sign) * strength;
        check(&stage, sprite.position, |at| light_on(&stage, at, tilt));
    }
}

#[test]
fn shrunken_ridges_are_lit_as_they_are_on_average() {
    let mut stage = lit_stage();
    let ridge = |x: u32, _| [if x.is_multiple_of(2) { 28 } else { 228 }, 128, 206, 255];
    let surface = normals(&mut stage, 256, ridge);
    stage
        .frame
        .draw(Sprite { surface, ..Sprite::solid(Color::WHITE, Vec2::ZERO, Vec2::splat(50.0)) });
    check(&stage, Vec2::splat(20.0), |at| light_on(&stage, at, Vec2::ZERO));
}

#[test]
fn a_translucent_sprite_and_what_is_under_it_each_keep_their_normals() {
    let mut stage = lit_stage();
    stage.frame.blending = Blending::Linear;
    let floor = Sprite::solid(Color::WHITE, Vec2::ZERO, Vec2::splat(64.0));
    let surface = normals(&mut stage, 1, |_, _| TILTED);
    stage.frame.draw(Sprite { surface, ..floor });
    stage.frame.draw(Sprite::solid(Color::WHITE.with_alpha(0.25), Vec2::ZERO, Vec2::splat(64.0)));
    check(&stage, Vec2::splat(20.0), |at| light_on(&stage, at, TILT * 0.75));
}

#[test]
fn an_animated_tile_takes_its_frames_maps_from_any_page() {
    let mut stage = lit_stage();
    let still = TileKind::new(white(&mut stage, 16), TexelRect::new(0, 0, 16, 16));
    let wide = stage.image(2100, 2, |_, _| TILTED);
    let surface = Some(stage.assets.surfaces.insert(Surface::with_normals(wide)));
    let animation = [1, 2].map(|kind| TileFrame { kind, seconds: 1.0 }).into();
    let kinds = vec![
        TileKind { animation, ..still.clone() },
        TileKind { surface: normals(&mut stage, 16, |_, _| FLAT), ..still.clone() },
        TileKind { surface, ..still },
    ];
    let layer = stage.tiles(Grid::orthogonal(Vec2::splat(16.0)), kinds);
    stage.assets.tile_layers[layer].set(IVec2::ONE, Some(Tile::new(0)));
    for (time, tilt) in [(0.5, Vec2::ZERO), (1.5, TILT)] {
        stage.frame.time = time;
        check(&stage, Vec2::splat(24.0), |at| light_on(&stage, at, tilt));
    }
}

#[test]
fn highlights_and_glow_add_to_the_lit_colour() {
    let mut stage = lit_stage();
    stage.frame.lights.truncate(1);
    stage.frame.lights[0].position = vec2(70.0, 0.0);
    let grey = stage.image(1, 1, |_, _| [188, 188, 188, 255]);
    let surface = normals(&mut stage, 1, |_, _| TILTED);
    let maps = &mut stage.assets.surfaces[surface.unwrap()];
    (maps.specular_map, maps.specular_strength, maps.shininess) = (Some(grey), 3.0, 8.0);
    (maps.emissive_map, maps.emissive_strength) = (Some(grey), 0.5);
    let sprite = Sprite { surface, ..Sprite::solid(Color::BLACK, Vec2::ZERO, Vec2::splat(64.0)) };
    stage.frame.draw(sprite);
    let level = linear_from_srgb(188.0 / 255.0);
    let normal = TILT.extend((1.0 - TILT.length_squared()).sqrt());
    for point in [vec2(50.0, 20.0), vec2(60.0, 5.0), vec2(55.0, 30.0)] {
        check(&stage, point, |at| {
            let (strength, way) = arrival(&stage.frame.lights[0], at);
            level * (0.5 + 3.0 * strength * normal.dot((way + Vec3::Z).normalize()).powi(8))
        });
    }
    stage.frame.lights.clear();
    stage.frame.ambient = Color::WHITE;
    check(&stage, Vec2::splat(9.0), |_| level * 0.5);
    let brighter = Surface { emissive_strength: 4.0, ..stage.assets.surfaces[surface.unwrap()] };
    stage.frame.changed_surfaces.insert(surface.unwrap(), brighter);
    check(&stage, Vec2::splat(9.0), |_| level * 4.0);
}

#[test]
fn a_sun_and_a_walls_face_have_a_direction_too() {
    let mut stage = Stage::dark(64, 64);
    let surface = normals(&mut stage, 1, |_, _| TILTED);
    stage.walls(Grid::orthogonal(Vec2::splat(16.0)), Vec2::ZERO, &["####"]);
    stage.light(vec2(32.0, 50.0), 200.0, 0.0);
    let flat = stage.render_linear().at(32, 10)[0];
    let Drawing::Sprite(floor) = &mut stage.frame.drawings[0] else { unreachable!() };
    floor.surface = surface;
    let way = arrival(&stage.frame.lights[0], vec2(32.5, 18.0)).1.truncate();
    check(&stage, vec2(32.5, 10.5), |_| flat * (1.0 + TILT.dot(way)));

    stage.frame.walls.clear();
    let sun = Sun { direction: 90.0, elevation: 60.0, ..Sun::default() };
    stage.frame.lights[0].shape = LightShape::Sun(sun);
    check(&stage, Vec2::splat(32.0), |_| 1.0 + TILT.dot(vec2(0.0, -0.5)));
}

#[test]
fn each_drawing_takes_the_lights_of_its_layers() {
    let mut stage = lit_stage();
    let surface = normals(&mut stage, 1, |_, _| TILTED);
    let sets = [Layers::FIRST, Layers::only(3), Layers::only(5), Layers::FIRST | Layers::only(3)];
    (stage.frame.lights[0].lights, stage.frame.lights[1].lights) = (sets[0], sets[1]);
    for (column, layers) in (0_u8..).zip(sets) {
        let (position, style) =
            (vec2(16.0 * f32::from(column), 0.0), Style { layers, ..Style::default() });
        stage.frame.draw(Sprite {
            surface,
            style,
            ..Sprite::solid(Color::WHITE, position, vec2(16.0, 64.0))
        });
    }
    for (column, layers) in (0_u8..).zip(sets) {
        check(&stage, vec2(16.0 * f32::from(column) + 8.0, 50.0), |at| {
            let meant = stage.frame.lights.iter().filter(|light| light.lights.meets(layers));
            let arrivals = meant.map(|light| arrival(light, at));
            arrivals.map(|(strength, way)| strength * (1.0 + TILT.dot(way.truncate()))).sum()
        });
    }
}

#[test]
fn a_faulty_surface_is_refused() {
    let mut stage = lit_stage();
    let surface = stage.assets.surfaces.insert(Surface { shininess: 0.0, ..Surface::default() });
    stage.frame.draw(Sprite { surface: Some(surface), ..Sprite::default() });
    assert!(stage.try_render().unwrap_err().to_string().contains("`shininess` is 0"));
    stage.assets.surfaces.remove(surface);
    assert!(stage.try_render().unwrap_err().to_string().contains("drawing 0: `surface`"));
}
