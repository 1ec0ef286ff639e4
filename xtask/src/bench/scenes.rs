//! The benchmark scenes. One description becomes both our scene file and the peers' JSON.

use std::{
    f64::consts::{PI, TAU},
    fmt::{self, Write},
};

use clap::ValueEnum;
use fastrand::Rng;
use serde::Serialize;

use super::world3d::World3d;
use crate::canvas::Canvas;

/// Lengths below are for a picture of this many pixels, and grow with the picture.
const NOMINAL_AREA: f64 = 1280.0 * 720.0;
const SPRITE_COUNT: usize = 50_000;
const SPRITE_SIDE: i32 = 16;
const SPARK_COUNT: usize = 30;
/// How many times smaller `crowd` is drawn than `sprites`.
const CROWD_SHRINK: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Kind {
    /// 8 lights and 32 boxes
    Room,
    /// 64 lights and 256 boxes
    Dungeon,
    /// The same on a floor with a normal map
    Cobbles,
    /// 512 lights and 1,024 boxes
    Siege,
    /// 50,000 moving, blended sprites
    Sprites,
    /// The same on a tiny target, which leaves the cost of each sprite
    Crowd,
    /// 30 bright sparks under bloom
    Bloom,
    /// 100 spheres and cubes under a shadowed sun
    Meshes,
    /// 8 transparent panes that cross
    Layers,
    /// 256 viewers under fog of war, among 256 boxes
    Viewers,
    /// The same with a shadowed light in place of each viewer
    Lanterns,
    /// Global illumination from 1 emitter, among 32 boxes
    Ember,
    /// The same from 1,000
    Embers,
}

/// The fields are those that the peer program reads.
#[derive(Serialize)]
pub struct Scene {
    size: [u32; 2],
    world: [f64; 2],
    floor: Option<f64>,
    /// The floor's normal map, which the peers are not given.
    #[serde(skip)]
    pub floor_normals: Option<&'static str>,
    ambient: f64,
    lights: Vec<Light>,
    blocks: Vec<Block>,
    sprites: Vec<Dot>,
    sparks: Vec<Spark>,
    pub sprite_image: &'static str,
    world3d: Option<World3d>,
    /// No peer has fog of war.
    #[serde(skip)]
    viewers: Vec<Viewer>,
    /// Whether the sparks light the floor, where otherwise they bloom.
    #[serde(skip)]
    has_gi: bool,
}

#[derive(Serialize)]
struct Light {
    orbit: Orbit,
    color: [f64; 3],
    intensity: f64,
    reach: f64,
    radius: f64,
}

#[derive(Serialize)]
struct Block {
    center: [f64; 2],
    size: [f64; 2],
}

#[derive(Serialize)]
struct Dot {
    orbit: Orbit,
    color: [f64; 3],
}

#[derive(Serialize)]
struct Spark {
    corner: [f64; 2],
    side: f64,
    color: [f64; 3],
    emissive: f64,
}

struct Viewer {
    orbit: Orbit,
    reach: f64,
}

#[derive(Serialize)]
struct Orbit {
    center: [f64; 2],
    radius: f64,
    period: f64,
    phase: f64,
}

impl Scene {
    pub fn generate(kind: Kind, size: [u32; 2], seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let blank = Self {
            size,
            world: size.map(f64::from),
            floor: None,
            floor_normals: None,
            ambient: 1.0,
            lights: Vec::new(),
            blocks: Vec::new(),
            sprites: Vec::new(),
            sparks: Vec::new(),
            sprite_image: "dot.png",
            world3d: None,
            viewers: Vec::new(),
            has_gi: false,
        };
        match kind {
            Kind::Room => blank.with_blocks(32, rng).with_lights(8, 300.0, rng),
            Kind::Dungeon => blank.with_blocks(256, rng).with_lights(64, 200.0, rng),
            Kind::Cobbles => Self {
                floor_normals: Some("cobbles.png"),
                ..Self::generate(Kind::Dungeon, size, seed)
            },
            Kind::Siege => blank.with_blocks(1024, rng).with_lights(512, 120.0, rng),
            Kind::Sprites => blank.with_sprites(rng),
            Kind::Crowd => {
                let size = size.map(|side| side.div_ceil(CROWD_SHRINK));
                let world = size.map(|side| f64::from(side * CROWD_SHRINK));
                Self { size, world, ..blank }.with_sprites(rng)
            }
            Kind::Bloom => blank.with_sparks(SPARK_COUNT, rng),
            Kind::Meshes => Self { world3d: Some(World3d::meshes(rng)), ambient: 0.0, ..blank },
            Kind::Layers => Self { world3d: Some(World3d::layers()), ..blank },
            Kind::Viewers => Self::generate(Kind::Lanterns, size, seed).with_viewers_for_lights(),
            Kind::Ember => blank.with_embers(1, rng),
            Kind::Embers => blank.with_embers(1000, rng),
            Kind::Lanterns => blank.with_blocks(256, rng).with_lights(256, 200.0, rng),
        }
    }

