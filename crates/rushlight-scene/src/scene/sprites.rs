//! A scene's sprites: what is still is built once, and what moves is written over it each frame.

use std::{ops::Range, path::Path};

use glam::Vec2;
use rushlight_core::{
    Assets, Blocking, Camera, Drawing, Frame, Layers, Occluder, Sprite, Style, TexelRect,
};

use super::track::Track;
use crate::{
    animation::Animation,
    document::Fault,
    files::Files,
    format::{Art, MovingBlocking, SpriteTable, WordOr, rect_within, shading},
    moving::{Moment, Moving, Rhythm, Signal, in_range},
    surfaces::Dress,
};

#[derive(Debug, Default)]
pub(super) struct Sprites {
    still: Vec<Drawing>,
    /// Each with the index of its sprite, in rising order.
    tracks: Vec<(u32, Track)>,
    occluders: Vec<SpriteOccluder>,
}

/// A sprite that blocks light.
#[derive(Debug)]
struct SpriteOccluder {
    /// As it is before its tracks are written.
    still: Sprite,
    tracks: Range<usize>,
    blocking: MovingBlocking,
}

impl Sprites {
    pub fn is_empty(&self) -> bool {
        self.still.is_empty()
    }

    pub fn add(
        &mut self,
        table: SpriteTable,
        (sort_by_y, foreshortening): (bool, f32),
        folder: &Path,
        files: &mut Files,
    ) -> Result<(), Fault> {
        let art = Art {
            image: table.image.as_deref(),
            layer: table.layer.as_deref(),
            tag: table.tag.as_deref(),
            animation: table.animation.as_deref(),
            rect: table.rect.as_ref(),
        };
        let (image, mut animation) = art.load(folder, files)?;
        let whole = image.map(|image| files.assets.images[image].whole());
        match (whole, &table.rect, &table.size) {
            (None, Some(_), _) => Err(Fault::new("has no `image` to cut from").under("rect")),
            (None, None, None) => Err(Fault::new("has neither `image` nor `size`")
                .help("name an image, or give the `size` of a solid rectangle")),
            _ => Ok(()),
        }?;

        let dress = table.surface_keys().load(folder, files)?;
        let (mut image, mut surface) = (image, None);
        if !dress.is_empty() {
            // A rect that moves has no cells to tell apart.
            let rect = table.rect.as_ref().and_then(Moving::still).zip(whole);
            let rect = rect.map(|(rect, whole)| rect_within(rect, whole.size)).or(whole);
            match &mut animation {
                Some(animation) => dress_each_picture(animation, &dress, rect, files)?,
                None => {
                    let dressed = dress.put_on(image, rect.as_slice(), files)?;
                    (image, surface) = (dressed.0, Some(dressed.1));
                }
            }
        }
        let names = &mut files.layer_names;
        let layers = table.layers.as_ref().map_or(Ok(Layers::FIRST), |set| set.occupy(names));
        let blocking = table.occluder.blocking(names).map_err(|fault| fault.under("occluder"))?;
        if table.overlay && blocking.is_some() {
            let fault = Fault::new("is set, but an `overlay` is no part of the world");
            return Err(fault.help("remove one of the two").under("occluder"));
        }

        let (blend, filter, hide_in_fog) = (table.blend, table.filter, table.hide_in_fog);
        let style = Style {
            blend,
            filter,
            shading: shading(table.unlit, table.lit),
            hide_in_fog,
            overlay: table.overlay,
            layers: layers.map_err(|fault| fault.under("layers"))?,
            ..Style::default()
        };
        let sort_by_y = table.sort_by_y.unwrap_or(sort_by_y);
        let (first_track, standing) = (self.tracks.len(), table.standing);
        let mut sprite =
            Sprite { image, rect: whole, surface, sort_by_y, standing, style, ..Sprite::default() };
        if let Some(footprint) = &table.footprint {
            if !sprite.stands() {
                let fault = Fault::new("is set, but the sprite does not stand");
                return Err(fault.help("add `sort_by_y = true`").under("footprint"));
            }
            let footprint =
                footprint.checked(foreshortening).map_err(|fault| fault.under("footprint"))?;
            sprite.footprint = Some(files.assets.footprints.insert(footprint));
        }
        let mut add = |still, track| self.track(&mut sprite, still, track);
        add(table.position.is_still(), Track::Position(table.position));
        add(table.scale.is_still(), Track::Scale(table.scale));
        add(table.parallax.is_still(), Track::Parallax(table.parallax));
        add(table.rotation.is_still(), Track::Rotation(table.rotation));
        add(table.z.is_still(), Track::Z(table.z));
        add(table.color.is_still(), Track::Color(table.color));
        add(table.emissive.is_still(), Track::Emissive(table.emissive));
        add(table.backlight.is_still(), Track::Backlight(table.backlight));
        add(table.rim.is_still(), Track::Rim(table.rim));
        add(table.lift.is_still(), Track::Lift(table.lift));
        if let Some(depth) = table.depth {
            add(depth.is_still(), Track::Depth(depth));
        }
        let mut keeps_size = true;
        if let Some(size) = table.size {
            keeps_size &= size.is_still();
            add(size.is_still(), Track::Size(size));
        }
        if let Some((rect, whole)) = table.rect.zip(whole) {
            keeps_size &= rect.is_still();
            add(rect.is_still(), Track::Rect(Box::new((rect, whole.size))));
        }
        if let Some(animation) = animation {
            let (is_still, track) = (animation.is_still(), Track::Animation(Box::new(animation)));
            // Every picture has the size of the first, which an anchor needs now.
            track.apply(&mut sprite, &Moment::default());
            self.track(&mut sprite, is_still, track);
        }
        let mut add = |still, track| self.track(&mut sprite, still, track);
        match table.origin {
            WordOr::Word(anchor) => add(keeps_size, Track::Anchor(anchor)),
            WordOr::Value(origin) => add(origin.is_still(), Track::Origin(origin)),
        }
        // A renderer has less to look up for a whole image.
        if sprite.rect == whole && keeps_size {
            sprite.rect = None;
        }
        let tracks = first_track..self.tracks.len();
        self.occluders.extend(blocking.map(|blocking| SpriteOccluder {
            still: sprite,
            tracks,
            blocking,
        }));
        self.still.push(sprite.into());
        Ok(())
    }

