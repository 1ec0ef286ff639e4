//! Numbers, vectors and colours that change with time.

pub(crate) mod kinds;
mod read;
mod rhythm;
mod schema;
mod signal;
mod table;

use std::marker::PhantomData;

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use rushlight_core::{Color, MAX_COORDINATE, Rect};

use self::kinds::Kind;
pub(crate) use self::{
    rhythm::Rhythm,
    signal::{Leader, Moment, Signal},
};

/// A value of kind `K` that may move, and is in range at all times.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Moving<K> {
    signal: Signal,
    kind: PhantomData<K>,
}

impl<K: Kind> Moving<K> {
    fn new(signal: Signal) -> Self {
        Self { signal, kind: PhantomData }
    }

    /// A still value with the same number in every channel.
    pub fn splat(value: f32) -> Self {
        Self::new(Signal::Still([value; 4]))
    }

    #[inline]
    pub fn at(&self, moment: &Moment) -> K::Value {
        K::value(self.signal.at(moment).clamp(K::RULE.least.into(), K::RULE.most.into()))
    }

    /// The value of a key that may be left out.
    #[inline]
    pub fn at_or(key: &Option<Self>, moment: &Moment, default: K::Value) -> K::Value {
        key.as_ref().map_or(default, |value| value.at(moment))
    }

    /// Its value, if it never moves.
    pub fn still(&self) -> Option<K::Value> {
        self.signal.still().map(K::value)
    }

    pub fn is_still(&self) -> bool {
        self.signal.still().is_some()
    }

    /// Whether it is tied to a sprite that hides in fog.
    pub fn follows_hidden(&self, moment: &Moment) -> bool {
        self.signal.follows(|name| name.is_some_and(|name| moment.leader(name).is_hidden))
    }

    /// The foot of the standing sprite that it is tied to, if any.
    #[inline]
    pub fn carrier(&self, moment: &Moment) -> Option<Vec2> {
        self.signal.tie().and_then(|name| moment.leader(name).foot)
    }

    pub fn signal(&self) -> &Signal {
        &self.signal
    }
}

impl<K: Kind<Value = Color>> Moving<K> {
    pub fn color(color: Color) -> Self {
        Self::new(Signal::Still(color.to_array()))
    }
}

impl Moving<kinds::Vector> {
    pub fn vector(vector: Vec3) -> Self {
        Self::new(Signal::Still(vector.extend(0.0).into()))
    }
}

impl Moving<kinds::Position> {
    /// Where the sprite of this name is, as a [`Leader`].
    pub fn following(name: &str) -> Self {
        Self::new(signal::Motion::Follow(name.to_owned()).into())
    }
}

impl Moving<kinds::Place> {
    /// Its x and y.
    pub fn flattened(&self) -> Moving<kinds::Position> {
        Moving::new(self.signal.clone())
    }
}

impl Moving<kinds::Area> {
    pub fn rect_at(&self, moment: &Moment) -> Rect {
        let area = self.at(moment);
        Rect { min: area.xy(), max: area.xy() + area.zw() }
    }
}

/// The product of two colours, kept in range.
pub(crate) fn tinted(color: Color, tint: Color) -> Color {
    let product = Vec4::from(color.to_array()) * Vec4::from(tint.to_array());
    product.min(Vec4::splat(MAX_COORDINATE)).to_array().into()
}

/// Keeps a sum of positions in range.
pub(crate) fn in_range(position: Vec2) -> Vec2 {
    position.clamp(Vec2::splat(-MAX_COORDINATE), Vec2::splat(MAX_COORDINATE))
}
