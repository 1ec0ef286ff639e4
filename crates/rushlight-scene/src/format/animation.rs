//! The keys that choose the pictures of a sprite or billboard.

use std::path::Path;

use glam::{UVec2, uvec2};
use rushlight_core::{ImageId, TexelRect};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{check_rect, rect_within};
use crate::{
    animation::{Animation, Direction, Picture},
    aseprite::Selection,
    document::Fault,
    files::{FileError, Files, is_aseprite},
    limits,
    moving::{Moving, kinds::Texels},
};

const SHEET_FPS: f64 = 10.0;
const FPS: std::ops::RangeInclusive<f64> = 0.001..=1000.0;

/// Plays the cells of a sprite sheet, or changes how an Aseprite file plays.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AnimationTable {
    /// Cuts the image, or its `rect`, into frames of this width and height, row by row.
    grid: Option<[u32; 2]>,
    /// Texels before the grid's first column and row.
    margin: u32,
    /// Texels between the grid's frames.
    spacing: u32,
    /// The frames to play, counted from 0 in the grid, the tag or the file. Default: all.
    frames: Option<Vec<u32>>,
    /// The first frame to play, in place of `frames`.
    from: Option<u32>,
    /// The last frame to play, in place of `frames`.
    to: Option<u32>,
    /// Frames a second. Default: 10 for a grid, or else the file's own durations.
    #[schemars(range(min = 0.001, max = 1000))]
    fps: Option<f64>,
    /// The order of the frames. Default: the tag's, or "forward".
    direction: Option<Direction>,
    /// Plays for ever, or else once, and stays on its last frame. Default: as the tag says, or true.
    #[serde(rename = "loop")]
    loops: Option<bool>,
}

/// The keys that sprites and billboards share.
pub(crate) struct Art<'a> {
    pub image: Option<&'a str>,
    pub layer: Option<&'a str>,
    pub tag: Option<&'a str>,
    pub animation: Option<&'a AnimationTable>,
    pub rect: Option<&'a Moving<Texels>>,
}

fn bad_image(error: FileError) -> Fault {
    Fault::from(error).under("image")
}

impl Art<'_> {
    /// The first image, and the animation unless that image is all there is to show.
    pub fn load(
        &self,
        folder: &Path,
        files: &mut Files,
    ) -> Result<(Option<ImageId>, Option<Animation>), Fault> {
        let aseprite = self.image.filter(|name| is_aseprite(name));
        let has_grid = self.animation.is_some_and(|table| table.grid.is_some());
        if aseprite.is_none() {
            if let Some(key) = self.layer.map(|_| "layer").or(self.tag.map(|_| "tag")) {
                let fault = Fault::new("needs an Aseprite file as `image`");
                return Err(fault.help("name an .aseprite or .ase file, or remove it").under(key));
            }
            if self.animation.is_some() && !(has_grid && self.image.is_some()) {
                let fault = Fault::new("needs an `image` and a `grid`, or an Aseprite file");
                return Err(fault
                    .help("give `grid = [width, height]` of a frame")
                    .under("animation"));
            }
        }
        let Some(name) = self.image else { return Ok((None, None)) };
        let default = AnimationTable::default();
        let table = self.animation.unwrap_or(&default);
        let (mut direction, mut passes) = (Direction::default(), 0);
        let mut steps = Vec::new();
        let image = if aseprite.is_some() {
            let file = files.aseprite(folder, name).map_err(bad_image)?;
            let mut run = 0..=file.frames.len() - 1;
            if let Some(tag) = self.tag.map(|name| file.tag(name)).transpose()? {
                (run, direction, passes) = (tag.frames.clone(), tag.direction, tag.passes);
            }
            let layers = self.layer.map(|name| file.layers_called(name)).transpose()?;
            let (first, count) = (*run.start(), run.count() as u32);
            for frame in if has_grid { vec![0] } else { table.chosen(count, files)? } {
                let frame = first + frame as usize;
                let selection = Selection { frame, picked: layers.clone(), hidden: Vec::new() };
                let image = files.flattened(&file, selection).map_err(bad_image)?;
                steps.push((
                    Picture { image, cell: None, surface: None },
                    file.frames[frame].seconds,
                ));
            }
            steps[0].0.image
        } else {
            files.image(folder, name).map_err(bad_image)?
        };
        let whole = files.assets.images[image].whole();
        self.rect.map_or(Ok(()), |rect| check_rect(rect, whole.size))?;
        if let Some(size) = table.grid {
            let cells = table.cells(size.into(), self.area(whole)?, files)?.into_iter();
            let picture = |cell| Picture { image, cell: Some(cell), surface: None };
            steps = cells.map(|cell| (picture(cell), 1.0 / SHEET_FPS)).collect();
        }
        files.has_motion |= steps.len() > 1;
        if steps.is_empty() {
            return Ok((Some(image), None));
        }
        Ok((Some(image), Some(table.play(steps, direction, passes)?)))
    }

    /// The part of the image that a grid lies in.
    fn area(&self, whole: TexelRect) -> Result<TexelRect, Fault> {
        let Some(rect) = self.rect else { return Ok(whole) };
        let moves = || Fault::new("moves, but holds a grid").help("keep it still").under("rect");
        Ok(rect_within(rect.still().ok_or_else(moves)?, whole.size))
    }
}

