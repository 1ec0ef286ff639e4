//! What a light buffer is made from, and where that lies on screen.

use glam::UVec2;
use rushlight_core::{Assets, Frame, LightSource, Rect, shadow::Casters};

use crate::{
    lighting::{standing::Panels, walls::Ground},
    screen::Screen,
};

#[derive(Clone, Copy)]
pub(crate) struct LightPassInput<'a> {
    pub screen: &'a Screen,
    pub assets: &'a Assets,
    pub frame: &'a Frame,
    pub ground: &'a Ground,
    /// With these, the light buffer is the standing atlas, and `screen` holds their ground.
    pub panels: Option<&'a Panels>,
    /// Whether the light buffer also holds the light's direction, for normal maps.
    pub has_direction: bool,
}

impl LightPassInput<'_> {
    /// That of the light buffer.
    pub fn size(&self) -> UVec2 {
        self.panels.map_or(self.screen.size, |panels| panels.size)
    }

    /// How far from its position a light may act.
    pub fn slack(&self) -> f32 {
        Casters::greatest_shift(self.frame, self.assets) + 1.0 / self.screen.camera.zoom
    }

    /// A box in the world around the points whose light is wanted.
    pub fn receivers(&self) -> Rect {
        self.screen.visible.grown(self.ground.margin / self.screen.camera.zoom)
    }

    /// Tells the lights that may reach any of them.
    pub fn is_in_view(&self) -> impl Fn(LightSource) -> bool + use<> {
        let (slack, receivers) = (self.slack(), self.receivers());
        move |light| light.bounds(slack).overlaps(receivers)
    }
}
