//! The values that new keys and tables start with.

use rushlight::{Vec2, vec2};
use serde_json::{Value as Json, json};

use super::schema::{self, Form, Schema};
use crate::{
    canvas::Spot,
    document::{number, numbers},
    selection::Selection,
};

/// Adds a table that shows at `spot`, and returns its selection.
pub fn add(
    schema: &Schema,
    values: &mut Json,
    key: &str,
    shape: Option<&str>,
    spot: &Spot,
) -> Selection {
    let Some(section) = schema.section(key) else { return Selection::Scene };
    let (at, room) = (spot.place, spot.room);
    let [small, large] = [room / 24.0, room / 3.0].map(|length| length.round().max(1.0));
    // An occluder's points are in the world, and a light's are measured from its position.
    let origin = if key == "occluder" { at } else { Vec2::ZERO };
    let around = |x: f32, y: f32| numbers((origin + vec2(x, y) * small).as_ref());
    let mut table = match (key, shape) {
        (_, Some("sun")) => json!({ "color": "#fff0d8", "sun": {} }),
        (_, Some("circle")) => json!({ "circle": numbers(&[at.x, at.y, small]) }),
        (_, Some("line")) => json!({ "line": [around(-2.0, 0.0), around(2.0, 0.0)] }),
        (_, Some("polygon")) => {
            json!({ "polygon": [around(0.0, -1.0), around(1.0, 1.0), around(-1.0, 1.0)] })
        }
        ("occluder", _) => {
            json!({ "rect": numbers(&[at.x - small, at.y - small, 2.0 * small, 2.0 * small]) })
        }
        ("light", _) => {
            let radius = number((small / 4.0).ceil());
            json!({ "color": "#ffd9a0", "reach": number(large), "radius": radius })
        }
        ("viewer", _) => json!({ "reach": number(large) }),
        ("flare", _) => json!({ "probe": number(small) }),
        ("sprite", _) => json!({ "size": numbers(Vec2::splat(small).as_ref()) }),
        ("light3d", _) => json!({ "kind": "point", "intensity": 4 }),
        ("pinhole", _) => json!({ "radius": 200 }),
        ("palette", _) => json!({ "colors": ["#0f380f", "#306230", "#8bac0f", "#9bbc0f"] }),
        _ => seed(schema, key, Form::Table(section.table), None),
    };
    let position = schema.forms(&section.table["properties"]["position"]);
    if let Some(Form::List(list)) = position.first()
        && key != "occluder"
        && shape != Some("sun")
    {
        let (fewest, most) = schema::lengths(list);
        table["position"] = match spot.place3d {
            Some(place) if most == 3 => numbers(place.as_ref()),
            _ => numbers(&at.extend(0.0).as_ref()[..if fewest == 3 { 3 } else { 2 }]),
        };
    }
    if section.is_list {
        return Selection::push(values, key, table);
    }
    values[key] = table;
    Selection::Table(key.to_owned())
}

/// The first value of a key that has none.
pub fn first(schema: &Schema, key: &str, node: &Json) -> Json {
    let example = node.get("default").or(node["examples"].get(0)).cloned();
    let seeded = || Some(seed(schema, key, *schema.forms(node).first()?, None));
    example.or_else(seeded).unwrap_or_default()
}

/// A value in this form, which stays as near to `before` as it can.
pub fn seed(schema: &Schema, key: &str, form: Form, before: Option<&Json>) -> Json {
    let still = before.map(at_rest);
    if let Some(still) = still.filter(|still| form.fits(still)) {
        return still.clone();
    }
    let still_or_first = |node| match still.filter(|still| still["follow"].is_null()) {
        Some(still) => still.clone(),
        None => first(schema, key, node),
    };
    match form {
        Form::Word(word, _) => word.into(),
        Form::Flag => true.into(),
        Form::Text(_) if form.description().contains("colour") => "white".into(),
        Form::Text(_) => "".into(),
        Form::Number(node) => {
            let (least, most) = schema::range(node);
            let wanted: f64 = match key {
                "period" => 4.0,
                "rate" => 6.0,
                "orbit" | "snap" | "grid" => 16.0,
                "phase" | "seed" => 0.0,
                _ => 1.0,
            };
            number(wanted.clamp(least, most))
        }
        Form::List(list) => {
            let items = 0..schema::lengths(list).0;
            items.map(|index| first(schema, key, schema::item(list, index))).collect()
        }
        Form::Table(table) => {
            let entry = |inner: &str| match (inner, &table["properties"][inner]) {
                ("base", node) => still_or_first(node),
                ("keys", node) => {
                    let value = still_or_first(schema::item(&node["items"], 1));
                    json!([[0, value], [2, value]])
                }
                ("sine" | "flicker", _) => swing(still),
                (_, node) => first(schema, inner, node),
            };
            schema::required(table).map(|inner| (inner, entry(inner))).collect()
        }
    }
}

/// Where a moving value starts from.
fn at_rest(value: &Json) -> &Json {
    value.get("base").or(value["keys"][0].get(1)).map_or(value, at_rest)
}

/// Enough to be seen.
fn swing(still: Option<&Json>) -> Json {
    match still {
        Some(Json::Array(_)) => 2.into(),
        _ => {
            number(still.and_then(Json::as_f64).filter(|&it| it != 0.0).unwrap_or(1.0).abs() / 5.0)
        }
    }
}
