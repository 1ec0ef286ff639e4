//! Chooses which tiles and objects of a map are walls.

use glam::Vec2;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::catalog::Known;
use crate::{
    document::Fault,
    error::suggestion,
    format::{LayerNames, MovingBlocking, WallFilter, WallShape, WordOr},
    tiled::{Look, Marks, Role, Tileset},
};

#[derive(Clone, Debug)]
pub(super) struct Filters(Vec<Filter>);

#[derive(Clone, Debug)]
struct Filter {
    tests: WallFilter,
    blocking: MovingBlocking,
    has_matched: bool,
}

/// Which parts of one tile are wall, and how the filters say that each blocks light.
#[derive(Default)]
pub(super) struct Choice {
    pub parts: SmallVec<[(Part, MovingBlocking); 1]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    Cell,
    Alpha,
    /// The index of a collision shape.
    Collision(usize),
}

impl Choice {
    /// A later filter's keys win.
    fn add(&mut self, part: Part, blocking: &MovingBlocking) {
        match self.parts.iter_mut().find(|(known, _)| *known == part) {
            Some((_, earlier)) => *earlier = blocking.over(earlier),
            None => self.parts.push((part, blocking.clone())),
        }
    }
}

impl Filters {
    /// Checks every name and id in the filters against the map.
    pub fn new(
        written: Vec<WordOr<String, WallFilter>>,
        looks: &[&Look],
        tilesets: &[&Tileset],
        names: &mut LayerNames,
    ) -> Result<Self, Fault> {
        let filters = written.into_iter().enumerate().map(|(index, written)| {
            let mut tests = match written {
                WordOr::Word(layer) => WallFilter { layer: Some(layer), ..WallFilter::default() },
                WordOr::Value(tests) => tests,
            };
            let blocking = check(&tests, looks, tilesets).and_then(|()| tests.blocking(names));
            let blocking = blocking.map_err(|it| it.under(index).under("occluders"))?;
            tests.ids.iter_mut().chain([&mut tests.except_ids]).for_each(|ids| ids.sort_unstable());
            Ok(Filter { tests, blocking, has_matched: false })
        });
        filters.collect::<Result<_, _>>().map(Self)
    }

    /// The indices of the filters that look at a layer.
    pub fn watching(&self, look: &Look, role: Role) -> Vec<usize> {
        let watches = |index: &usize| {
            let tests @ WallFilter { layer, int_grid, .. } = &self.0[*index].tests;
            let suits = match role {
                Role::Values { .. } => !tests.wants_pictures(),
                Role::Dressing => int_grid.is_none() && tests.wants_pictures(),
                Role::Tiles => int_grid.is_none(),
            };
            let is_named = layer.is_some() || int_grid.is_some();
            suits
                && layer.iter().chain(int_grid).all(|name| look.is_within(name))
                && (is_named || look.parallax == Vec2::ONE)
        };
        (0..self.0.len()).filter(watches).collect()
    }

    /// What the filters choose of a tile in a layer, or of a tile object with these marks. Those
    /// that name no shape take the `usual` one.
    pub fn choose_of_tile(
        &mut self,
        watching: &[usize],
        look: &Look,
        known: &Known,
        object: Option<&Marks>,
        usual: WallShape,
    ) -> Choice {
        let marks = object.into_iter().chain(known.info.map(|info| &info.marks));
        let mut choice = Choice::default();
        for &index in watching {
            let Filter { tests, blocking, has_matched } = &mut self.0[index];
            let is_among = |ids: &Vec<u32>| ids.binary_search(&known.tile.id).is_ok();
            if tests.tileset.as_ref().is_some_and(|name| *name != known.tileset.name)
                || !tests.ids.as_ref().is_none_or(is_among)
                || is_among(&tests.except_ids)
            {
                continue;
            }
            let mut offer = |part, own: Option<_>| {
                if passes(tests, own.into_iter().chain(marks.clone()), look) {
                    choice.add(part, blocking);
                    *has_matched = true;
                }
            };
            match tests.shape.unwrap_or(usual) {
                WallShape::Cell => offer(Part::Cell, None),
                WallShape::Alpha => offer(Part::Alpha, None),
                WallShape::Collision => {
                    for (shape, (_, own, _)) in known.entry.collision.iter().enumerate() {
                        offer(Part::Collision(shape), Some(own));
                    }
                }
            }
        }
        choice
    }

    /// How the filters say that a shape object blocks light, if one chooses it.
    pub fn choose_shape(
        &mut self,
        watching: &[usize],
        look: &Look,
        marks: &Marks,
    ) -> Option<MovingBlocking> {
        let mut chosen = None;
        for &index in watching {
            let Filter { tests, blocking, has_matched } = &mut self.0[index];
            let wants_tiles = tests.tileset.is_some() || tests.ids.is_some();
            if !wants_tiles && passes(tests, [marks].into_iter(), look) {
                (chosen, *has_matched) = (Some(blocking.over(&chosen.unwrap_or_default())), true);
            }
        }
        chosen
    }

    /// Counts what a copy of these has chosen in another map as their own.
    pub fn add_matches(&mut self, copy: &Self) {
        self.0.iter_mut().zip(&copy.0).for_each(|(own, it)| own.has_matched |= it.has_matched);
    }

