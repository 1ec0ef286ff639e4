//! Fills a frame for each lit camera from the entities that it sees.

mod art;
mod carriers;
mod chunks;
mod kept;
mod lens;
mod library;
mod occluders;
mod stand_ins;
mod walls;

use bevy::{
    camera::{
        CompositingSpace,
        visibility::{RenderLayers, VisibleEntities},
    },
    ecs::{entity::EntityHashSet, query::QueryData},
    prelude::*,
};
use rushlight::{Blending, Frame, Sight};

use self::lens::Lens;
pub use self::{
    kept::Kept,
    library::{Library, Mirror},
};
use crate::{
    ColorPalette, DepthFade, Flare2d, FogOfWar, GlobalIllumination, HiddenInFog, Light2d,
    LightBloom, LightDither, Lighting2d, RushlightSystems, Viewer2d,
    axes::{self, Place},
};

pub fn add_systems(app: &mut App) {
    let gather = (
        start_frames,
        carriers::find,
        kept::add("Light2d", Light2d::convert, carriers::carry_light, |frame| &mut frame.lights),
        kept::add("Viewer2d", Viewer2d::convert, carriers::carry_viewer, |frame| {
            &mut frame.viewers
        }),
        kept::add("Flare2d", Flare2d::convert, |_, _| {}, |frame| &mut frame.flares),
        occluders::add,
        stand_ins::add,
        look_through_fog,
    );
    let systems = (library::sweep, gather.chain().run_if(any_with_component::<Lighting2d>));
    app.add_systems(PostUpdate, systems.chain().in_set(RushlightSystems));
}

/// What a lit camera sees.
#[derive(Component, Default)]
pub struct CameraFrame {
    /// `None` while the camera is inactive or its `Lighting2d` has a fault.
    pub frame: Option<Frame>,
    pub lens: Option<Lens>,
    layers: RenderLayers,
    /// Whose each of the frame's drawings is.
    owners: Vec<Entity>,
}

type Cameras<'w, 's> = Query<'w, 's, &'static mut CameraFrame, With<Lighting2d>>;

impl CameraFrame {
    /// The frame, if the camera sees what is on these layers.
    fn for_layers(&mut self, layers: &RenderLayers) -> Option<&mut Frame> {
        self.frame.as_mut().filter(|_| self.layers.intersects(layers))
    }
}

/// Where an entity is, and for whom.
#[derive(QueryData)]
struct Presence {
    entity: Entity,
    transform: Ref<'static, GlobalTransform>,
    visibility: &'static InheritedVisibility,
    layers: Option<Ref<'static, RenderLayers>>,
}

impl PresenceItem<'_, '_> {
    fn place(&self) -> Place {
        Place::from(&*self.transform)
    }

    fn layers(&self) -> &RenderLayers {
        self.layers.as_deref().unwrap_or_default()
    }

    /// Whether it counts for a camera that sees these layers.
    fn exists_for(&self, layers: &RenderLayers) -> bool {
        self.visibility.get() && layers.intersects(self.layers())
    }
}

#[derive(QueryData)]
struct Settings {
    entity: Entity,
    camera: &'static Camera,
    transform: &'static GlobalTransform,
    space: Option<&'static CompositingSpace>,
    layers: Option<&'static RenderLayers>,
    lighting: &'static Lighting2d,
    depth: Option<&'static DepthFade>,
    fog: Option<&'static FogOfWar>,
    dither: Option<&'static LightDither>,
    bloom: Option<&'static LightBloom>,
    palette: Option<&'static ColorPalette>,
    gi: Option<&'static GlobalIllumination>,
}

fn start_frames(
    mut cameras: Query<(Settings, &mut CameraFrame)>,
    clear_color: Option<Res<ClearColor>>,
    mut mirror: Mirror,
) {
    for (settings, mut seen) in &mut cameras {
        let SettingsItem { entity, camera, lighting, fog, dither, bloom, palette, gi, .. } =
            settings;
        let mut frame = seen.frame.take().unwrap_or_default();
        if !camera.is_active {
            continue;
        }
        frame.clear();
        frame.blending = Blending::Linear;
        let is_opaque = match camera.clear_color {
            ClearColorConfig::Default => {
                clear_color.as_ref().is_some_and(|it| it.0.is_fully_opaque())
            }
            ClearColorConfig::Custom(color) => color.is_fully_opaque(),
            ClearColorConfig::None => false,
        };
        frame.background.a = is_opaque.into();
        frame.ambient = axes::color(lighting.ambient);
        frame.darkness = lighting.darkness();
        frame.foreshortening = lighting.foreshortening;
        frame.fog =
            fog.and_then(|it| mirror.checked(entity, "FogOfWar", |m| it.convert(entity, m)));
        frame.dither =
            dither.and_then(|it| mirror.checked(entity, "LightDither", |m| it.convert(m)));
        let Library { complaints, assets, .. } = &mut *mirror.library;
        frame.depth =
            settings.depth.and_then(|it| complaints.check(entity, "DepthFade", it.convert()));
        frame.bloom = bloom.and_then(|it| complaints.check(entity, "LightBloom", it.convert()));
        frame.palette =
            palette.and_then(|it| complaints.check(entity, "ColorPalette", it.convert()));
        frame.gi = gi.and_then(|it| complaints.check(entity, "GlobalIllumination", it.convert()));
        let lens = Lens::of(camera, settings.transform, settings.space);
        seen.lens = complaints.check(entity, "Lighting2d", lens).flatten();
        frame.pixel_art =
            lighting.pixel_art && seen.lens.is_some_and(|it| it.camera.zoom.fract() == 0.0);
        seen.frame = complaints.check(entity, "Lighting2d", frame.validate(assets)).map(|()| frame);
        seen.layers.clone_from(settings.layers.unwrap_or_default());
    }
}

/// Adds to each camera's memory, and keeps it from drawing what hides in its fog.
fn look_through_fog(
    mut cameras: Query<(Entity, &mut CameraFrame, &mut VisibleEntities), With<Lighting2d>>,
    hiders: Query<Presence, With<HiddenInFog>>,
    mut library: ResMut<Library>,
) {
    let Library { assets, complaints, .. } = &mut *library;
    for (camera, mut seen, mut visible) in &mut cameras {
        let CameraFrame { frame, owners, .. } = &mut *seen;
        let Some(frame) = frame.as_mut().filter(|frame| frame.fog.is_some()) else { continue };
        complaints.check(camera, "memory of the FogOfWar", assets.remember(frame));
        if hiders.is_empty() {
            continue;
        }
        let Ok(mut query) = rushlight::Query::new(frame, assets) else { continue };
        let hidden =
            hiders.iter().filter(|at| query.sight(at.place().position()) != Sight::Visible);
        let hidden: EntityHashSet = hidden.map(|at| at.entity).collect();
        drop(query);
        let mut owners = owners.iter();
        frame.drawings.retain(|_| owners.next().is_some_and(|owner| !hidden.contains(owner)));
        for entities in visible.entities.values_mut() {
            entities.retain(|entity| !hidden.contains(entity));
        }
    }
}
