//! Light depends on the level alone: not on where it lies, how it is cut up, or which way it faces.

use fastrand::Rng;
use rushlight::*;

use crate::{exact::*, stage::*};

const TILE: f32 = 10.0;

/// Walls, shapes and lights, with the middle of the view as the origin.
#[derive(Clone)]
struct Level {
    pieces: Vec<Vec<Vec2>>,
    boxes: Vec<Rect>,
    lights: Vec<Light>,
    viewers: Vec<Viewer>,
    blocking: Blocking,
    zoom: f32,
}

impl Level {
    /// Every fourth has isometric cells, and some have low walls, glass walls or fog.
    fn random(seed: u64, has_torches: bool) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let mut grid = Grid::orthogonal(Vec2::splat(TILE));
        if seed % 4 == 3 {
            grid = Grid { cell_size: vec2(2.0 * TILE, TILE), layout: Layout::Isometric };
        }
        let mut cells = std::collections::BTreeSet::new();
        for _ in 0..18 {
            let (start, way) =
                (ivec2(rng.i32(-10..8), rng.i32(-8..6)), IVec2::AXES[rng.usize(..2)]);
            cells.extend((0..rng.i32(1..9)).map(|step| (start + way * step).to_array()));
        }
        let pieces: Vec<_> = cells.iter().map(|&cell| grid.cell_outline(cell.into())).collect();
        let mut walls = Walls::new(TILE).unwrap();
        pieces.iter().for_each(|piece| _ = walls.insert(piece).unwrap());
        // These stay exact wherever the level is moved.
        let place = |rng: &mut Rng| ((somewhere(rng) - SIZE / 2.0) * 256.0).round() / 256.0;
        let open = |rng: &mut Rng| loop {
            let point = place(rng);
            if walls.footing(point.as_dvec2()) == Footing::Open {
                break point;
            }
        };
        let boxes = (0..4).map(|_| Rect::from(place(rng)).grown(rng.u8(2..5).into())).collect();
        let mut places: Vec<_> = (0..4).map(|_| open(rng)).collect();
        if has_torches {
            let middle = |piece: &Vec<Vec2>| Rect::around(piece.iter().copied()).center();
            places.extend((0..6).map(|_| middle(&pieces[rng.usize(..pieces.len())])));
        }
        let light = |position| {
            let (reach, radius) = (between(rng, 50.0, 110.0), between(rng, 1.0, 4.0));
            Light { position, reach, radius, intensity: 0.6, ..Light::default() }
        };
        let lights = places.into_iter().map(light).collect();
        let viewer = |_| Viewer { position: open(rng), reach: 120.0, ..Viewer::default() };
        let viewers = (0..if seed % 5 == 4 { 3 } else { 0 }).map(viewer).collect();
        let blocking = match seed % 6 {
            1 => Blocking { height: Some(8.0), ..Blocking::default() },
            2 => Blocking { tint: Color::linear(0.8, 0.4, 0.1), ..Blocking::default() },
            _ => Blocking::default(),
        };
        Self { pieces, boxes, lights, viewers, blocking, zoom: [1.0, 2.0, 0.5][seed as usize % 3] }
    }

    fn mirrored(&self, by: Vec2) -> Self {
        let mut level = self.clone();
        level.pieces.iter_mut().flatten().for_each(|corner| *corner *= by);
        level.boxes.iter_mut().for_each(|it| *it = Rect::around([it.min * by, it.max * by]));
        level.lights.iter_mut().for_each(|light| light.position *= by);
        level.viewers.iter_mut().for_each(|viewer| viewer.position *= by);
        level
    }

    /// The level at `center`. Each map has an origin, and takes the pieces that `maps_of` gives it.
    fn picture(
        &self,
        center: Vec2,
        origins: &[Vec2],
        maps_of: impl Fn(Vec2) -> Vec<usize>,
    ) -> Picture<u8> {
        let mut stage = Stage::dark(SIZE.x as u32, SIZE.y as u32);
        stage.look_at(center);
        stage.camera.zoom = self.zoom;
        for (map, &position) in origins.iter().enumerate() {
            let mut walls = Walls::new(TILE).unwrap();
            for piece in self.pieces.iter().filter(|piece| maps_of(piece[0]).contains(&map)) {
                let corners: Vec<_> = piece.iter().map(|&at| at + (center - position)).collect();
                walls.insert(&corners).unwrap();
            }
            let walls = PlacedWalls::new(stage.assets.walls.insert(walls));
            stage.frame.walls.push(PlacedWalls { position, blocking: self.blocking, ..walls });
        }
        let frame = &mut stage.frame;
        frame.occluders.extend(self.boxes.iter().map(|it| Occluder::Rect(it.moved(center))));
        (frame.lights, frame.viewers) = (self.lights.clone(), self.viewers.clone());
        frame.lights.iter_mut().for_each(|light| light.position += center);
        frame.viewers.iter_mut().for_each(|viewer| viewer.position += center);
        frame.fog = (!self.viewers.is_empty()).then(Fog::default);
        stage.render()
    }

    /// In the middle of a chunk, where nothing is cut.
    fn whole(&self) -> Picture<u8> {
        self.picture(Vec2::splat(128.0), &[Vec2::ZERO], |_| vec![0])
    }
}

