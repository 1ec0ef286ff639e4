//! Objects, their templates, and the outlines of their shapes.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Affine2, Vec2};
use rushlight_core::{Rect, Sprite};

use super::{Marks, Numbering, Reader, TileRef, node::Node};
use crate::error::{Place, Result};

#[derive(Debug)]
pub(crate) struct Object {
    pub place: Place,
    pub marks: Marks,
    /// In the map's pixel coordinates, which an isometric map projects.
    pub position: Vec2,
    pub size: Vec2,
    pub rotation: f32,
    pub opacity: f32,
    pub visible: bool,
    pub shape: Shape,
    /// Sprites that are already in their places, such as the pieces of an LDtk entity's tile.
    pub pictures: Vec<Sprite>,
}

#[derive(Debug)]
pub(crate) enum Shape {
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text,
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Tile(TileRef),
    /// Nothing but its pictures.
    Picture,
    /// A light whose properties may also serve the game.
    Glow,
}

/// The object of a template file. Its tile is numbered by the template's own tileset.
pub(super) struct Template {
    pub object: Node,
    pub numbering: Numbering,
}

/// A shape as a run of points.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub points: Vec<Vec2>,
    pub closed: bool,
}

/// One warning does for all such points in a file, numbered or not.
fn warn_of_a_light_in_name_only(name: &str, place: &Place, reader: &mut Reader) {
    if name.trim_matches(|it: char| !it.is_alphabetic()).eq_ignore_ascii_case("light") {
        let warning = format!(
            "{}: a point is named `light`, but has no class, so it gives no light; set its class \
             to `light`",
            place.source.path.display()
        );
        if !reader.files.warnings.contains(&warning) {
            reader.files.warnings.push(warning);
        }
    }
}

impl Object {
    /// An object with no size and no marks.
    pub fn new(shape: Shape, position: Vec2, place: &Place) -> Self {
        let (place, marks, size) = (place.clone(), Marks::default(), Vec2::ZERO);
        let (rotation, opacity, pictures) = (0.0, 1.0, Vec::new());
        Self { place, marks, position, size, rotation, opacity, visible: true, shape, pictures }
    }

    pub(super) fn read(node: &Node, numbering: &Numbering, reader: &mut Reader) -> Result<Self> {
        let template = node.attribute("template").map(|name| reader.template(name)).transpose()?;
        let base = template.as_deref();
        let holder = |name: &str| match base {
            Some(template) if node.attribute(name).is_none() => &template.object,
            _ => node,
        };
        let number = |name| holder(name).number(name).map(Option::unwrap_or_default);
        let mut marks = Marks::default();
        base.iter().try_for_each(|it| marks.merge(&it.object, &node.place, reader))?;
        marks.merge(node, &node.place, reader)?;
        let mut shape = Shape::read(node, numbering)?;
        if let (None, Some(template)) = (&shape, base) {
            shape = Shape::read(&template.object, &template.numbering)?;
        }
        let tile = if let Some(Shape::Tile(tile)) = shape { Some(tile) } else { None };
        marks.add_defaults("object", tile, &node.place, reader)?;
        if matches!(shape, Some(Shape::Point)) && marks.class.is_empty() {
            warn_of_a_light_in_name_only(holder("name").text("name"), &node.place, reader);
        }
        let points = match &shape {
            Some(Shape::Polygon(points) | Shape::Polyline(points)) => size_of_val(&points[..]),
            _ => 0,
        };
        reader.files.count_map_bytes(size_of::<Self>() + points, &node.place)?;
        Ok(Self {
            place: node.place.clone(),
            marks,
            position: Vec2::new(number("x")?, number("y")?),
            size: Vec2::new(number("width")?, number("height")?),
            rotation: number("rotation")?,
            opacity: holder("opacity").opacity()?,
            visible: holder("visible").flag("visible")?.unwrap_or(true),
            shape: shape.unwrap_or(Shape::Rectangle),
            pictures: Vec::new(),
        })
    }