impl AnimationTable {
    fn fault(key: &str, problem: impl std::fmt::Display, help: &str) -> Fault {
        Fault::new(problem).help(help).under(key).under("animation")
    }

    fn cells(
        &self,
        size: UVec2,
        area: TexelRect,
        files: &mut Files,
    ) -> Result<Vec<TexelRect>, Fault> {
        let room = area.size.saturating_sub(UVec2::splat(self.margin));
        if size.min_element() == 0 || size.cmpgt(room).any() {
            let problem = format!("is {size}, but must be from [1, 1] to {room}");
            return Err(Self::fault(
                "grid",
                problem,
                "give one frame's width and height in texels",
            ));
        }
        let stride = size.saturating_add(UVec2::splat(self.spacing));
        let count = (room - size) / stride + 1;
        let cell = |index| {
            let min = area.min + self.margin + uvec2(index % count.x, index / count.x) * stride;
            TexelRect { min, size }
        };
        Ok(self.chosen(count.element_product(), files)?.into_iter().map(cell).collect())
    }

    /// Which of `count` frames play. Never none.
    fn chosen(&self, count: u32, files: &mut Files) -> Result<Vec<u32>, Fault> {
        let highest = self.frames.iter().flatten().copied().max();
        for (key, frame) in [("frames", highest), ("from", self.from), ("to", self.to)] {
            if let Some(frame) = frame.filter(|&frame| frame >= count) {
                let problem = format!("names frame {frame}, but the last is {}", count - 1);
                return Err(Self::fault(key, problem, "count frames from 0"));
            }
        }
        let run = self.from.unwrap_or(0)..self.to.map_or(count, |to| to + 1);
        let length = self.frames.as_ref().map_or(run.len(), Vec::len);
        files.animation_frames += length as u64;
        match &self.frames {
            Some(_) if self.from.or(self.to).is_some() => {
                Err(Self::fault("frames", "is given with `from` or `to`", "keep one or the other"))
            }
            Some(_) if length == 0 => Err(Self::fault("frames", "is empty", "list a frame")),
            None if length == 0 => {
                Err(Self::fault("to", "is before `from`", "swap them, and set `direction`"))
            }
            _ if files.animation_frames > limits::ANIMATION_FRAMES => {
                let most = limits::ANIMATION_FRAMES;
                Err(Fault::new(format!("brings the scene to over {most} frames of animation"))
                    .help("play fewer frames"))
            }
            frames => Ok(frames.clone().unwrap_or_else(|| run.collect())),
        }
    }

    /// Plays the steps as a tag would, but for what this table changes.
    fn play(
        &self,
        mut steps: Vec<(Picture, f64)>,
        direction: Direction,
        passes: u16,
    ) -> Result<Animation, Fault> {
        if self.grid.is_none() && self.margin.max(self.spacing) > 0 {
            let fault = Fault::new("has a `margin` or `spacing`, but no `grid`");
            return Err(fault.help("add `grid = [width, height]`").under("animation"));
        }
        if let Some(fps) = self.fps {
            if !FPS.contains(&fps) {
                let problem =
                    format!("is {fps}, but must be from {} to {}", FPS.start(), FPS.end());
                return Err(Self::fault("fps", problem, "for a still picture, list one frame"));
            }
            steps.iter_mut().for_each(|(_, seconds)| *seconds = 1.0 / fps);
        }
        let direction = self.direction.unwrap_or(direction);
        let passes = match (self.loops, direction) {
            (Some(true), _) => 0,
            (Some(false), Direction::PingPong | Direction::PingPongReverse) => 2,
            (Some(false), _) => 1,
            (None, _) => passes,
        };
        Ok(Animation::new(steps, direction, passes))
    }
}