    /// Sets a value of the sprite being added: now if it is still, or else in every frame.
    fn track(&mut self, sprite: &mut Sprite, is_still: bool, track: Track) {
        match is_still {
            true => track.apply(sprite, &Moment::default()),
            false => self.tracks.push((self.still.len() as u32, track)),
        }
    }

    /// The size of the first sprite's picture, in texels.
    pub fn first_size(&self, assets: &Assets) -> Option<Vec2> {
        let Drawing::Sprite(sprite) = self.still.first()? else { return None };
        Some(sprite.rect.unwrap_or(assets.images[sprite.image?].whole()).size.as_vec2())
    }

    /// The foot of the sprite with this index, if it stands.
    pub fn foot_of(&self, index: usize, moment: &Moment, assets: &Assets) -> Option<Vec2> {
        let Drawing::Sprite(mut sprite) = self.still[index] else { return None };
        let first = self.tracks.partition_point(|track| (track.0 as usize) < index);
        for (_, track) in self.tracks[first..].iter().take_while(|track| track.0 as usize == index)
        {
            track.apply(&mut sprite, moment);
        }
        (sprite.stands() && sprite.validate(assets).is_ok()).then(|| in_range(sprite.foot(assets)))
    }

    /// Adds the sprites that block light to a frame whose `parallax_origin` is set.
    pub fn add_occluders(
        &self,
        moment: &Moment,
        camera: &Camera,
        assets: &Assets,
        frame: &mut Frame,
    ) {
        for SpriteOccluder { still, tracks, blocking } in &self.occluders {
            let mut sprite = *still;
            for (_, track) in &self.tracks[tracks.clone()] {
                track.apply(&mut sprite, moment);
            }
            let shift = frame.parallax_shift(sprite.style.parallax, camera);
            sprite.position = in_range(sprite.position + shift);
            let layers = blocking.layers.unwrap_or(sprite.style.layers);
            let blocking = Blocking { layers, ..blocking.at(moment) };
            // A sprite that cannot be traced cannot be drawn either, and is reported then.
            frame.occluders.extend(Occluder::of_sprite_with(&sprite, assets, blocking));
        }
    }

    /// Adds all that moves those sprites to `signals`, and returns the rhythm of their pictures.
    pub fn watch_occluders<'a>(
        &'a self,
        camera_center: Option<&'a Signal>,
        signals: &mut Vec<&'a Signal>,
    ) -> Rhythm {
        let mut rhythm = Rhythm::default();
        for SpriteOccluder { still, tracks, blocking } in &self.occluders {
            signals.extend(blocking.signals());
            signals.extend(camera_center.filter(|_| still.style.parallax != Vec2::ONE));
            for (_, track) in &self.tracks[tracks.clone()] {
                signals.extend(track.outline_signal());
                match track {
                    Track::Parallax(_) => signals.extend(camera_center),
                    Track::Animation(animation) => rhythm = rhythm.and(animation.rhythm()),
                    _ => {}
                }
            }
        }
        rhythm
    }

    pub fn fill(&self, moment: &Moment, drawings: &mut Vec<Drawing>) {
        // Small enough that a batch is still in the cache when its tracks are written.
        const BATCH: usize = 64;
        let first = drawings.len();
        drawings.reserve(self.still.len());
        let mut copied = 0;
        for tracks in self.tracks.chunks(BATCH) {
            let needed = tracks.last().map_or(copied, |(index, _)| *index as usize + 1);
            drawings.extend_from_slice(&self.still[copied..needed]);
            copied = needed;
            for (index, track) in tracks {
                if let Drawing::Sprite(sprite) = &mut drawings[first + *index as usize] {
                    track.apply(sprite, moment);
                }
            }
        }
        drawings.extend_from_slice(&self.still[copied..]);
    }
}

/// `rect` is what is shown of a picture that is no cell of a grid.
fn dress_each_picture(
    animation: &mut Animation,
    dress: &Dress,
    rect: Option<TexelRect>,
    files: &mut Files,
) -> Result<(), Fault> {
    for picture in animation.pictures_mut() {
        let (image, surface) =
            dress.put_on(Some(picture.image), picture.cell.or(rect).as_slice(), files)?;
        (picture.image, picture.surface) = (image.unwrap_or(picture.image), Some(surface));
    }
    Ok(())
}
