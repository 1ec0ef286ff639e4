//! Plays a scene forwards, so that its fog remembers what its viewers have seen.

use std::ops::Range;

use rushlight_core::{Assets, FogMemory, FogMemoryId, FogUndo, Frame, InputError, Rect, Vec2};

use super::Scene;
use crate::{
    Error,
    format::{FogTable, LightTable, PlacedShape, ViewerTable, check_fog_cells},
    limits,
    moving::{Moment, Moving, Rhythm},
};

/// A scene's fog, and how far it has been played.
#[derive(Debug)]
pub(super) struct Exploration {
    pub table: FogTable,
    pub memory: FogMemoryId,
    first_memory: FogMemory,
    /// The way back to the last whole step, while the memory holds a look between two steps.
    to_last_step: Option<FogUndo>,
    /// The first step that the memory lacks.
    next_step: u64,
    /// The rhythm of all that sight depends on, and the step since which it has been watched.
    /// Unset by a change from outside.
    watched: Option<(Rhythm, u64)>,
    /// The memory's `edit_id` as the scene last left it.
    edit_id: u64,
    /// Whether a game has changed the memory, so that playing again would not bring it back.
    belongs_to_game: bool,
}

impl Exploration {
    pub fn new(table: FogTable, first_memory: FogMemory, assets: &mut Assets) -> Self {
        let memory = assets.fog_memories.insert(first_memory.clone());
        let edit_id = assets.fog_memories[memory].edit_id();
        Self {
            table,
            memory,
            first_memory,
            to_last_step: None,
            next_step: 0,
            watched: None,
            edit_id,
            belongs_to_game: false,
        }
    }

    /// Says that what was seen so far may not be all that there is to see.
    pub fn look_afresh(&mut self) {
        self.watched = None;
    }

    /// Takes over the memory of an earlier load into the same assets, unless that began with
    /// another. Says whether it did.
    pub fn carry_on_from(&mut self, old: &Self, assets: &mut Assets) -> bool {
        let began_alike = self.first_memory.to_bytes() == old.first_memory.to_bytes();
        if began_alike {
            assets.fog_memories[self.memory] = assets.fog_memories[old.memory].clone();
            self.next_step = old.next_step;
            self.note_own_changes(assets);
        }
        began_alike
    }

    /// A game can reach the memory through the assets, so it need not say that it has.
    fn notice_game_changes(&mut self, assets: &Assets) {
        if assets.fog_memories[self.memory].edit_id() != self.edit_id {
            (self.belongs_to_game, self.to_last_step) = (true, None);
            self.look_afresh();
        }
    }

    fn note_own_changes(&mut self, assets: &Assets) {
        self.edit_id = assets.fog_memories[self.memory].edit_id();
    }

    fn needs_light(&self) -> bool {
        self.table.needs_light.still() != Some(0.0)
    }

    fn undo_look_between_steps(&mut self, assets: &mut Assets) {
        if let Some(undo) = self.to_last_step.take() {
            assets.fog_memories[self.memory].roll_back(undo);
        }
    }
}

impl Scene {
    /// Makes the fog's memory what playing from 0 to `time` seconds would leave. Call it before
    /// [`fill`](Self::fill). Without fog it does nothing.
    ///
    /// Viewers look 60 times a second, and at `time` itself. Play goes on from the last call if
    /// time has risen, and starts again if it has fallen. It ends early once all that sight
    /// depends on stands still or repeats itself. A call that would still have more than
    /// [`limits::FOG_PLAY_SECONDS`] to play, or more than [`limits::FOG_PLAY_CELLS`] to look at,
    /// is refused at once.
    ///
    /// Once a game has changed the memory, it never starts again: when time falls, the memory
    /// stays as it is, and play goes on from the new time.
    pub fn play_to(&mut self, time: f64) -> Result<(), Error> {
        let Some(mut fog) = self.fog.take() else { return Ok(()) };
        fog.notice_game_changes(&self.assets);
        let outcome = self.play(&mut fog, time);
        fog.note_own_changes(&self.assets);
        self.fog = Some(fog);
        outcome
            .map_err(|error| error.note(format!("playing {} to {time} s", self.files[0].display())))
    }

    /// What has been explored, to query, to save or for a minimap. `None` without fog.
    pub fn fog_memory(&self) -> Option<&FogMemory> {
        self.fog.as_ref().map(|fog| &self.assets.fog_memories[fog.memory])
    }

    /// The memory, to reveal or reset a region, or to replace with a loaded one. The change
    /// lasts, also when [`play_to`](Self::play_to) goes back in time.
    pub fn fog_memory_mut(&mut self) -> Option<&mut FogMemory> {
        self.fog.as_ref().map(|fog| &mut self.assets.fog_memories[fog.memory])
    }

    /// Adds what is in sight at `time` to the memory after an edit. It lasts until time falls.
    pub(super) fn look_now(&mut self, time: f64) -> Result<(), Error> {
        let Some(mut fog) = self.fog.take() else { return Ok(()) };
        let outcome = self.look(&fog, time, &mut Frame::default());
        fog.to_last_step = None;
        fog.note_own_changes(&self.assets);
        fog.look_afresh();
        self.fog = Some(fog);
        outcome.map_err(Error::new)
    }

