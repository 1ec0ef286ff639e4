//! What entities became in the library's terms, kept on them for as long as they do not change.

use bevy::{ecs::change_detection::Tick, prelude::*};
use rushlight::Frame;
use smallvec::SmallVec;

use super::{Cameras, Library, Mirror, Presence, PresenceItem, art::ArtStamp};
use crate::complaints::Fault;

/// An entity's entries in one of the frame's lists.
#[derive(Component)]
pub struct Kept<T: Send + Sync + 'static> {
    /// `None` after a fault, so that it is tried again.
    pub stamp: Option<Stamp>,
    pub entries: SmallVec<[T; 1]>,
}

impl<T: Send + Sync> Default for Kept<T> {
    fn default() -> Self {
        Self { stamp: None, entries: default() }
    }
}

/// When all that entries were made from last changed. Unlike a change flag, this also shows a
/// removal, and what happened while the entity was hidden or disabled.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stamp {
    pub component: Tick,
    pub transform: Tick,
    /// The library's count of lost images, if they may name one.
    pub lost_images: u32,
    pub art: ArtStamp,
    pub wall: [Option<Tick>; 2],
    pub surface: Option<Tick>,
    /// The foot of the sprite that carries it.
    pub carrier: Option<Vec2>,
}

impl Stamp {
    pub(super) fn of<C>(component: &Ref<C>, at: &PresenceItem) -> Self {
        let (component, transform) = (component.last_changed(), at.transform.last_changed());
        Self { component, transform, ..default() }
    }
}

/// Picks one of a frame's lists.
type List<T> = fn(&mut Frame) -> &mut Vec<T>;
type Thing<C, T> = (Ref<'static, C>, Presence, &'static mut Kept<T>);

/// A system for a component that becomes one entry. `name` is what errors call it.
pub fn add<C: Component, T: Clone + Send + Sync + 'static>(
    name: &'static str,
    convert: fn(&C, &GlobalTransform, &mut Mirror) -> Result<T, Fault>,
    carry: fn(&mut T, Vec2),
    list: List<T>,
) -> impl FnMut(Query<Thing<C, T>>, Cameras, Mirror) {
    move |mut things, mut cameras, mut mirror| {
        for (thing, at, mut kept) in &mut things {
            let Library { lost_images, ref carriers, .. } = *mirror.library;
            let carrier = carriers.get(&at.entity).copied();
            let stamp = Stamp { lost_images, carrier, ..Stamp::of(&thing, &at) };
            if at.visibility.get() && kept.stamp != Some(stamp) {
                let mut entry =
                    mirror.checked(at.entity, name, |it| convert(&thing, &at.transform, it));
                entry.iter_mut().zip(carrier).for_each(|(entry, foot)| carry(entry, foot));
                *kept = Kept {
                    stamp: entry.is_some().then_some(stamp),
                    entries: entry.into_iter().collect(),
                };
            }
        }
        hand_out(&mut cameras, list, || things.iter().map(|(_, at, kept)| (at, kept)));
    }
}

/// Adds to each camera's frame the entries of what exists for it.
pub fn hand_out<'w, 's, T, I>(cameras: &mut Cameras, list: List<T>, things: impl Fn() -> I)
where
    T: Clone + Send + Sync + 'static,
    I: Iterator<Item = (PresenceItem<'w, 's>, &'w Kept<T>)>,
{
    for camera in cameras {
        let camera = camera.into_inner();
        let Some(list) = camera.frame.as_mut().map(list) else { continue };
        things().for_each(|(at, kept)| {
            if !kept.entries.is_empty() && at.exists_for(&camera.layers) {
                list.extend_from_slice(&kept.entries);
            }
        });
    }
}