    /// Refuses a filter that has chosen nothing. `marks` are those that it might have meant.
    pub fn check_matched<'a>(&self, marks: impl Iterator<Item = &'a Marks>) -> Result<(), Fault> {
        let Some(index) = self.0.iter().position(|filter| !filter.has_matched) else {
            return Ok(());
        };
        let (mut classes, mut properties) = (Vec::new(), Vec::new());
        for marks in marks {
            classes.extend(Some(marks.class.as_str()).filter(|class| !class.is_empty()));
            properties.extend(marks.properties.iter().map(|property| property.name.as_str()));
        }
        let tests = &self.0[index].tests;
        let unknown = |given: &Option<String>, mut known: Vec<&str>| {
            known.sort_unstable();
            known.dedup();
            let given = given.as_deref().filter(|given| !known.contains(given))?;
            Some(format!("the map has no `{given}`: {}", suggestion(given, known)))
        };
        let help = unknown(&tests.class, classes).or(unknown(&tests.property, properties));
        let help = help.as_deref().unwrap_or(match tests.shape.unwrap_or_default() {
            WallShape::Cell | WallShape::Alpha => {
                "no tile or shape in the map passes it; loosen it or remove it"
            }
            WallShape::Collision => {
                "draw shapes in Tiled's collision editor, or use shape = \"cell\""
            }
        });
        Err(Fault::new("matches nothing").help(help).under(index).under("occluders"))
    }
}

/// Tests class and property against `marks`, nearest first, and then against the layer's.
fn passes<'a>(
    tests: &WallFilter,
    marks: impl Iterator<Item = &'a Marks> + Clone,
    look: &'a Look,
) -> bool {
    let mut marks = marks.chain(look.lineage.iter().rev().map(|heading| &heading.marks));
    tests.class.as_ref().is_none_or(|class| marks.clone().any(|marks| marks.class == *class))
        && tests
            .property
            .as_ref()
            .is_none_or(|it| marks.find_map(|marks| marks.is_set(it)) == Some(true))
}

fn check(tests: &WallFilter, looks: &[&Look], tilesets: &[&Tileset]) -> Result<(), Fault> {
    if let Some(name) = &tests.layer {
        check_layer(name, looks).map_err(|fault| fault.under("layer"))?;
    }
    let int_grids = tilesets.iter().filter(|it| it.is_int_grid).map(|it| it.name.as_str());
    if let Some(name) = &tests.int_grid
        && int_grids.clone().all(|known| known != name)
    {
        let fault = Fault::new(format!("names `{name}`, but the map has no such IntGrid layer"));
        return Err(fault.help(suggestion(name, int_grids)).under("int_grid"));
    }
    let named =
        tests.int_grid.as_ref().or(tests.layer.as_ref()).and_then(|it| it.rsplit('/').next());
    let int_grid = int_grids.clone().find(|&it| !tests.wants_pictures() && Some(it) == named);
    let is_meant = |tileset: &&Tileset| match (&tests.tileset, int_grid) {
        (Some(name), _) => !tileset.is_int_grid && *name == tileset.name,
        (None, Some(name)) => tileset.is_int_grid && name == tileset.name,
        (None, None) => true,
    };
    let meant = tilesets.iter().copied().filter(is_meant);
    if let (Some(name), None) = (&tests.tileset, meant.clone().next()) {
        return Err(unknown_tileset(name, tilesets.iter().copied()).under("tileset"));
    }
    for (key, ids) in [("ids", tests.ids.as_ref()), ("except_ids", Some(&tests.except_ids))] {
        for (index, &id) in ids.into_iter().flatten().enumerate() {
            if meant.clone().all(|tileset| tileset.picture(id).is_none()) {
                let fault = match int_grid {
                    Some(name) => Fault::new(format!("is {id}, but `{name}` has no such value"))
                        .help("use the value that LDtk shows, which counts from 1"),
                    None => Fault::new(format!("is {id}, but no such tile is in the tileset"))
                        .help("use the ID that Tiled shows, which counts from 0 in each tileset"),
                };
                return Err(fault.under(index).under(key));
            }
        }
    }
    Ok(())
}

pub(super) fn check_layer(name: &str, looks: &[&Look]) -> Result<(), Fault> {
    if looks.iter().any(|look| look.is_within(name)) {
        return Ok(());
    }
    let headings = looks.iter().flat_map(|look| &look.lineage);
    let mut known: Vec<&str> = headings.map(|heading| heading.name.as_str()).collect();
    known.sort_unstable();
    known.dedup();
    Err(Fault::new(format!("names `{name}`, but the map has no such layer"))
        .help(suggestion(name, known)))
}

pub(super) fn unknown_tileset<'a>(name: &str, known: impl Iterator<Item = &'a Tileset>) -> Fault {
    let mut seen = FxHashSet::default();
    let known = known.map(|tileset| tileset.name.as_str()).filter(|&name| seen.insert(name));
    Fault::new(format!("names `{name}`, but the map has no such tileset"))
        .help(suggestion(name, known))
}