    /// Takes a step from the object's position to where it is drawn. The turn follows `projection`.
    fn placement(&self, projection: Affine2) -> Affine2 {
        Affine2::from_translation(projection.transform_point2(self.position))
            * Affine2::from_mat2(super::turn(self.rotation) * projection.matrix2)
    }

    /// The middle of its shape.
    pub fn center(&self, projection: Affine2) -> Vec2 {
        let middle = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) if !points.is_empty() => {
                Rect::around(points.iter().copied()).center()
            }
            Shape::Point => Vec2::ZERO,
            _ => self.size / 2.0,
        };
        self.placement(projection).transform_point2(middle)
    }

    /// Its shape, if that can block light.
    pub fn outline(&self, projection: Affine2) -> Option<Outline> {
        let half = self.size / 2.0;
        let (points, closed) = match &self.shape {
            Shape::Point | Shape::Text | Shape::Tile(_) | Shape::Picture | Shape::Glow => {
                return None;
            }
            Shape::Polygon(points) => (points.clone(), points.len() > 2),
            Shape::Polyline(points) => (points.clone(), false),
            _ if self.size == Vec2::ZERO => return None,
            // A box with no thickness is how some draw a thin wall.
            _ if half.x == 0.0 || half.y == 0.0 => (vec![Vec2::ZERO, self.size], false),
            Shape::Rectangle => (Rect { min: Vec2::ZERO, max: self.size }.corners().into(), true),
            Shape::Ellipse => (rounded_box(half, half), true),
            Shape::Capsule => (rounded_box(half, Vec2::splat(half.min_element())), true),
        };
        (points.len() >= 2)
            .then(|| Outline { points, closed }.transformed(self.placement(projection)))
    }
}

impl Shape {
    fn read(node: &Node, numbering: &Numbering) -> Result<Option<Self>> {
        if let Some(gid) = node.count("gid")?.filter(|&gid| gid != 0) {
            return Ok(Some(Self::Tile(numbering.tile(gid, &node.place)?)));
        }
        for child in &node.children {
            return Ok(Some(match child.tag.as_str() {
                "ellipse" => Self::Ellipse,
                "capsule" => Self::Capsule,
                "point" => Self::Point,
                "text" => Self::Text,
                "polygon" => Self::Polygon(points(child)?),
                "polyline" => Self::Polyline(points(child)?),
                _ => continue,
            }));
        }
        Ok(None)
    }
}

impl Outline {
    pub fn transformed(mut self, transform: Affine2) -> Self {
        self.points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
        self
    }
}

fn points(node: &Node) -> Result<Vec<Vec2>> {
    let Some(list) = node.attribute("points") else { return Ok(Vec::new()) };
    let point = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Vec2::new(x.parse().ok()?, y.parse().ok()?)).filter(|point| point.is_finite())
    };
    let points: Option<_> = list.value.split_whitespace().map(point).collect();
    points.ok_or_else(|| list.error("but must be pairs of numbers, as in \"0,0 8,0 8,8\""))
}

/// A box of twice `half`, with corners that are quarters of an ellipse with these radii.
fn rounded_box(half: Vec2, radii: Vec2) -> Vec<Vec2> {
    // How far a straight side may fall short of the curve, in pixels.
    const TOLERANCE: f32 = 0.05;
    let sides = PI * (radii.abs().max_element() / (2.0 * TOLERANCE)).sqrt();
    let per_quarter = (sides / 4.0).ceil().clamp(2.0, 64.0);
    let mut points = Vec::new();
    for quarter in 0..4 {
        let start = quarter as f32 * FRAC_PI_2;
        let center = half + (half - radii) * Vec2::from_angle(start + TAU / 8.0).signum();
        let angles = (0..=per_quarter as u32).map(|step| step as f32 / per_quarter * FRAC_PI_2);
        points.extend(angles.map(|angle| center + radii * Vec2::from_angle(start + angle)));
    }
    points
}
