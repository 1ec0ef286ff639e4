//! Memory settles while things come and go. This is a program of its own, so that no other
//! test's memory is counted.
//!
//! `RUSHLIGHT_SOAK` multiplies the frames.
#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::collections::VecDeque;

use fastrand::Rng;
use rushlight::*;

const SIZE: UVec2 = uvec2(96, 64);
/// The same frames come round after this many. Once each has been drawn, none needs a new shader,
/// which takes a software driver several megabytes.
const LAP: u32 = 500;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

fn resident_kib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.trim().trim_end_matches(" kB").parse().unwrap()
}

/// What the program and its driver have allocated and not freed. What is resident also moves with
/// the allocator's spare room, which depends on how the driver's threads happen to run.
#[expect(unsafe_code, reason = "only the C allocator knows what the driver holds")]
fn allocated_kib() -> u64 {
    // SAFETY: it takes no arguments, and locks each arena while it reads its counts.
    let counts = unsafe { libc::mallinfo2() };
    (counts.uordblks + counts.hblkhd) as u64 / 1024
}

/// One of each kind of asset, which live for a few frames.
struct Batch {
    sprite: Sprite,
    tiles: TileLayerId,
    walls: WallsId,
    /// In the walls that last.
    door: WallId,
}

impl Batch {
    fn new(assets: &mut Assets, level: WallsId, random: &mut Rng) -> Self {
        let (side, hole) = (random.u32(16..128), random.u32(2..9));
        let texel = |at| [200, 200, 200, if at % side % 32 < hole { 0 } else { 255 }];
        let image = Image::new(side, side, (0..side * side).flat_map(texel).collect()).unwrap();
        let image = assets.images.insert(image);
        let surface = Some(assets.surfaces.insert(Surface::with_normals(image)));
        let place = vec2(random.f32(), random.f32()) * SIZE.as_vec2();
        let sprite = Sprite { surface, size: Some(Vec2::splat(9.0)), ..Sprite::new(image, place) };
        let kinds = vec![TileKind::new(image, TexelRect::new(0, 0, 8, 8))];
        let grid = Grid::orthogonal(Vec2::splat(8.0));
        let mut tiles = TileLayer::new(grid, assets.tilesets.insert(Tileset { kinds })).unwrap();
        let mut cell = || ivec2(random.i32(0..12), random.i32(0..8));
        (0..9).for_each(|_| tiles.set(cell(), Some(Tile::new(0))));
        let mut walls = Walls::new(8.0).unwrap();
        walls.insert(&grid.cell_outline(cell())).unwrap();
        let door = assets.walls[level].insert(&grid.cell_outline(cell())).unwrap();
        Self {
            sprite,
            tiles: assets.tile_layers.insert(tiles),
            walls: assets.walls.insert(walls),
            door,
        }
    }

    fn draw(&self, assets: &Assets, frame: &mut Frame) {
        frame.draw(PlacedTiles::new(self.tiles));
        frame.draw(self.sprite);
        frame.walls.push(PlacedWalls::new(self.walls));
        frame.occluders.push(Occluder::of_sprite(&self.sprite, assets).unwrap());
        frame.lights.push(Light {
            position: self.sprite.position - 5.0,
            radius: 3.0,
            ..<_>::default()
        });
    }

    fn remove(self, assets: &mut Assets, level: WallsId) {
        assets.images.remove(self.sprite.image.unwrap());
        assets.surfaces.remove(self.sprite.surface.unwrap());
        assets.tilesets.remove(assets.tile_layers.remove(self.tiles).unwrap().tileset());
        assets.walls.remove(self.walls);
        assets.walls[level].remove(self.door);
    }
}

#[test]
fn memory_is_flat_while_things_come_and_go() {
    let frames = 2000 * std::env::var("RUSHLIGHT_SOAK").map_or(1, |it| it.parse::<u32>().unwrap());
    let (mut assets, mut frame) = (Assets::default(), Frame::default());
    let level = assets.walls.insert(Walls::new(8.0).unwrap());
    let memory = Some(assets.fog_memories.insert(FogMemory::default()));
    frame.fog = Some(Fog { memory, ..Fog::default() });
    let headless = Headless::new().unwrap();
    let (device, queue) = headless.device();
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE.x, height: SIZE.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    let target = target.create_view(&<_>::default());
    let mut renderer = Renderer::new(device, queue);
    let mut views = [(); 2].map(|()| View::new(SIZE, FORMAT));
    let (mut batches, random, mut settled) = (VecDeque::new(), &mut Rng::with_seed(1), 0);
    for step in 1..=frames {
        if step % LAP == 1 {
            *random = Rng::with_seed(1);
        }
        batches.push_back(Batch::new(&mut assets, level, random));
        while batches.len() > random.usize(1..6) {
            batches.pop_front().unwrap().remove(&mut assets, level);
        }
        frame.clear();
        frame.walls.push(PlacedWalls::new(level));
        batches.iter().for_each(|batch| batch.draw(&assets, &mut frame));
        let position = batches[0].sprite.position;
        frame.viewers.push(Viewer { position, reach: 40.0, ..Viewer::default() });
        assets.remember(&frame).unwrap();

        // The first view lasts, and the second is replaced by one of another size.
        if step % 20 == 0 {
            views[1] = View::new(uvec2(random.u32(48..=SIZE.x), random.u32(32..=SIZE.y)), FORMAT);
        }
        let view = &mut views[step as usize % 2];
        let mut encoder = device.create_command_encoder(&<_>::default());
        renderer.prepare(view, &assets, &frame).unwrap();
        renderer.render(view, &mut encoder, &target).unwrap();
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        if step == 2 * LAP {
            settled = allocated_kib();
        }
        if step == 1000 || step % 10_000 == 0 {
            println!(
                "{step} frames: {} KiB allocated, {} resident",
                allocated_kib(),
                resident_kib()
            );
        }
    }
    let growth = allocated_kib().saturating_sub(settled);
    assert!(growth < 1024, "memory grew by {growth} KiB from {settled} KiB");
}
