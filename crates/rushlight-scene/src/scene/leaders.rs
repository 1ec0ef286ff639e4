//! The sprites that others follow, in an order in which their positions can be worked out.

use glam::Vec2;
use rushlight_core::Camera;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{
    document::Fault,
    error::suggestion,
    format::{CameraTable, SpriteTable},
    moving::{
        Leader, Moment, Moving, Rhythm, Signal,
        kinds::{Number, Position, Ratio},
    },
};

/// Each comes after all that it follows.
#[derive(Debug, Default)]
pub(super) struct Leaders {
    list: Vec<Followed>,
    /// The camera's zoom and rotation, if some leader keeps to the grid of the art's pixels.
    grid: Option<(Option<Moving<Ratio>>, Moving<Number>)>,
}

#[derive(Debug)]
struct Followed {
    name: String,
    position: Moving<Position>,
    hide_in_fog: bool,
    /// The index of its sprite.
    index: usize,
    /// Whether the camera follows it.
    leads_camera: bool,
}

impl Leaders {
    /// Where each stands.
    pub fn at(&self, time: f64, pointer: Vec2) -> FxHashMap<&str, Leader> {
        let mut leaders = FxHashMap::default();
        let camera = self.grid.as_ref().map(|(zoom, rotation)| {
            let moment = &Moment { time, pointer, ..Moment::default() };
            let (zoom, rotation) = (Moving::at_or(zoom, moment, 1.0), rotation.at(moment));
            Camera { zoom, rotation, ..Camera::default() }
        });
        for Followed { name, position, hide_in_fog, leads_camera, .. } in &self.list {
            let moment = &Moment { time, pointer, leaders: Some(&leaders), salt: 0 };
            let is_hidden = *hide_in_fog || position.follows_hidden(moment);
            let (place, grid) = (position.at(moment), camera.filter(|_| *leads_camera));
            let place = grid.map_or(place, |camera| camera.pixel_art_point(place));
            leaders.insert(name.as_str(), Leader { place, is_hidden, foot: None });
        }
        leaders
    }

    /// Each one's name, and the index of its sprite.
    pub fn sprites(&self) -> impl Iterator<Item = (&str, usize)> {
        self.list.iter().map(|leader| (leader.name.as_str(), leader.index))
    }

    /// For pixel art: moves the sprites that the camera follows by whole pixels of the art, as they
    /// are drawn, so that they hold still in the picture.
    pub fn keep_to_grid(&mut self, camera: &CameraTable, sprites: &mut [SpriteTable]) {
        let mut wanted = FxHashSet::default();
        let center = camera.center.iter().map(Moving::signal);
        center.for_each(|it| it.visit_leaders(&mut |name| wanted.extend(name.map(str::to_owned))));
        for leader in self.list.iter_mut().rev() {
            if wanted.contains(&leader.name) {
                leader.leads_camera = true;
                sprites[leader.index].position = Moving::following(&leader.name);
                leader
                    .position
                    .signal()
                    .visit_leaders(&mut |it| wanted.extend(it.map(str::to_owned)));
            }
        }
        self.grid = Some((camera.zoom.clone(), camera.rotation.clone()));
    }

    /// The rhythm of values that may follow these sprites or the pointer.
    pub fn rhythm_of<'a>(
        &self,
        signals: impl IntoIterator<Item = &'a Signal>,
        pointer: Rhythm,
    ) -> Rhythm {
        let find = |known: &FxHashMap<&str, Rhythm>, name: Option<&str>| {
            name.map_or(pointer, |name| known.get(name).copied().unwrap_or_default())
        };
        let mut known = FxHashMap::default();
        for Followed { name, position, .. } in &self.list {
            known.insert(name.as_str(), Rhythm::of(position.signal(), &|name| find(&known, name)));
        }
        Rhythm::of_all(signals, &|name| find(&known, name))
    }
}

/// Gathers [`Leaders`] as the positions that follow them are met.
pub(super) struct Roster<'a> {
    sprites: &'a [SpriteTable],
    /// `None` for a name that several sprites have.
    index_of: FxHashMap<&'a str, Option<usize>>,
    visits: Vec<Visit>,
    leaders: Leaders,
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Begun,
    Done,
}

impl<'a> Roster<'a> {
    /// Checks what the sprites themselves follow.
    pub fn new(sprites: &'a [SpriteTable]) -> Result<Self, Fault> {
        let mut index_of = FxHashMap::default();
        for (index, sprite) in sprites.iter().enumerate() {
            if let Some(name) = sprite.name.as_deref() {
                index_of.entry(name).and_modify(|taken| *taken = None).or_insert(Some(index));
            }
        }
        let visits = vec![Visit::NotYet; sprites.len()];
        let mut roster = Self { sprites, index_of, visits, leaders: Leaders::default() };
        let blame =
            |index| move |fault: Fault| fault.under("position").under(index).under("sprite");
        // Names first, so that a wrong one is blamed on the sprite that uses it.
        for (index, sprite) in sprites.iter().enumerate() {
            roster.followed_by(&sprite.position).map_err(blame(index))?;
        }
        for (index, sprite) in sprites.iter().enumerate() {
            roster.enlist(&sprite.position).map_err(blame(index))?;
        }
        Ok(roster)
    }

    /// Takes in the sprites that `position` follows, and those that they follow.
    pub fn enlist(&mut self, position: &Moving<Position>) -> Result<(), Fault> {
        // A stack of our own, since a chain of followers may be of any length.
        let mut stack = self.followed_by(position)?;
        while let Some(&index) = stack.last() {
            let SpriteTable { ref name, ref position, hide_in_fog, .. } = self.sprites[index];
            let name = name.clone().unwrap_or_default();
            if self.visits[index] == Visit::NotYet {
                self.visits[index] = Visit::Begun;
                let ahead = self.followed_by(position)?;
                if ahead.iter().any(|&leader| self.visits[leader] == Visit::Begun) {
                    return Err(Fault::new(format!(
                        "leads to `{name}`, which follows in a circle"
                    ))
                    .help("give one sprite of the circle a position of its own"));
                }
                stack.extend(ahead);
                continue;
            }
            if std::mem::replace(&mut self.visits[index], Visit::Done) == Visit::Begun {
                let (position, leads_camera) = (position.clone(), false);
                self.leaders.list.push(Followed {
                    name,
                    position,
                    hide_in_fog,
                    index,
                    leads_camera,
                });
            }
            stack.pop();
        }
        Ok(())
    }

    pub fn finish(self) -> Leaders {
        self.leaders
    }

    fn followed_by(&self, position: &Moving<Position>) -> Result<Vec<usize>, Fault> {
        let mut names = Vec::new();
        position.signal().visit_leaders(&mut |name| names.extend(name));
        let find = |name: &str| match self.index_of.get(name) {
            Some(Some(index)) => Ok(*index),
            Some(None) => Err(Fault::new(format!("follows `{name}`, the name of several sprites"))
                .help("give each a `name` of its own")),
            None => {
                let known = self.sprites.iter().filter_map(|sprite| sprite.name.as_deref());
                Err(Fault::new(format!("follows `{name}`, but no sprite has that `name`"))
                    .help(suggestion(name, known)))
            }
        };
        names.into_iter().map(find).collect()
    }
}