    fn play(&mut self, fog: &mut Exploration, time: f64) -> Result<(), Error> {
        // A frame's time that was meant to be a step's may have been rounded to either side of it.
        const SLACK: f64 = 1e-6;
        if !time.is_finite() {
            return Err(Error::new("the time must be a finite number"));
        }
        let position = time * Rhythm::RATE;
        let end = (position + SLACK + 1.0) as u64;
        let goes_back = end < fog.next_step;
        let starts_again = goes_back && !fog.belongs_to_game;
        let is_on_a_step = end > 0 && (position - position.round()).abs() <= SLACK;
        let start = match (goes_back, starts_again) {
            (false, _) => fog.next_step,
            (true, true) => 0,
            (true, false) => end - u64::from(is_on_a_step),
        };
        let watched = fog.watched.filter(|&(_, since)| !goes_back || starts_again && since == 0);
        let (rhythm, since) = watched.unwrap_or_else(|| (self.rhythm_of_sight(fog), start));
        let steps = start..end.min(rhythm.last_new_step(since).saturating_add(1));
        check_length(steps.end.saturating_sub(start))?;
        self.check_work(fog, steps.clone(), time)?;

        fog.undo_look_between_steps(&mut self.assets);
        if starts_again {
            self.assets.fog_memories[fog.memory] = fog.first_memory.clone();
        }
        (fog.watched, fog.next_step) = (Some((rhythm, since)), start);
        let mut frame = Frame::default();
        for step in steps {
            self.look(fog, step as f64 / Rhythm::RATE, &mut frame).map_err(Error::new)?;
            fog.next_step = step + 1;
        }
        fog.next_step = end;

        let has_come_to_rest = rhythm.period == 0 && end > rhythm.last_new_step(since);
        if !is_on_a_step && !has_come_to_rest {
            self.assets.fog_memories[fog.memory].begin_undo();
            let outcome = self.look(fog, time, &mut frame);
            let undo = self.assets.fog_memories[fog.memory].end_undo();
            fog.to_last_step = undo.filter(|_| !fog.belongs_to_game);
            outcome.map_err(Error::new)?;
        }
        Ok(())
    }

    /// Weighs the looks at these steps and at `time` before any is taken.
    fn check_work(&self, fog: &Exploration, steps: Range<u64>, time: f64) -> Result<(), Error> {
        /// Even the smallest look costs as much as this many cells.
        const LEAST: f64 = 4096.0;
        let (memory, mut total) = (&fog.first_memory, 0.0);
        for time in steps.map(|step| step as f64 / Rhythm::RATE).chain([time]) {
            let moment = &Moment { time, ..Moment::default() };
            let sights = self.viewers.iter().map(|viewer| viewer.reach.at(moment));
            let sights = sights.map(|reach| Rect::from(Vec2::ZERO).grown(reach));
            let moving = fog.table.reveal.iter().filter(|area| !area.is_still());
            let areas = sights.chain(moving.map(|area| area.rect_at(moment)));
            let cells = areas.map(|area| memory.cells_under(area).max(LEAST)).sum();
            check_fog_cells(cells).map_err(|fault| {
                let fault = fault.under("viewer");
                fault.add_way_out(Error::new(format!("at {time:.2} s, {fault}")))
            })?;
            total += cells;
            if total > limits::FOG_PLAY_CELLS as f64 {
                let most = limits::FOG_PLAY_CELLS;
                return Err(Error::new(format!(
                    "by {time:.0} s the viewers look at over {most} fog cells, which is the limit"
                ))
                .help("ask for an earlier time, or give `fog.cell` a larger value"));
            }
        }
        Ok(())
    }

    /// Adds what is seen at one time to the memory.
    fn look(&mut self, fog: &Exploration, time: f64, frame: &mut Frame) -> Result<(), InputError> {
        let moving = fog.table.reveal.iter().filter(|area| !area.is_still());
        let revealed: Vec<_> = self.with_moment(time, |moment, camera| {
            self.fill_sight(moment, camera, Some(fog), false, frame);
            if fog.needs_light() {
                self.fill_lights(moment, camera, frame);
            }
            moving.map(|area| area.rect_at(moment)).collect()
        });
        let memory = &mut self.assets.fog_memories[fog.memory];
        revealed.into_iter().try_for_each(|area| memory.reveal(area))?;
        self.assets.remember(frame)
    }

    fn rhythm_of_sight(&self, fog: &Exploration) -> Rhythm {
        let mut signals = vec![fog.table.needs_light.signal()];
        signals.extend(fog.table.reveal.iter().map(Moving::signal));
        signals.extend(self.viewers.iter().flat_map(ViewerTable::signals));
        signals.extend(self.occluders.all.iter().flat_map(PlacedShape::signals));
        let center = self.camera.center.iter().map(Moving::signal);
        for map in &self.maps {
            signals.extend(map.wall_signals());
        }
        let pictures = self.sprites.watch_occluders(center.clone().next(), &mut signals);
        if fog.needs_light() {
            signals.push(self.ambient.signal());
            signals.extend(self.lights.iter().flat_map(LightTable::signals));
            for (light, has_parallax) in self.maps.iter().flat_map(|map| map.light_tables()) {
                signals.extend(light.signals());
                signals.extend(center.clone().filter(|_| has_parallax));
            }
        }
        let pointer = self.leaders.rhythm_of(center, Rhythm::default());
        self.leaders.rhythm_of(signals, pointer).and(pictures)
    }
}

fn check_length(steps: u64) -> Result<(), Error> {
    let (seconds, most) = (steps.saturating_sub(1) as f64 / Rhythm::RATE, limits::FOG_PLAY_SECONDS);
    if seconds > f64::from(most) {
        return Err(Error::new(format!(
            "the fog's memory needs {seconds:.0} s of play, but the limit is {most} s"
        ))
        .help("ask for an earlier time, or have what affects sight stop or repeat sooner"));
    }
    Ok(())
}