#[track_caller]
fn assert_alike(name: &str, found: &Picture<u8>, expected: &Picture<u8>) {
    assert!(expected.pixels.iter().any(|pixel| pixel[0] > 64), "{name} is dark");
    let off = pixels(found.size).find(|&(x, y)| difference(found.at(x, y), expected.at(x, y)) > 2);
    let expected_name = format!("{name}-expected");
    assert_eq!(off, None, "compare {} with {}", save(name, found), save(&expected_name, expected));
}

#[test]
fn moving_a_level_changes_nothing() {
    for seed in 0..32 {
        let (level, rng) = (Level::random(seed, true), &mut Rng::with_seed(!seed));
        let whole = level.whole();
        let anywhere = somewhere(rng).round() * 97.0 + rng.u8(..) as f32 / 32.0;
        // Chunks are 256 units wide here, so the first three put their borders across the view. The
        // first also puts corners right beside them.
        for center in
            [Vec2::splat(-2730.0 / 1024.0), vec2(259.0, -13.0), vec2(-486.25, 1025.5), anywhere]
        {
            let moved = level.picture(center, &[Vec2::ZERO], |_| vec![0]);
            assert_alike(&format!("moved-{seed}-{}", center.x as i32), &moved, &whole);
        }
    }
}

#[test]
fn splitting_a_level_into_maps_changes_nothing() {
    for seed in 0..32 {
        let (level, rng) = (Level::random(seed, true), &mut Rng::with_seed(!seed));
        let (whole, border) = (level.whole(), somewhere(rng) / 2.0 - SIZE / 4.0);
        let origins = [0; 4].map(|_| (somewhere(rng) * 8.0).round() / 4.0);
        let quarter = |at: Vec2| usize::from(at.x > border.x) + 2 * usize::from(at.y > border.y);
        let abutting = level.picture(Vec2::splat(250.0), &origins, |at| vec![quarter(at)]);
        assert_alike(&format!("split-{seed}"), &abutting, &whole);
        let shared = |at: Vec2| vec![quarter(at - TILE), quarter(at + TILE)];
        assert_alike(
            &format!("shared-{seed}"),
            &level.picture(border.round(), &origins, shared),
            &whole,
        );
    }
}

#[test]
fn mirroring_a_level_mirrors_its_picture() {
    for seed in 0..32 {
        let level = Level::random(seed, false);
        let whole = level.whole();
        for by in [vec2(-1.0, 1.0), vec2(1.0, -1.0)] {
            let mut picture = level.mirrored(by).whole();
            picture.pixels.chunks_mut(SIZE.x as usize).for_each(<[_]>::reverse);
            if by.y < 0.0 {
                picture.pixels.reverse();
            }
            assert_alike(&format!("mirrored-{seed}"), &picture, &whole);
        }
    }
}

#[test]
fn a_torch_that_wavers_in_any_wall_tile_keeps_its_side() {
    let hexagons = Layout::Hexagonal { stagger: Axis::Y, shifted: Parity::Odd, side: 8.0 };
    let square = Grid::orthogonal(Vec2::splat(16.0));
    let diamonds = Grid { cell_size: vec2(32.0, 16.0), layout: Layout::Isometric };
    for (seed, grid) in (0..).zip([square, diamonds, Grid { layout: hexagons, ..square }]) {
        let (rng, mut walls) = (&mut Rng::with_seed(seed), Walls::new(16.0).unwrap());
        let cells = pixels(uvec2(24, 24)).map(|(x, y)| uvec2(x, y).as_ivec2() - 12);
        let cells: Vec<_> = cells.filter(|_| rng.u32(0..3) > 0).collect();
        cells.iter().for_each(|&cell| _ = walls.insert(&grid.cell_outline(cell)).unwrap());
        for cell in cells {
            let acts_from = |waver: Vec2| {
                let point = grid.cell_bounds(cell).center() + waver;
                let Footing::Moved(step) = walls.footing(point.as_dvec2()) else { return None };
                Some(point + step)
            };
            // One that is about a tile deep is buried on and off by that rule alone.
            let is_shallow = |at: &Vec2| at.distance(grid.cell_bounds(cell).center()) < 15.0;
            let Some(steady) = acts_from(Vec2::ZERO).filter(is_shallow) else { continue };
            for turn in 0..16 {
                let moved = acts_from(Vec2::from_angle(turn as f32 * 0.4) * 0.999);
                assert!(
                    moved.is_some_and(|it| it.distance(steady) < 1.1),
                    "{seed}, {cell}, {turn}"
                );
            }
        }
    }
}

