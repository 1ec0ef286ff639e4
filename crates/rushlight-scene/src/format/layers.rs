//! Layers by name, which say what a light lights and what shadows it.

use rushlight_core::Layers;
use schemars::JsonSchema;
use serde::{
    Deserialize, Deserializer,
    de::{
        Error, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

use crate::{
    document::Fault,
    error::{excerpt, suggestion},
};

/// A scene's names for layers. Each takes the next free layer when it is first met.
#[derive(Clone, Debug)]
pub(crate) struct LayerNames {
    names: Vec<String>,
    /// Those that something is on.
    occupied: Layers,
}

impl Default for LayerNames {
    fn default() -> Self {
        Self { names: vec!["default".to_owned()], occupied: Layers::FIRST }
    }
}

impl LayerNames {
    fn layers(&mut self, names: &[String]) -> Result<Layers, Fault> {
        names.iter().try_fold(Layers::NONE, |layers, name| Ok(layers | self.layer(name)?))
    }

    fn layer(&mut self, name: &str) -> Result<Layers, Fault> {
        let index = self.names.iter().position(|known| known == name).unwrap_or(self.names.len());
        let most = Layers::COUNT;
        if index == most as usize {
            let problem = format!("names `{}`, but the limit is {most} layers", excerpt(name));
            return Err(Fault::new(problem).help("let some things share one; \"default\" counts"));
        }
        if index == self.names.len() {
            self.names.push(name.to_owned());
        }
        Ok(Layers::only(index as u32))
    }

    fn occupied(&self) -> impl Iterator<Item = &str> {
        let is_occupied = |&(index, _): &(u32, _)| self.occupied.meets(Layers::only(index));
        (0..).zip(&self.names).filter(is_occupied).map(|(_, name)| name.as_str())
    }
}

/// A layer's name, or a list of them. What names no layer is on "default".
#[derive(Clone, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(transparent)]
pub(crate) struct LayerSet(Names);

impl LayerSet {
    /// Puts something on these layers.
    pub fn occupy(&self, names: &mut LayerNames) -> Result<Layers, Fault> {
        let (listed, false) = self.0.listed() else {
            return Err(Fault::new("cannot have `except`").help("list the layers that it is on"));
        };
        let layers = names.layers(listed)?;
        names.occupied = names.occupied | layers;
        Ok(layers)
    }
}

/// A layer's name, a list of them, or `{ except = […] }` for all others.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(crate) struct LayerChoice {
    written: Names,
    /// Set by `load`.
    #[serde(skip)]
    layers: Option<Layers>,
}

impl LayerChoice {
    pub fn load(&mut self, names: &mut LayerNames) -> Result<(), Fault> {
        let (listed, is_inverse) = self.written.listed();
        let layers = names.layers(listed)?;
        self.layers = Some(if is_inverse { !layers } else { layers });
        Ok(())
    }

    /// Refuses a layer that nothing is on, once the whole scene is loaded.
    pub fn check(&self, names: &LayerNames) -> Result<(), Fault> {
        let is_empty = |name: &&String| names.occupied().all(|known| known != *name);
        self.written.listed().0.iter().find(is_empty).map_or(Ok(()), |name| {
            Err(Fault::new(format!("names `{}`, but nothing is on that layer", excerpt(name)))
                .help(suggestion(name, names.occupied())))
        })
    }

    /// The layers of a key that means all of them if it is left out.
    pub fn or_all(key: &Option<Self>) -> Layers {
        key.as_ref().and_then(|choice| choice.layers).unwrap_or(Layers::ALL)
    }
}

#[derive(Clone, Debug, JsonSchema, PartialEq)]
#[schemars(untagged, inline)]
enum Names {
    One(String),
    List(Vec<String>),
    AllBut(Except),
}

#[derive(Clone, Debug, Deserialize, JsonSchema, PartialEq)]
#[serde(deny_unknown_fields)]
#[schemars(inline)]
struct Except {
    /// The layers to leave out. Only lights and viewers can say this.
    except: Vec<String>,
}

impl Names {
    /// The names, and whether all others are meant.
    fn listed(&self) -> (&[String], bool) {
        match self {
            Self::One(name) => (std::slice::from_ref(name), false),
            Self::List(names) => (names, false),
            Self::AllBut(Except { except }) => (except, true),
        }
    }
}

impl<'de> Deserialize<'de> for Names {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NamesVisitor)
    }
}

struct NamesVisitor;

impl<'de> Visitor<'de> for NamesVisitor {
    type Value = Names;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("names of layers, such as [\"player\"]")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<Names, E> {
        Ok(Names::One(name.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Names, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Names::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Names, A::Error> {
        Except::deserialize(MapAccessDeserializer::new(entries)).map(Names::AllBut)
    }
}
