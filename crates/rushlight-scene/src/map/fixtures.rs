//! What a map adds besides pictures: walls, thin walls, cards and lights. Each can be taken away.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use rushlight_core::{
    Assets, InputError, Layers, Light, MAX_COORDINATE, Occluder, Rect, Silhouette, Sprite,
    TileKind, Tileset, WallId, Walls, WallsId,
};
use slotmap::{DefaultKey, DenseSlotMap};
use smallvec::SmallVec;

use super::{
    cards::{CardPicture, Cards, MapCard},
    catalog::Known,
    lights::MapLight,
    pose::Pose,
};
use crate::{
    error::{Place, Result},
    format::MovingBlocking,
    moving::Signal,
    tiled::Outline,
};

#[derive(Debug)]
pub(super) struct Fixtures {
    pub bodies: Vec<Body>,
    pub lines: DenseSlotMap<DefaultKey, (Vec<Vec2>, MovingBlocking)>,
    pub cards: Cards,
    /// Each with the index of its layer.
    pub lights: DenseSlotMap<DefaultKey, (usize, MapLight)>,
    /// The side of a tile, and the floor, of every body.
    tile: f32,
    ground: Rect,
}

/// Walls that are merged, since they block alike and at the same times.
#[derive(Debug)]
pub(super) struct Body {
    pub walls: WallsId,
    pub blocking: MovingBlocking,
    /// `None` if it stands at all times.
    pub step: Option<Step>,
}

/// One step of a tile's animation.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Step {
    animated: u32,
    shown: u32,
    /// Repeats as the animation does.
    pub clock: Signal,
}

