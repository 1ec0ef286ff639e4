//! The kinds of value that can move: how each is written, and the range that it keeps to.

use glam::{Vec2, Vec3, Vec4, Vec4Swizzles};
use rushlight_core::{MAX_COORDINATE, PlacedWalls};

/// How a still value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Number,
    /// A list of this many numbers, and how to describe it.
    List(usize, &'static str),
    /// `[x, y]`, `"pointer"` or a sprite to follow.
    Position,
    /// `[x, y]`, or one number for both.
    Factors,
    /// `[x, y, z]`.
    Vector,
    /// `[x, y, z]`, or one number for all.
    Factors3,
    /// A [`Position`](Self::Position), or `[x, y, z]`, which sets the fourth channel to 1.
    Place,
    Color,
}

impl Form {
    pub fn channels(self) -> usize {
        match self {
            Self::Number => 1,
            Self::Position | Self::Factors | Self::Place => 2,
            Self::Vector | Self::Factors3 => 3,
            Self::List(length, _) => length,
            Self::Color => 4,
        }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::List(_, description) => description,
            Self::Position => "[x, y] or \"pointer\"",
            Self::Factors => "a number or [x, y]",
            Self::Vector => "[x, y, z]",
            Self::Factors3 => "a number or [x, y, z]",
            Self::Place => "[x, y], [x, y, z] or \"pointer\"",
            Self::Color => "a colour, such as \"orange\", \"#28323c\" or { linear = [r, g, b] }",
        }
    }
}

/// A form, and the range of each channel. What is written must lie in the range, and what
/// swings out of it is clamped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rule {
    pub form: Form,
    pub least: [f32; 4],
    pub most: [f32; 4],
    /// Refuses a swing out of range instead, where the clamped value would be of no use.
    pub strict: bool,
}

/// The least that must be above 0.
pub(super) const TINY: f32 = 1e-6;
const ANY: f32 = -MAX_COORDINATE;
const PAIR: Form = Form::List(2, "[x, y]");

impl Rule {
    pub const fn of(form: Form) -> Self {
        Self { form, least: [ANY; 4], most: [MAX_COORDINATE; 4], strict: false }
    }

    const fn at_least(self, least: [f32; 4]) -> Self {
        Self { least, ..self }
    }

    pub const fn number(least: f32, most: f32) -> Self {
        Self { form: Form::Number, least: [least; 4], most: [most; 4], strict: false }
    }

    /// The rule for one number of a list.
    pub fn channel(&self, index: usize) -> Self {
        Self::number(self.least[index.min(3)], self.most[index.min(3)])
    }

    /// What a number breaks, if it is out of the first channel's range.
    pub fn broken_by(&self, value: f32) -> Option<String> {
        let (least, most) = (self.least[0], self.most[0]);
        if (least..=most).contains(&value) {
            None
        } else if value > most {
            Some(format!("must be at most {most}"))
        } else if least == 0.0 {
            Some("must not be negative".to_owned())
        } else if least > 0.0 && value <= 0.0 {
            Some("must be above 0".to_owned())
        } else {
            Some(format!("must be at least {least}"))
        }
    }
}

/// One kind of value.
pub(crate) trait Kind {
    type Value;
    const NAME: &str;
    const RULE: Rule;
    fn value(channels: Vec4) -> Self::Value;
}

macro_rules! kinds {
    ($($(#[$doc:meta])* $name:ident: $value:ty = $rule:expr, $convert:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) struct $name;

        impl Kind for $name {
            type Value = $value;
            const NAME: &str = stringify!($name);
            const RULE: Rule = $rule;

            #[inline]
            fn value(channels: Vec4) -> $value {
                $convert(channels)
            }
        }
    )*};
}

fn first(channels: Vec4) -> f32 {
    channels.x
}

kinds! {
    /// Any number.
    Number: f32 = Rule::of(Form::Number), first;
    /// A number that is not negative.
    Amount: f32 = Rule::number(0.0, MAX_COORDINATE), first;
    /// A number from 0 to 1.
    Share: f32 = Rule::number(0.0, 1.0), first;
    /// How many levels light is rounded to.
    Levels: u32 = Rule::number(2.0, 256.0), |channels: Vec4| channels.x.round() as u32;
    /// A number above 0, such as a zoom.
    Ratio: f32 = Rule { strict: true, ..Rule::number(TINY, 1e6) }, first;
    /// The width of a beam in degrees.
    Spread: f32 = Rule::number(0.0, 360.0), first;
    /// A depth in tiles.
    Depth: f32 = Rule::number(0.0, PlacedWalls::MAX_DEPTH), first;
    /// A place in the world.
    Position: Vec2 = Rule::of(Form::Position), Vec4::xy;
    /// A step or a place that follows nothing.
    Offset: Vec2 = Rule::of(PAIR), Vec4::xy;
    /// A factor for each axis.
    Factors: Vec2 = Rule::of(Form::Factors), Vec4::xy;
    /// A width and a height.
    Size: Vec2 = Rule::of(Form::List(2, "[width, height]")).at_least([TINY; 4]), Vec4::xy;
    /// A width and a height, or one number for both.
    Sides: Vec2 = Rule::of(Form::Factors).at_least([TINY; 4]), Vec4::xy;
    /// A box in the world.
    Area: Vec4 =
        Rule::of(Form::List(4, "[x, y, width, height]")).at_least([ANY, ANY, TINY, TINY]),
        Vec4::from;
    /// A box in an image.
    Texels: Vec4 = Area::RULE.at_least([0.0, 0.0, TINY, TINY]), Vec4::from;
    /// A centre and a radius.
    Disc: Vec4 = Rule::of(Form::List(3, "[x, y, radius]")).at_least([ANY, ANY, TINY, ANY]),
        Vec4::from;
    /// A point, a direction or three angles in 3D.
    Vector: Vec3 = Rule::of(Form::Vector), Vec4::xyz;
    /// A factor for each axis in 3D.
    Factors3: Vec3 = Rule::of(Form::Factors3), Vec4::xyz;
    /// A place in the 2D or the 3D world.
    Place: Vec3 = Rule::of(Form::Place), Vec4::xyz;
    /// A camera's angle of view in degrees.
    FieldOfView: f32 = Rule::number(0.01, 179.0), first;
    /// A sun's height above the horizon in degrees.
    Elevation: f32 = Rule::number(0.0, 90.0), first;
    /// A light source's angular width in degrees.
    Softness: f32 = Rule::number(0.0, 90.0), first;
    /// The share of each channel that is let through.
    Tint: rushlight_core::Color = Rule { most: [1.0; 4], ..Color::RULE }, Color::value;
    /// A colour with alpha.
    Color: rushlight_core::Color = Rule {
        most: [MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE, 1.0],
        ..Rule::of(Form::Color).at_least([0.0; 4])
    }, |channels: Vec4| channels.to_array().into();
}
