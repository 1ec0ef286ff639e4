//! The sprites that others follow, in an order in which their positions can be worked out.

use glam::Vec2;
use rustc_hash::FxHashMap;

use crate::{
    document::Fault,
    error::suggestion,
    format::SpriteTable,
    moving::{Moment, Moving, kinds::Position},
};

/// Each comes after all that it follows.
#[derive(Debug, Default)]
pub(super) struct Leaders(Vec<(String, Moving<Position>)>);

impl Leaders {
    /// Where each stands.
    pub fn at(&self, time: f64, pointer: Vec2) -> FxHashMap<&str, Vec2> {
        let mut places = FxHashMap::default();
        for (name, position) in &self.0 {
            let place = position.at(&Moment { time, pointer, leaders: Some(&places), salt: 0 });
            places.insert(name.as_str(), place);
        }
        places
    }
}

/// Gathers [`Leaders`] as the positions that follow them are met.
pub(crate) struct Roster<'a> {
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
    pub(super) fn new(sprites: &'a [SpriteTable]) -> Result<Self, Fault> {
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
            let SpriteTable { name, position, .. } = &self.sprites[index];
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
                self.leaders.0.push((name, position.clone()));
            }
            stack.pop();
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Leaders {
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
