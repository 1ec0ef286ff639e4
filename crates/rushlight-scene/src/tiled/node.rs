//! The one tree that both of Tiled's formats are read into. It has the shape of the XML.

use std::sync::Arc;

use glam::Vec2;

use super::{json, xml};
use crate::{
    Error,
    error::{Place, Result, Source, excerpt, suggestion},
    limits,
};

/// No number in a map may be larger, so that sums of them can still be drawn.
const LARGEST: f64 = 1e7;

/// The way out of a file that Tiled cannot have written.
pub(super) const SAVE_AGAIN: &str = "the file is cut off or damaged; save it again from Tiled";

#[derive(Debug)]
pub(super) struct Node {
    pub tag: String,
    pub place: Place,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Node>,
    pub content: String,
}

#[derive(Debug)]
pub(super) struct Attribute {
    pub name: String,
    pub value: String,
    pub place: Place,
}

impl Attribute {
    pub fn error(&self, rule: impl std::fmt::Display) -> Error {
        self.place.error(format!("`{}` is {:?}, {rule}", self.name, excerpt(&self.value)))
    }
}

impl Node {
    pub fn new(tag: impl Into<String>, place: Place) -> Self {
        Self {
            tag: tag.into(),
            place,
            attributes: vec![],
            children: vec![],
            content: String::new(),
        }
    }

    /// Reads a file of either format, which must hold a `tag` such as `map` or `tileset`.
    pub fn parse(source: &Arc<Source>, tag: &str) -> Result<Self> {
        let root = match source.text.trim_start().starts_with(['{', '[']) {
            true => json::parse(source, tag)?,
            false => xml::parse(source)?,
        };
        if root.tag != tag {
            let cause = format!("this file holds a `{}`, not a Tiled {tag}", excerpt(&root.tag));
            return Err(root.place.error(cause).help(format!("name a {tag} saved by Tiled")));
        }
        root.check_names(limits::NAME_BYTES)?;
        Ok(root)
    }

    /// A layer's or property's full name repeats the names around it.
    fn check_names(&self, room: usize) -> Result<()> {
        let Some(room) = room.checked_sub(self.text("name").len()) else {
            let most = limits::NAME_BYTES;
            let cause = format!("this name, with those of its groups, is over {most} bytes long");
            return Err(self.place.error(cause).help("shorten the names"));
        };
        self.children.iter().try_for_each(|child| child.check_names(room))
    }

    /// `items` is how many elements and attributes the file has had up to `place`.
    pub fn check_items(items: usize, place: &Place) -> Result<()> {
        if items as u64 > limits::FILE_ITEMS {
            let cause =
                format!("this file has over {} elements and attributes", limits::FILE_ITEMS);
            return Err(place.error(cause).help("split the map, or use tile layers for objects"));
        }
        Ok(())
    }

    pub fn check_depth(depth: usize, place: &Place) -> Result<()> {
        if depth > limits::NESTING {
            let cause = format!("this is nested more than {} deep", limits::NESTING);
            return Err(place.error(cause).help("use fewer groups within groups"));
        }
        Ok(())
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>, place: Place) {
        self.attributes.push(Attribute { name: name.to_owned(), value: value.into(), place });
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.tag == tag)
    }

    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag == tag)
    }

    /// An attribute that is there and not empty.
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|it| it.name == name).filter(|it| !it.value.is_empty())
    }

    pub fn text(&self, name: &str) -> &str {
        self.attribute(name).map_or("", |attribute| &attribute.value)
    }

    pub fn lacks(&self, name: &str) -> Error {
        self.place.error(format!("this {} has no `{name}`", self.tag)).help(SAVE_AGAIN)
    }

    fn within(&self, name: &str, least: f64, most: f64, whole: bool) -> Result<Option<f64>> {
        let Some(attribute) = self.attribute(name) else { return Ok(None) };
        let fits = |value: &f64| (least..=most).contains(value) && !(whole && value.fract() != 0.0);
        let kind = if whole { "a whole number" } else { "a number" };
        match attribute.value.trim().parse().ok().filter(fits) {
            None => Err(attribute.error(format!("but must be {kind} from {least} to {most}"))),
            value => Ok(value),
        }
    }

    pub fn number(&self, name: &str) -> Result<Option<f32>> {
        Ok(self.within(name, -LARGEST, LARGEST, false)?.map(|value| value as f32))
    }

    pub fn pair(&self, [x, y]: [&str; 2], default: f32) -> Result<Vec2> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(default), self.number(y)?.unwrap_or(default)))
    }

    /// A count or an id.
    pub fn count(&self, name: &str) -> Result<Option<u32>> {
        Ok(self.within(name, 0.0, u32::MAX.into(), true)?.map(|value| value as u32))
    }

    /// A length in pixels that must be given.
    pub fn side(&self, name: &str) -> Result<u32> {
        let side = self.within(name, 1.0, limits::IMAGE_SIDE.into(), true)?;
        side.map(|side| side as u32).ok_or_else(|| self.lacks(name))
    }

    pub fn opacity(&self) -> Result<f32> {
        Ok(self.number("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0))
    }

    pub fn flag(&self, name: &str) -> Result<Option<bool>> {
        self.choice(name, &[("1", true), ("0", false), ("true", true), ("false", false)])
    }

    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
        let Some(attribute) = self.attribute(name) else { return Ok(None) };
        let given = attribute.value.trim();
        match choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(given)) {
            Some((_, choice)) => Ok(Some(*choice)),
            None => Err(attribute
                .error("which is not a known value")
                .help(suggestion(given, choices.iter().map(|(word, _)| *word)))),
        }
    }
}

/// The red, green, blue and alpha of Tiled's `#AARRGGBB` or `#RRGGBB`.
pub(crate) fn color_bytes(text: &str) -> Option<[u8; 4]> {
    let digits = text.strip_prefix('#')?;
    let [alpha, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([r, g, b, u8::MAX]),
        8 => Some([r, g, b, alpha]),
        _ => None,
    }
}
