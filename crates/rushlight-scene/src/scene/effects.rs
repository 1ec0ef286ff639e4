//! A scene's flares, and what is done to its light and its picture.

use glam::UVec2;
use rushlight_core::{Camera, Frame};

use crate::{
    format::{
        BloomTable, DarknessTable, DepthTable, DitherTable, FlareTable, GiTable, LoadedPalette,
        Pass, PinholeTable,
    },
    moving::Moment,
};

#[derive(Debug)]
pub(super) struct Effects {
    pub gi: Option<GiTable>,
    pub depth: Option<DepthTable>,
    pub darkness: DarknessTable,
    pub dither: Option<DitherTable>,
    pub flares: Vec<FlareTable>,
    pub bloom: Option<BloomTable>,
    pub passes: Vec<Pass>,
    pub palette: Option<LoadedPalette>,
    pub pinhole: Option<PinholeTable>,
    pub pixel_art: bool,
}

impl Effects {
    pub fn fill(&self, moment: &Moment, (camera, size): (&Camera, UVec2), frame: &mut Frame) {
        frame.gi = self.gi.as_ref().map(|gi| gi.at(moment));
        frame.depth = self.depth.as_ref().map(|depth| depth.at(moment));
        frame.darkness = self.darkness.at(moment);
        frame.dither = self.dither.as_ref().map(|dither| dither.at(moment));
        frame.flares.extend(self.flares.iter().map(|flare| flare.at(moment)));
        frame.bloom = self.bloom.as_ref().map(|bloom| bloom.at(moment));
        frame.custom_passes.extend(self.passes.iter().map(|pass| pass.at(moment)));
        frame.palette = self.palette.as_ref().map(|palette| palette.at(moment));
        (frame.pixel_art, frame.overlay_scale) = (self.pixel_art, 1.0);
        let zoom = if self.pixel_art { camera.pixel_art_zoom() } else { camera.zoom };
        let shown = Camera { zoom, ..*camera };
        frame.pinhole = self.pinhole.as_ref().map(|pinhole| pinhole.at(moment, &shown, size));
    }
}
