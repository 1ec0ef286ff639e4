//! The standing tiles and objects that cast their silhouettes, or as blocks their footprints.

use std::sync::OnceLock;

use glam::IVec2;
use rushlight_core::{Assets, Frame, Occluder, OccluderSet, PlacedTiles, Sprite};
use slotmap::{DefaultKey, DenseSlotMap};

use super::{Map, layer::Content};
use crate::{
    format::MovingBlocking,
    moving::{Moment, Signal, in_range},
};

#[derive(Debug, Default)]
pub(super) struct Cards {
    all: DenseSlotMap<DefaultKey, MapCard>,
    /// Those that never change, which then cost a frame nothing, and the keys of the others.
    apart: OnceLock<(OccluderSet, Vec<DefaultKey>)>,
}

#[derive(Debug)]
pub(super) struct MapCard {
    pub picture: CardPicture,
    pub blocking: MovingBlocking,
    /// Repeats as its animation does, if it has one.
    pub clock: Option<Signal>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum CardPicture {
    /// A cell of the layer with this index. Its foot depends on the tiles below it.
    Cell(usize, IVec2),
    /// A sprite on the map that shows this kind of tile.
    Object(Sprite, u32),
    /// One that has its picture already.
    Own(Sprite),
}

impl Cards {
    pub fn insert(&mut self, card: MapCard) -> DefaultKey {
        self.forget();
        self.all.insert(card)
    }

    pub fn remove(&mut self, card: DefaultKey) {
        self.forget();
        self.all.remove(card);
    }

    /// For when a tile that they may stand on has changed.
    pub fn forget(&mut self) {
        self.apart.take();
    }

    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        self.all.values().flat_map(MapCard::signals)
    }
}

impl MapCard {
    fn signals(&self) -> impl Iterator<Item = &Signal> {
        self.blocking.signals().chain(&self.clock)
    }
}

impl Map {
    pub(super) fn add_cards(&self, moment: &Moment, assets: &Assets, frame: &mut Frame) {
        let Cards { all, apart } = &self.fixtures.cards;
        let occluder = |&key: &DefaultKey| self.occluder_of(&all[key], moment, assets);
        let (still, changing) = apart.get_or_init(|| {
            let (still, changing): (Vec<_>, _) = all.keys().partition(|&key| {
                all[key].signals().chain([self.position.signal()]).all(|it| it.still().is_some())
            });
            match OccluderSet::new(still.iter().filter_map(occluder)) {
                Ok(set) => (set, changing),
                // One that cannot be drawn is listed, for the frame to name.
                Err(_) => (OccluderSet::default(), all.keys().collect()),
            }
        });
        if !still.occluders().is_empty() {
            frame.occluder_sets.push(still.clone());
        }
        frame.occluders.extend(changing.iter().filter_map(occluder));
    }

    fn occluder_of(&self, card: &MapCard, moment: &Moment, assets: &Assets) -> Option<Occluder> {
        let (position, blocking) = (self.position.at(moment), card.blocking.at(moment));
        let sprite = match card.picture {
            CardPicture::Cell(layer, cell) => {
                let layer = &self.layers[layer];
                let Content::Tiles { tiles, lay, .. } = &layer.content else { return None };
                let origin = layer.look.offset + lay.nudge + self.catalog.geometry.grid_origin;
                let position = in_range(position + origin);
                let placed = PlacedTiles { position, ..PlacedTiles::new(*tiles) };
                return placed.card_at(assets, moment.time, cell, blocking);
            }
            CardPicture::Object(sprite, kind) => {
                let kinds = &assets.tilesets[self.catalog.kinds];
                let shown = kinds.shown_at(&kinds.kinds[kind as usize], moment.time);
                Sprite { image: Some(shown.image), rect: Some(shown.rect), ..sprite }
            }
            CardPicture::Own(sprite) => sprite,
        };
        let position = in_range(position + sprite.position);
        Occluder::of_sprite_with(&Sprite { position, ..sprite }, assets, blocking).ok()
    }
}