/// The greatest step in the picture's mean byte, as a light glides a quarter of a pixel at a time.
fn greatest_jump(
    stage: &mut Stage,
    from: Vec2,
    way: Vec2,
    steps: u32,
    is_clear: impl Fn(Vec2) -> bool,
) -> f32 {
    let mean = |step: u32| {
        let position = from + way * step as f32 / 4.0;
        stage.frame.lights[0].position = position;
        let is_open = is_clear(position) && !stage.frame.is_in_wall(position, &stage.assets);
        let picture = is_open.then(|| stage.render())?;
        Some(
            picture.pixels.iter().map(|it| f32::from(it[0])).sum::<f32>()
                / picture.pixels.len() as f32,
        )
    };
    let means: Vec<_> = (0..steps).map(mean).collect();
    assert!(means.iter().flatten().any(|&mean| mean > 30.0), "it is dark");
    means.array_windows().filter_map(|&[a, b]| Some((a? - b?).abs())).fold(0.0, f32::max)
}

#[test]
fn a_light_that_glides_through_the_open_never_makes_the_picture_jump() {
    for seed in 0..6 {
        let (level, rng) = (Level::random(seed * 6, false), &mut Rng::with_seed(!seed));
        let mut stage = random_stage(seed, Vec2::ZERO, &[0.0]);
        let mut walls = Walls::new(TILE).unwrap();
        level.pieces.iter().step_by(2).for_each(|piece| _ = walls.insert(piece).unwrap());
        let walls = PlacedWalls::new(stage.assets.walls.insert(walls));
        stage.frame.walls.push(PlacedWalls { position: SIZE / 2.0, ..walls });
        stage.frame.lights =
            vec![Light { reach: 150.0, radius: 2.0 + 2.0 * seed as f32, ..Light::default() }];
        // Right beside a corner, even a true shadow swings round in a step.
        let outlines = stage.frame.outlines(&stage.assets).unwrap();
        let corners =
            outlines.iter().flat_map(|it| it.points.iter().zip(it.points.iter().cycle().skip(1)));
        let edges: Vec<_> = corners.map(|(a, b)| (a.as_dvec2(), b.as_dvec2())).collect();
        let is_clear = |at: Vec2| {
            let nearest = |&(a, b)| crate::ray_caster::nearest_on_path(at.as_dvec2(), a, b);
            edges.iter().map(nearest).all(|it| it.distance(at.as_dvec2()) > 3.0)
        };
        let way = Vec2::from_angle(between(rng, 0.0, 7.0));
        let jump = greatest_jump(&mut stage, SIZE / 2.0 - way * 30.0, way, 240, is_clear);
        assert!(jump < 4.0, "{jump} with seed {seed}");
    }
}

#[test]
fn a_light_glides_over_anything_smaller_than_its_disc() {
    let (at, rng) = (SIZE / 2.0, &mut Rng::with_seed(1));
    let pebble = Occluder::Circle { center: at, radius: 1.5 };
    let shapes = [
        pebble.clone().with(Blocking { shades_itself: true, ..Blocking::default() }),
        pebble,
        Occluder::rect(at.x - 4.0, at.y - 3.0, 8.0, 7.0),
        Occluder::Polygon(star(rng, at, 9, [2.0, 7.0])),
        Occluder::Line(vec![at - 4.0, at + vec2(3.0, -1.0), at + 5.0]),
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        let mut stage = Stage::dark(SIZE.x as u32, SIZE.y as u32);
        stage.light(at, 150.0, 12.0);
        let bare = stage.render();
        stage.frame.occluders.push(shape);
        assert!(greatest_difference(&stage.render(), &bare) <= 1, "shape {index}");
        let jump = greatest_jump(&mut stage, at - vec2(22.0, 0.3), Vec2::X, 100, |_| true);
        assert!(jump < 2.0, "{jump} over shape {index}");
    }
}

#[test]
fn a_wall_of_small_boxes_keeps_a_wide_light_in() {
    let mut stage = Stage::dark(64, 64);
    stage.light(vec2(29.0, 32.0), 100.0, 12.0);
    let brick = |row: i8| Occluder::rect(30.0, f32::from(row) * 4.0, 4.0, 4.0);
    stage.frame.occluders.extend((-30..50).map(brick));
    let picture = stage.render();
    assert!(picture.at(20, 32)[0] > 200);
    assert!(pixels(uvec2(30, 64)).all(|(x, y)| picture.at(x + 34, y) == grey(0.0)));
}
