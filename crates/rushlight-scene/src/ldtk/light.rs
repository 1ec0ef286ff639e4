//! Which entities are lights, and how their fields become a light's keys.

use glam::Vec2;
use serde_json::{Value, json};

use super::{
    entity::property,
    json::{EntityDef, Field, number_in},
};
use crate::{error::Place, tiled::Property};

/// Whether it has the tag `light`, or that is the last word of its name, as in `SpotLight`.
pub(super) fn is_light(name: &str, def: &EntityDef) -> bool {
    let last_word = name.rsplit('_').next().unwrap_or(name);
    let mut words = def.tags.iter().map(String::as_str).chain([last_word]);
    name.ends_with("Light") || words.any(|word| word.eq_ignore_ascii_case("light"))
}

/// The keys of a light at `px` that shines from `middle`, in a layer with cells of `side`.
pub(super) fn keys(
    fields: &[(Field, Place)],
    def: &EntityDef,
    side: f64,
    (px, middle): ([i32; 2], Vec2),
) -> Vec<Property> {
    let given = |name: &str| {
        let mut set = fields.iter().filter(|(field, _)| !field.value.is_null());
        set.find(|(field, _)| field.identifier.eq_ignore_ascii_case(name))
    };
    let mut keys = Vec::new();
    let mut intensity = Some(1.0);
    for (field, place) in fields.iter().filter(|(field, _)| !field.value.is_null()) {
        let shown = def.field_defs.iter().find(|it| it.identifier == field.identifier);
        let mode = shown.and_then(|it| it.editor_display_mode.as_deref());
        let suffix = shown.and_then(|it| it.editor_text_suffix.as_deref());
        let mut name = field.identifier.to_lowercase();
        // A number means what the editor shows.
        let mut value = match (number(&field.value), mode, suffix) {
            (Some(cells), Some("RadiusGrid"), _) => Value::from(cells * side),
            (Some(percent), _, Some("%")) => Value::from(percent / 100.0),
            _ => field.value.clone(),
        };
        let is_circle = matches!(mode, Some("RadiusGrid" | "RadiusPx"));
        match name.as_str() {
            "radius" if is_circle && given("reach").is_none() => name = "reach".to_owned(),
            "colors" if given("color").is_some() => continue,
            "colors" if value.is_array() => (name, value) = ("color".to_owned(), value[0].clone()),
            "intensity" => intensity = number(&value),
            "line" | "polygon" => value = points(&value, side, middle).unwrap_or(value),
            _ => {}
        }
        keys.push(property(&name, &value, place));
    }
    if let (Some((field, place)), Some(base)) = (given("flickering"), intensity)
        && field.value == true
    {
        let (flicker, seed) = (base / 4.0, (px[0] ^ px[1].rotate_left(16)).cast_unsigned());
        let moving = format!("{{ base = {base}, flicker = {flicker}, rate = 8, seed = {seed} }}");
        keys.push(property("intensity", &moving.into(), place));
    }
    keys
}

/// An array of points, which are cells, as steps from `middle` to the middle of each.
fn points(value: &Value, side: f64, middle: Vec2) -> Option<Value> {
    let step = |cell: &Value, from: f32| Some((number(cell)? + 0.5) * side - f64::from(from));
    let point = |it: &Value| Some(json!([step(&it["cx"], middle.x)?, step(&it["cy"], middle.y)?]));
    value.as_array()?.iter().map(point).collect()
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| number_in(value.as_str()?))
}
