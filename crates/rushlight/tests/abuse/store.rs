//! Assets that come, change and go, while their handles are kept.

use rushlight::{glam::Affine2, *};

use crate::dice::Dice;

#[derive(Default)]
pub struct Store {
    pub assets: Assets,
    pub images: Vec<ImageId>,
    pub surfaces: Vec<SurfaceId>,
    pub footprints: Vec<FootprintId>,
    pub layers: Vec<TileLayerId>,
    pub walls: Vec<WallsId>,
    pub memories: Vec<FogMemoryId>,
    pub meshes: Vec<MeshId>,
    pieces: Vec<WallId>,
}

/// One of the handles, which may be stale, or else a handle to nothing.
pub fn any<T: Copy + Default>(handles: &[T], dice: &mut Dice) -> T {
    dice.random.choice(handles).copied().unwrap_or_default()
}

/// A handle to remove, which is sometimes kept for later use.
fn doomed<T: Copy + Default>(handles: &mut Vec<T>, dice: &mut Dice) -> T {
    match handles.len() {
        ..3 => T::default(),
        _ if dice.chance(0.1) => handles[0],
        _ => handles.remove(0),
    }
}

impl Store {
    pub fn new(dice: &mut Dice) -> Self {
        let mut store = Self::default();
        (0..14).for_each(|kind| _ = store.add(kind / 2, dice));
        let footprints =
            (0..3).flat_map(|_| Footprint::polygon(&dice.points(3), dice.positive(16.0)));
        store.footprints = footprints.map(|it| store.assets.footprints.insert(it)).collect();
        store
    }

    pub fn change(&mut self, dice: &mut Dice) {
        let Self { assets, .. } = self;
        match dice.random.u8(..14) {
            0 => drop(assets.tile_layers.remove(doomed(&mut self.layers, dice))),
            1 => drop(assets.walls.remove(doomed(&mut self.walls, dice))),
            2 => drop(assets.meshes.remove(doomed(&mut self.meshes, dice))),
            3 if dice.chance(0.3) => drop(assets.images.remove(doomed(&mut self.images, dice))),
            4 => {
                if let Some(image) = assets.images.get_mut(any(&self.images, dice)) {
                    *image = Image::new(1, 1, vec![255; 4]).unwrap();
                }
            }
            5..8 => drop(self.edit(dice)),
            _ => drop(self.add(dice.random.u8(..7), dice)),
        }
    }

    fn add(&mut self, kind: u8, dice: &mut Dice) -> Result<(), InputError> {
        let Self { assets, images, .. } = self;
        match kind {
            0 => {
                let [width, height] =
                    dice.pick([[1, 1], [8, 8], [13, 5], [1, 40], [2100, 2], [0, 3]]);
                let alphas = dice.pick([[255; 3], [0; 3], [0, 255, 255], [0, 90, 255]]);
                let texel = |at| [dice.random.u8(..), 128, 255, alphas[at as usize / 3 % 3]];
                let image =
                    Image::new(width, height, (0..width * height).flat_map(texel).collect())?;
                let relief = Relief { outline: dice.amount(4.0), brightness: dice.signed(2.0) };
                let normals = relief.normal_map(&image, &[image.whole()]);
                images.extend(
                    [Ok(image), normals].into_iter().flatten().map(|it| assets.images.insert(it)),
                );
            }
            1 => self.surfaces.push(assets.surfaces.insert(Surface {
                normal_map: dice.maybe(0.7, |dice| any(images, dice)),
                normal_strength: dice.signed(2.0),
                specular_map: dice.maybe(0.4, |dice| any(images, dice)),
                specular_strength: dice.amount(2.0),
                shininess: dice.positive(30.0),
                emissive_map: dice.maybe(0.3, |dice| any(images, dice)),
                emissive_strength: dice.amount(2.0),
            })),
            2 => {
                let kinds = dice.list(2..4, |dice| TileKind {
                    surface: dice.maybe(0.2, |dice| any(&self.surfaces, dice)),
                    size: dice.size(16.0),
                    offset: dice.scale(),
                    animation: dice
                        .list(0..3, |it| TileFrame { kind: 1, seconds: it.amount(1.0).into() }),
                    ..TileKind::new(any(images, dice), TexelRect::new(0, 0, 1, 1))
                });
                let layer = TileLayer::new(grid(dice), assets.tilesets.insert(Tileset { kinds }))?;
                self.layers.push(assets.tile_layers.insert(layer));
            }
            3 => self.walls.push(assets.walls.insert(Walls::new(dice.positive(8.0))?)),
            4 => {
                self.memories.push(assets.fog_memories.insert(FogMemory::new(dice.positive(4.0))?));
            }
            5 => {
                let vertices = dice.list(3..6, |dice| Vertex {
                    position: dice.point3(),
                    normal: dice.point3(),
                    uv: [dice.scale(); 2],
                    color: dice.color(),
                });
                let triangles = dice.list(0..4, |dice| [(); 3].map(|()| dice.random.u32(..3)));
                self.meshes.push(assets.meshes.insert(Mesh::new(vertices, triangles)?));
            }
            _ => self.meshes.push(assets.meshes.insert(dice.pick([Mesh::cube, Mesh::plane])())),
        }
        (0..3).try_for_each(|_| self.edit(dice))
    }