impl Step {
    pub fn is_shown(&self, tileset: &Tileset, time: f64) -> bool {
        let [animated, shown] = [self.animated, self.shown].map(|it| &tileset.kinds[it as usize]);
        std::ptr::eq(tileset.shown_at(animated, time), shown)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Fixture {
    Wall(WallsId, WallId),
    Line(DefaultKey),
    Card(DefaultKey),
    Light(DefaultKey),
}

/// The fixtures that one tile or object brought.
pub(super) type Brought = SmallVec<[Fixture; 1]>;

/// The shape of a wall, on the map.
enum WallShape {
    Outline(Outline),
    Traced { silhouette: Arc<Silhouette>, map_from_texel: Affine2, step: Option<Step> },
}

/// The fixtures that one tile or object is about to bring.
#[derive(Default)]
pub(super) struct Additions {
    walls: Vec<(WallShape, MovingBlocking)>,
    cards: Vec<MapCard>,
    pub lights: Vec<MapLight>,
}

impl Additions {
    /// A tile's lights, with `own_light` for its own.
    pub fn lights_of(known: &Known, pose: &Pose, own_light: Option<&MapLight>) -> Self {
        let lights = own_light.into_iter().chain(&known.entry.lights);
        Self { lights: lights.map(|lamp| lamp.on(pose)).collect(), ..Self::default() }
    }

    /// About what they will take in memory.
    pub fn bytes(&self) -> usize {
        const EACH: usize = 64;
        let corners = self.walls.iter().map(|(piece, _)| match piece {
            WallShape::Outline(outline) => outline.points.len(),
            WallShape::Traced { silhouette, .. } => {
                silhouette.outlines().iter().map(Vec::len).sum()
            }
        });
        let walls = corners.map(|corners| EACH + corners * size_of::<Vec2>());
        // Each light is also put in every frame.
        walls.sum::<usize>()
            + self.cards.len() * (EACH + size_of::<(MapCard, Occluder)>())
            + self.lights.len() * (EACH + size_of::<(MapLight, Light)>())
    }

    pub fn add_outline(&mut self, outline: Outline, blocking: MovingBlocking) {
        self.walls.push((WallShape::Outline(outline), blocking));
    }

    pub fn add_card(
        &mut self,
        known: &Known,
        assets: &Assets,
        picture: CardPicture,
        blocking: MovingBlocking,
    ) {
        let kind = &assets.tilesets[known.kinds].kinds[known.posed.kind as usize];
        let clock = (!kind.animation.is_empty()).then(|| clock_of(kind));
        self.cards.push(MapCard { picture, blocking, clock });
    }

    /// A standing sprite that has a picture of its own.
    pub fn add_picture(&mut self, sprite: Sprite, blocking: &MovingBlocking) {
        let (picture, blocking) = (CardPicture::Own(sprite), blocking.clone());
        self.cards.push(MapCard { picture, blocking, clock: None });
    }

    /// One of a tile's collision shapes, whose own properties win over `blocking`.
    pub fn add_collision(
        &mut self,
        known: &Known,
        shape: usize,
        pose: &Pose,
        blocking: &MovingBlocking,
    ) {
        let (outline, _, own) = &known.entry.collision[shape];
        self.add_outline(outline.clone().transformed(pose.map_from_texel()), own.over(blocking));
    }

    /// A tile's opaque texels: once for each step of its animation, if they differ.
    pub fn add_alpha(
        &mut self,
        known: &Known,
        assets: &Assets,
        map_from_texel: impl Fn(&TileKind) -> Affine2,
        blocking: &MovingBlocking,
    ) {
        let (kinds, animated) = (&assets.tilesets[known.kinds].kinds, known.posed.kind);
        let trace = |kind: u32| {
            let kind = &kinds[kind as usize];
            (assets.images[kind.image].silhouette(kind.rect), map_from_texel(kind))
        };
        let mut add = |(silhouette, map_from_texel), step| {
            self.walls
                .push((WallShape::Traced { silhouette, map_from_texel, step }, blocking.clone()));
        };
        let frames = &kinds[animated as usize].animation;
        let first = trace(frames.first().map_or(animated, |frame| frame.kind));
        if frames.iter().all(|frame| trace(frame.kind) == first) {
            return add(first, None);
        }
        let clock = clock_of(&kinds[animated as usize]);
        for shown in frames.iter().map(|frame| frame.kind) {
            add(trace(shown), Some(Step { animated, shown, clock: clock.clone() }));
        }
    }
}

fn clock_of(kind: &TileKind) -> Signal {
    Signal::cycle(kind.animation.iter().map(|frame| frame.seconds).sum())
}

impl Fixtures {
    pub fn new(tile: f32, ground: Rect) -> Result<Self, InputError> {
        Walls::new(tile)?;
        let (bodies, lines, cards, lights) = Default::default();
        Ok(Self { bodies, lines, cards, lights, tile, ground })
    }

    /// Adds all of them, or none. Walls that name no layers are on `layers`, and `place` is
    /// blamed for one that cannot be.
    pub fn add(
        &mut self,
        additions: Additions,
        (layer, layers): (usize, Layers),
        place: &Place,
        assets: &mut Assets,
    ) -> Result<Brought> {
        let mut brought = Brought::new();
        for (piece, blocking) in additions.walls {
            match self.add_wall(piece, blocking.completed(layers), assets) {
                Ok(fixture) => brought.extend(fixture),
                Err(problem) => {
                    self.remove(&brought, assets);
                    let cause = format!("a wall made from this {problem}");
                    return Err(place.error(cause).help("make it smaller, or move it nearer"));
                }
            }
        }
        for card in additions.cards {
            let card = MapCard { blocking: card.blocking.completed(layers), ..card };
            brought.push(Fixture::Card(self.cards.insert(card)));
        }
        for lamp in additions.lights {
            brought.push(Fixture::Light(self.lights.insert((layer, lamp))));
        }
        Ok(brought)
    }

    fn add_wall(
        &mut self,
        piece: WallShape,
        blocking: MovingBlocking,
        assets: &mut Assets,
    ) -> Result<Option<Fixture>, String> {
        let (walls, added) = match piece {
            WallShape::Outline(Outline { points, closed: false }) => {
                let world = Rect::from(Vec2::ZERO).grown(MAX_COORDINATE);
                if !points.iter().all(|point| point.is_finite() && world.contains(*point)) {
                    return Err(format!("lies more than {MAX_COORDINATE} px from the origin"));
                }
                return Ok(Some(Fixture::Line(self.lines.insert((points, blocking)))));
            }
            WallShape::Outline(Outline { points, closed: true }) => {
                let walls = self.body(blocking, None, assets);
                (walls, assets.walls[walls].insert(&points).map(Some))
            }
            WallShape::Traced { silhouette, map_from_texel, step } => {
                let walls = self.body(blocking, step, assets);
                (walls, assets.walls[walls].insert_traced(&silhouette, map_from_texel))
            }
        };
        Ok(added.map_err(|error| error.problem)?.map(|wall| Fixture::Wall(walls, wall)))
    }

    /// The walls that such a piece is merged into.
    fn body(
        &mut self,
        blocking: MovingBlocking,
        step: Option<Step>,
        assets: &mut Assets,
    ) -> WallsId {
        let is_alike = |body: &&Body| body.step == step && body.blocking == blocking;
        if let Some(body) = self.bodies.iter().find(is_alike) {
            return body.walls;
        }
        let mut walls = Walls::new(self.tile).expect("`new` checked the tile");
        walls.ground = Some(self.ground);
        let walls = assets.walls.insert(walls);
        self.bodies.push(Body { walls, blocking, step });
        walls
    }

    pub fn remove(&mut self, fixtures: &[Fixture], assets: &mut Assets) {
        for &fixture in fixtures {
            match fixture {
                Fixture::Wall(walls, wall) => _ = assets.walls[walls].remove(wall),
                Fixture::Line(line) => _ = self.lines.remove(line),
                Fixture::Card(card) => self.cards.remove(card),
                Fixture::Light(light) => _ = self.lights.remove(light),
            }
        }
    }
}