    /// What nominal lengths are multiplied by.
    fn scale(&self) -> f64 {
        (self.world[0] * self.world[1] / NOMINAL_AREA).sqrt()
    }

    /// Puts each box in a cell of its own on a grid, so that none touch.
    fn with_blocks(mut self, count: usize, rng: &mut Rng) -> Self {
        let [width, height] = self.world;
        let columns = ((count as f64 * width / height).sqrt().round() as usize).max(1);
        let rows = count.div_ceil(columns);
        let cell = [width / columns as f64, height / rows as f64];
        for index in rng.choose_multiple(0..columns * rows, count) {
            let place = [index % columns, index / columns];
            self.blocks.push(Block {
                size: cell.map(|side| side * between(0.2, 0.45, rng)),
                center: [0, 1]
                    .map(|axis| (place[axis] as f64 + between(0.35, 0.65, rng)) * cell[axis]),
            });
        }
        self
    }

    fn with_lights(mut self, count: usize, nominal_reach: f64, rng: &mut Rng) -> Self {
        let scale = self.scale();
        // Dimmed so that the picture does not burn out where many overlap.
        let overlap = count as f64 * PI * nominal_reach.powi(2) / NOMINAL_AREA;
        let intensity = (2.5 / overlap).min(1.0);
        while self.lights.len() < count {
            let orbit = Orbit::anywhere(self.world, 3.0 * scale, rng);
            if self.blocks.iter().all(|block| block.gap_to(orbit.center) >= 5.0 * scale) {
                let color = [(); 3].map(|()| between(0.3, 1.0, rng));
                let (reach, radius) = (nominal_reach * scale, 4.0 * scale);
                self.lights.push(Light { orbit, color, intensity, reach, radius });
            }
        }
        Self { floor: Some(1.0), ambient: 0.08, ..self }
    }

    fn with_viewers_for_lights(mut self) -> Self {
        let viewer = |Light { orbit, reach, .. }| Viewer { orbit, reach };
        Self { viewers: self.lights.drain(..).map(viewer).collect(), ambient: 1.0, ..self }
    }

    fn with_sparks(mut self, count: usize, rng: &mut Rng) -> Self {
        let side = 12.0 * self.scale();
        self.sparks.resize_with(count, || Spark {
            corner: self.world.map(|extent| extent * rng.f64()),
            side,
            color: [1.0, 0.0, 1.0],
            emissive: 15.0,
        });
        Self { floor: Some(0.0), ..self }
    }

    fn with_embers(self, count: usize, rng: &mut Rng) -> Self {
        let scene = self.with_blocks(32, rng).with_sparks(count, rng);
        Self { has_gi: true, floor: Some(1.0), ambient: 0.0, ..scene }
    }

    fn with_sprites(mut self, rng: &mut Rng) -> Self {
        self.sprites.resize_with(SPRITE_COUNT, || Dot {
            orbit: Orbit::anywhere(self.world, 3.0, rng),
            color: random_color(rng),
        });
        self
    }

    /// The scene as a rushlight scene file.
    pub fn to_toml(&self) -> Result<String, fmt::Error> {
        let Self { size, world, ambient, sprite_image, .. } = self;
        let mut file = format!("version = 1\nsize = {size:?}\n");
        writeln!(file, "ambient = {{ linear = {:?} }}", [ambient; 3])?;
        if let Some(world3d) = &self.world3d {
            write!(file, "{world3d}")?;
        }
        let (center, zoom) = (world.map(|side| side / 2.0), f64::from(size[0]) / world[0]);
        writeln!(file, "[camera]\ncenter = {center:?}\nzoom = {zoom:?}")?;
        if self.has_gi {
            writeln!(file, "[gi]\nbounces = 0")?;
        } else if !self.sparks.is_empty() {
            writeln!(file, "[bloom]")?;
        }
        if !self.viewers.is_empty() {
            writeln!(file, "[fog]")?;
        }
        if let Some(floor) = self.floor {
            writeln!(file, "[[sprite]]\nsize = {world:?}\nz = -1")?;
            writeln!(file, "color = {{ linear = {:?} }}", [floor; 3])?;
            if let Some(map) = self.floor_normals {
                writeln!(file, "normal_map = {map:?}")?;
            }
        }
        for Spark { corner, side, color, emissive } in &self.sparks {
            writeln!(file, "[[sprite]]\nsize = {:?}\nposition = {corner:?}", [side; 2])?;
            writeln!(file, "color = {{ linear = {color:?} }}\nemissive = {emissive:?}")?;
        }
        for Viewer { orbit, reach } in &self.viewers {
            writeln!(file, "[[viewer]]\nposition = {orbit}\nreach = {reach:?}")?;
        }
        for Dot { orbit, color } in &self.sprites {
            writeln!(file, "[[sprite]]\nimage = {sprite_image:?}\norigin = \"center\"")?;
            writeln!(file, "filter = \"linear\"\nposition = {orbit}")?;
            writeln!(file, "color = {{ linear = {color:.5?} }}")?;
        }
        for Light { orbit, color, intensity, reach, radius } in &self.lights {
            writeln!(file, "[[light]]\nposition = {orbit}\ncolor = {{ linear = {color:?} }}")?;
            writeln!(file, "intensity = {intensity:?}\nreach = {reach:?}\nradius = {radius:?}")?;
        }
        for Block { center: [x, y], size: [width, height] } in &self.blocks {
            let rect = [x - width / 2.0, y - height / 2.0, *width, *height];
            writeln!(file, "[[occluder]]\nrect = {rect:?}")?;
        }
        Ok(file)
    }
}

