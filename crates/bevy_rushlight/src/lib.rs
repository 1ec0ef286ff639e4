//! Lights a Bevy game's own sprites, meshes and tile maps with rushlight.
//!
//! Add the [`RushlightPlugin`], put [`Lighting2d`] on a camera, and spawn a [`Light2d`]. Everything
//! here is in Bevy's terms: y is up, and angles are radians, anticlockwise.

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;

mod axes;
mod complaints;
mod components;
mod gather;
mod query;
mod render;

use bevy::{
    asset::AssetEventSystems,
    camera::{CameraUpdateSystems, visibility::VisibilitySystems},
    image::ImageFilterMode,
    prelude::*,
};

pub use self::{
    components::*,
    query::{FogMemories, LightProbe, LightQuery},
    render::ShaderStalls,
};
pub use rushlight::{InputError, Sight};

/// Lights what each camera with [`Lighting2d`] draws. Add it after Bevy's `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct RushlightPlugin;

/// The systems in `PostUpdate` that read the components. A [`LightQuery`] answers for the moment
/// at which they last ran.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RushlightSystems;

impl Plugin for RushlightPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Lighting2d>()
            .register_type::<Light2d>()
            .register_type::<Occluder2d>()
            .register_type::<Wall2d>()
            .register_type::<Surface2d>()
            .register_type::<Flare2d>()
            .register_type::<Viewer2d>()
            .register_type::<FogOfWar>()
            .register_type::<HiddenInFog>()
            .register_type::<DepthFade>()
            .register_type::<LightDither>()
            .register_type::<LightBloom>()
            .register_type::<ColorPalette>()
            .register_type::<GlobalIllumination>()
            .init_resource::<gather::Library>()
            .init_resource::<ShaderStalls>()
            .configure_sets(
                PostUpdate,
                RushlightSystems
                    .after(AssetEventSystems)
                    .after(CameraUpdateSystems)
                    .after(TransformSystems::Propagate)
                    .after(VisibilitySystems::MarkNewlyHiddenEntitiesInvisible)
                    .after(VisibilitySystems::CheckVisibility),
            );
        gather::add_systems(app);
    }

    fn finish(&self, app: &mut App) {
        let is_smooth =
            |images: &&ImagePlugin| images.default_sampler.mag_filter == ImageFilterMode::Linear;
        let smooths = app.get_added_plugins::<ImagePlugin>().iter().any(is_smooth);
        app.world_mut().resource_mut::<gather::Library>().smooths_by_default = smooths;
        render::add_systems(app);
    }
}
