//! The rules. They need no window and no GPU.

use std::path::Path;

use rushlight::*;
use rushlight_scene::{LoadOptions, Scene, load_image};

use crate::{
    Result,
    rooms::{Guard, ROOMS, TILE, middle_of},
};

const ART: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sneak/art");
pub const SPEED: f32 = 64.0;
/// The linear light from which the thief can be seen.
const LIT: f32 = 0.36;
/// How many seconds a guard needs to be sure of what he sees.
const DOUBT: f32 = 0.25;
/// How many seconds the pinhole takes to open or close.
pub const WIPE: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Sneaking,
    Caught,
    Leaving,
    Won,
}

/// One try at one room.
pub struct Game {
    pub room: usize,
    pub scene: Scene,
    pub frame: Frame,
    pub memory: FogMemoryId,
    pub thief_image: ImageId,
    pub guard_image: ImageId,
    pub time: f64,
    pub phase: Phase,
    /// How far the pinhole is open, from 0 to 1.
    pub opening: f32,
    pub thief: Vec2,
    pub faces_left: bool,
    pub is_lit: bool,
    /// Rises while the thief is seen. At 1 he is caught.
    pub alarm: f32,
}

impl Game {
    pub fn new(room: usize) -> Result<Self> {
        let art = Path::new(ART);
        let overrides = vec![format!("map.0.file={}.tmx", ROOMS[room].name)];
        let options = LoadOptions { overrides, ..Default::default() };
        let mut scene = Scene::load_with(art.join("room.toml"), &options)?;
        let assets = scene.assets_mut();
        let mut game = Self {
            room,
            frame: Frame::default(),
            memory: assets.fog_memories.insert(FogMemory::default()),
            thief_image: assets.images.insert(load_image(art.join("thief.png"))?),
            guard_image: assets.images.insert(load_image(art.join("guard.png"))?),
            scene,
            time: 0.0,
            phase: Phase::Sneaking,
            opening: 0.0,
            thief: middle_of(ROOMS[room].start),
            faces_left: false,
            is_lit: false,
            alarm: 0.0,
        };
        game.light_the_room();
        Ok(game)
    }

    pub fn update(&mut self, walk: Vec2, seconds: f32) -> Result {
        if self.phase != Phase::Caught {
            self.time += f64::from(seconds);
        }
        self.light_the_room();
        let closes = matches!(self.phase, Phase::Caught | Phase::Leaving);
        self.opening = (self.opening + if closes { -seconds } else { seconds } / WIPE).min(1.0);
        match self.phase {
            Phase::Sneaking => self.sneak(walk, seconds)?,
            Phase::Won => self.walk(walk, seconds),
            _ if self.opening > 0.0 => {}
            Phase::Caught => *self = Self::new(self.room)?,
            Phase::Leaving if self.room + 1 < ROOMS.len() => *self = Self::new(self.room + 1)?,
            Phase::Leaving => (self.phase, self.opening, self.alarm) = (Phase::Won, 0.0, 0.0),
        }
        Ok(())
    }

    pub fn guards(&self) -> Vec<Guard> {
        let rounds = if self.phase == Phase::Won { &[] } else { ROOMS[self.room].rounds };
        rounds.iter().map(|round| Guard::on_round(round, self.time)).collect()
    }

    /// Fills the frame with the room, and with the guards' torches and eyes.
    pub fn light_the_room(&mut self) {
        self.scene.fill(self.time, &mut self.frame);
        self.frame.fog = Some(Fog::default());
        for (Guard { position, facing }, seed) in self.guards().into_iter().zip(0..) {
            let direction = facing.to_angle().to_degrees();
            let cone = |inner, outer| Some(Cone { direction, inner, outer });
            let torch = Light {
                position,
                color: Color::linear(1.0, 0.8 - 0.75 * self.alarm, 0.45 - 0.4 * self.alarm),
                intensity: 2.2 + 0.25 * flicker(self.time, 7.0, seed),
                radius: 2.0,
                ..Light::default()
            };
            self.frame.lights.push(Light { reach: 26.0, intensity: 0.6, ..torch.clone() });
            // The beam starts ahead of him, so that it does not bleach him.
            let beam = Light { position: position + facing * 6.0, ..torch };
            self.frame.lights.push(Light { reach: 84.0, cone: cone(35.0, 70.0), ..beam });
            let eyes =
                Viewer { position, reach: 140.0, cone: cone(90.0, 110.0), ..Viewer::default() };
            self.frame.viewers.push(eyes);
        }
    }

    /// Whether a point is lit, and whether a guard faces it with nothing in the way.
    pub fn exposure(query: &mut Query, point: Vec2) -> (bool, bool) {
        let is_lit = query.light(point).iter().any(|&channel| channel >= LIT);
        (is_lit, query.sight(point) == Sight::Visible)
    }

    pub fn has_room_at(&self, point: Vec2) -> bool {
        let body = Rect::from(point).grown(4.0);
        !body.corners().into_iter().any(|corner| self.frame.is_in_wall(corner, self.scene.assets()))
    }

    fn sneak(&mut self, walk: Vec2, seconds: f32) -> Result {
        self.walk(walk, seconds);
        let mut query = Query::new(&self.frame, self.scene.assets())?;
        let (is_lit, is_watched) = Self::exposure(&mut query, self.thief);
        let change = if is_lit && is_watched { seconds } else { -seconds / 2.0 } / DOUBT;
        (self.is_lit, self.alarm) = (is_lit, (self.alarm + change).clamp(0.0, 1.0));
        if self.alarm == 1.0 {
            self.phase = Phase::Caught;
        } else if self.thief.distance(middle_of(ROOMS[self.room].exit)) < TILE * 1.5 {
            self.phase = Phase::Leaving;
        }
        Ok(())
    }

    /// Each axis moves alone, so that the thief slides along walls.
    fn walk(&mut self, direction: Vec2, seconds: f32) {
        let step = direction.normalize_or_zero() * SPEED * seconds;
        for step in [step * Vec2::X, step * Vec2::Y] {
            if self.has_room_at(self.thief + step) {
                self.thief += step;
            }
        }
        if step.x != 0.0 {
            self.faces_left = step.x < 0.0;
        }
    }
}
