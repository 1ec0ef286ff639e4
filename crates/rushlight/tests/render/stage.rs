//! A scene under test, and the one device that all tests share.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rushlight::*;

/// The step from 1 to the next lower half float. A device may round toward zero when it writes
/// one, so that what falls short of 1 by any amount loses this much.
pub const HALF_FLOAT_STEP: f32 = 1.0 / 2048.0;

pub fn gpu() -> MutexGuard<'static, Headless> {
    static GPU: LazyLock<Mutex<Headless>> =
        LazyLock::new(|| Mutex::new(Headless::new().expect("the tests need an adapter")));
    GPU.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Stage {
    pub assets: Assets,
    pub frame: Frame,
    pub camera: Camera,
    pub size: UVec2,
    /// The pieces of the frame's walls in the world, for the ray caster.
    pub wall_pieces: Vec<Vec<Vec2>>,
}

impl Stage {
    /// Nothing, under white ambient light.
    pub fn empty(width: u32, height: u32) -> Self {
        let size = uvec2(width, height);
        let (assets, frame, wall_pieces) = Default::default();
        Self { assets, frame, camera: Camera::covering(size), size, wall_pieces }
    }

    /// A white floor in the dark, so that the picture shows the light itself.
    pub fn dark(width: u32, height: u32) -> Self {
        let mut stage = Self::empty(width, height);
        stage.frame.ambient = Color::BLACK;
        stage.frame.draw(Sprite::solid(Color::WHITE, Vec2::splat(-1e4), Vec2::splat(2e4)));
        stage
    }

    /// Moves the camera and the floor of a dark stage.
    pub fn look_at(&mut self, center: Vec2) {
        self.camera.center = center;
        self.frame.drawings[0] = Sprite::solid(Color::WHITE, center - 1e4, Vec2::splat(2e4)).into();
    }

    pub fn light(&mut self, position: Vec2, reach: f32, radius: f32) -> &mut Light {
        self.frame.lights.push_mut(Light { position, reach, radius, ..Light::default() })
    }

    pub fn image(
        &mut self,
        width: u32,
        height: u32,
        texel: impl Fn(u32, u32) -> [u8; 4],
    ) -> ImageId {
        let bytes = (0..width * height).flat_map(|index| texel(index % width, index / width));
        self.assets.images.insert(Image::new(width, height, bytes.collect()).unwrap())
    }

    /// An empty layer with a tileset of its own, which is drawn next.
    pub fn tiles(&mut self, grid: Grid, kinds: Vec<TileKind>) -> TileLayerId {
        let tileset = self.assets.tilesets.insert(Tileset { kinds });
        let layer = self.assets.tile_layers.insert(TileLayer::new(grid, tileset).unwrap());
        self.frame.draw(PlacedTiles::new(layer));
        layer
    }

    /// Walls of separate cells, one for each `#`.
    pub fn walls(&mut self, grid: Grid, position: Vec2, rows: &[impl AsRef<str>]) -> WallsId {
        let mut walls = Walls::new(grid.cell_size.x).unwrap();
        for (y, row) in (0..).zip(rows) {
            for (x, _) in (0..).zip(row.as_ref().chars()).filter(|&(_, cell)| cell == '#') {
                let outline = grid.cell_outline(ivec2(x, y));
                walls.insert(&outline).unwrap();
                self.wall_pieces.push(outline.iter().map(|&corner| corner + position).collect());
            }
        }
        let id = self.assets.walls.insert(walls);
        self.frame.walls.push(PlacedWalls { position, ..PlacedWalls::new(id) });
        id
    }

    pub fn try_render(&self) -> Result<Picture<u8>, Error> {
        gpu().render(&self.assets, &self.frame, &self.camera, self.size)
    }

    pub fn render(&self) -> Picture<u8> {
        self.try_render().unwrap()
    }

    pub fn render_linear(&self) -> Picture<f32> {
        gpu().render_linear(&self.assets, &self.frame, &self.camera, self.size).unwrap()
    }

    pub fn stats(&self) -> Stats {
        self.stats_on(&mut gpu())
    }

    /// For frames that must follow one another, with no other test's between them.
    pub fn render_on(&self, gpu: &mut Headless) -> Picture<u8> {
        gpu.render(&self.assets, &self.frame, &self.camera, self.size).unwrap()
    }

    pub fn stats_on(&self, gpu: &mut Headless) -> Stats {
        gpu.time_frame(&self.assets, &self.frame, &self.camera, self.size).unwrap().stats
    }
}

/// Every pixel's column and row.
pub fn pixels(size: UVec2) -> impl Iterator<Item = (u32, u32)> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| (x, y)))
}

pub fn difference(a: [u8; 4], b: [u8; 4]) -> u8 {
    a.into_iter().zip(b).map(|(a, b)| a.abs_diff(b)).fold(0, u8::max)
}

pub fn greatest_difference(a: &Picture<u8>, b: &Picture<u8>) -> u8 {
    assert_eq!(a.size, b.size);
    a.pixels.iter().zip(&b.pixels).map(|(&a, &b)| difference(a, b)).fold(0, u8::max)
}

#[track_caller]
pub fn assert_near(found: [u8; 4], expected: [u8; 4], tolerance: u8) {
    assert!(difference(found, expected) <= tolerance, "found {found:?}, expected {expected:?}");
}

/// The unrounded byte that shows this much linear light.
pub fn byte(light: f32) -> f32 {
    srgb_from_linear(light.min(1.0)) * 255.0
}

pub fn grey(light: f32) -> [u8; 4] {
    let byte = byte(light).round() as u8;
    [byte, byte, byte, 255]
}

/// Writes a picture where a failed test can point to it.
pub fn save(name: &str, picture: &Picture<u8>) -> String {
    let path = format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR"));
    let file = std::fs::File::create(&path).unwrap();
    let mut encoder = png::Encoder::new(file, picture.size.x, picture.size.y);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(picture.pixels.as_flattened()).unwrap();
    path
}