impl Block {
    /// How far outside the box a point is, along the axis where that is most.
    fn gap_to(&self, point: [f64; 2]) -> f64 {
        let gap = |axis: usize| (point[axis] - self.center[axis]).abs() - self.size[axis] / 2.0;
        gap(0).max(gap(1))
    }
}

impl Orbit {
    fn anywhere(world: [f64; 2], radius: f64, rng: &mut Rng) -> Self {
        // A twentieth of a radian in each frame.
        let period = TAU / 0.05 / 60.0;
        Self { center: world.map(|side| side * rng.f64()), radius, period, phase: rng.f64() }
    }
}

impl fmt::Display for Orbit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { center, radius, period, phase } = self;
        write!(
            f,
            "{{ base = {center:?}, orbit = {radius:?}, period = {period}, phase = {phase:?} }}"
        )
    }
}

/// What every sprite shows: a white dot that fades towards its rim.
pub fn sprite_image() -> Canvas {
    let radius = f64::from(SPRITE_SIDE) / 2.0;
    Canvas::from_fn(SPRITE_SIDE, SPRITE_SIDE, |x, y| {
        let distance = (f64::from(x) + 0.5 - radius).hypot(f64::from(y) + 0.5 - radius);
        [255, 255, 255, (255.0 * (1.0 - distance / radius).max(0.0).sqrt()) as u8]
    })
}

/// A normal map of round stones, one texel to a pixel.
pub fn cobbles([width, height]: [u32; 2]) -> Canvas {
    let tilt = |at: i32| (at % SPRITE_SIDE * 2 + 1 - SPRITE_SIDE) * 80 / SPRITE_SIDE;
    Canvas::from_fn(width as i32, height as i32, |x, y| {
        [(128 + tilt(x)) as u8, (128 - tilt(y)) as u8, 230, 255]
    })
}

/// Linear, and roughly even in sRGB.
pub fn random_color(rng: &mut Rng) -> [f64; 3] {
    [(); 3].map(|()| rng.f64().powf(2.2))
}

fn between(low: f64, high: f64, rng: &mut Rng) -> f64 {
    low + (high - low) * rng.f64()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_light_ever_enters_a_box_at_any_size() {
        for size in [[1280, 720], [64, 64], [3840, 2160], [4000, 64]] {
            let scene = Scene::generate(Kind::Siege, size, 7);
            assert_eq!((scene.lights.len(), scene.blocks.len()), (512, 1024));
            for Light { orbit, .. } in &scene.lights {
                assert!(scene.blocks.iter().all(|block| block.gap_to(orbit.center) > orbit.radius));
            }
        }
    }

    #[test]
    fn each_viewer_stands_where_a_lantern_does_and_reaches_as_far() {
        let [fog, lit] = [Kind::Viewers, Kind::Lanterns].map(|k| Scene::generate(k, [640, 360], 3));
        assert_eq!((fog.viewers.len(), fog.lights.len(), lit.lights.len()), (256, 0, 256));
        for (viewer, light) in fog.viewers.iter().zip(&lit.lights) {
            assert_eq!(viewer.orbit.to_string(), light.orbit.to_string());
            assert_eq!(viewer.reach, light.reach);
        }
    }

    #[test]
    fn the_seed_alone_decides_a_scene() {
        let file = |seed| Scene::generate(Kind::Room, [1280, 720], seed).to_toml().unwrap();
        assert_eq!(file(1), file(1));
        assert_ne!(file(1), file(2));
    }
}