    fn edit(&mut self, dice: &mut Dice) -> Result<(), InputError> {
        let Self { assets, .. } = self;
        let cell = |dice: &mut Dice| vec2(dice.signed(6.0), dice.signed(6.0)).as_ivec2();
        if let Some(layer) = assets.tile_layers.get_mut(any(&self.layers, dice)) {
            let (transpose, sixth_turns) = (dice.chance(0.2), dice.pick([0, 0, 1, 255]));
            let tile = Tile { transpose, sixth_turns, ..Tile::new(dice.random.u32(..2)) };
            layer.set(cell(dice), dice.chance(0.9).then_some(tile));
        }
        if let Some(walls) = assets.walls.get_mut(any(&self.walls, dice)) {
            let square = Grid::orthogonal(Vec2::splat(walls.tile())).cell_outline(cell(dice));
            match (dice.random.u8(..6), assets.images.get(any(&self.images, dice))) {
                (0, _) => _ = walls.remove(any(&self.pieces, dice)),
                (1, _) => self.pieces.push(walls.insert(&dice.points(3))?),
                (2, Some(image)) => {
                    let place =
                        Affine2::from_scale_angle_translation(dice.scale(), 1.0, dice.point());
                    walls.insert_traced(&image.silhouette(TexelRect::new(0, 0, 9, 9)), place)?;
                }
                _ => self.pieces.push(walls.insert(&square)?),
            }
        }
        if let Some(memory) = assets.fog_memories.get_mut(any(&self.memories, dice)) {
            let area = dice.rect();
            match dice.random.u8(..8) {
                0 if is_quick(memory, area) => memory.reveal(area)?,
                1 => memory.reset(area),
                2 => drop(memory.minimap(area, uvec2(dice.random.u32(..4), 3))?),
                3 => assert_eq!(FogMemory::from_bytes(&memory.to_bytes()).unwrap(), *memory),
                _ => {}
            }
        }
        Ok(())
    }
}

/// Whether the work is small, or refused. What lies between is allowed, and takes seconds.
pub fn is_quick(memory: &FogMemory, area: Rect) -> bool {
    !(1e6..=FogMemory::MAX_CELLS as f64).contains(&memory.cells_under(area))
}

fn grid(dice: &mut Dice) -> Grid {
    let (stagger, shifted) =
        (dice.pick([Axis::X, Axis::Y]), dice.pick([Parity::Even, Parity::Odd]));
    let layouts = [
        Layout::Orthogonal { leftward: dice.chance(0.3), upward: dice.chance(0.3) },
        Layout::Oblique { skew: dice.scale() },
        Layout::Isometric,
        Layout::Hexagonal { stagger, shifted, side: dice.signed(8.0) },
    ];
    Grid { cell_size: vec2(dice.positive(8.0), dice.positive(8.0)), layout: dice.pick(layouts) }
}
