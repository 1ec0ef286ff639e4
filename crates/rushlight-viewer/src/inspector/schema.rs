//! Reads from the JSON Schema the ways in which each value may be written.

use serde_json::Value as Json;

use crate::{document::in_reading_order, selection::Selection};

pub struct Schema(Json);

/// One way to write a value. Most hold the part of the schema that says more.
#[derive(Clone, Copy, PartialEq)]
pub enum Form<'a> {
    /// A fixed word, and what it means.
    Word(&'a str, &'a str),
    Flag,
    Number(&'a Json),
    Text(&'a Json),
    List(&'a Json),
    Table(&'a Json),
}

/// A table or a list of tables at the top of the file.
pub struct Section<'a> {
    pub table: &'a Json,
    pub is_list: bool,
    pub description: &'a str,
}

impl Schema {
    pub fn new() -> Self {
        Self(rushlight_scene::schema())
    }

    pub fn forms<'a>(&'a self, node: &'a Json) -> Vec<Form<'a>> {
        if let Some(target) = node["$ref"].as_str().and_then(|it| it.strip_prefix('#')) {
            let forms = self.0.pointer(target).into_iter().flat_map(|it| self.forms(it));
            // A bound beside a reference is tighter than the one that it leads to.
            let is_bounded = range(node).0.is_finite();
            let bounded = |form| match form {
                Form::Number(_) if is_bounded => Form::Number(node),
                form => form,
            };
            return forms.map(bounded).collect();
        }
        if let Some(choices) = node["anyOf"].as_array().or(node["oneOf"].as_array()) {
            return choices.iter().flat_map(|choice| self.forms(choice)).collect();
        }
        let words = strings(&node["const"]).chain(strings(&node["enum"]));
        let words: Vec<_> = words.map(|word| Form::Word(word, description(node))).collect();
        if !words.is_empty() {
            return words;
        }
        let form = |kind| match kind {
            "boolean" => Some(Form::Flag),
            "number" | "integer" => Some(Form::Number(node)),
            "string" => Some(Form::Text(node)),
            "array" => Some(Form::List(node)),
            "object" => Some(Form::Table(node)),
            _ => None,
        };
        strings(&node["type"]).filter_map(form).collect()
    }

    pub fn section(&self, key: &str) -> Option<Section<'_>> {
        let node = &self.0["properties"][key];
        let (forms, is_list) = match self.forms(node)[..] {
            [Form::List(list)] => (self.forms(&list["items"]), true),
            _ => (self.forms(node), false),
        };
        let [Form::Table(table)] = forms[..] else { return None };
        Some(Section { table, is_list, description: description(node) })
    }

    pub fn sections(&self) -> impl Iterator<Item = (&str, Section<'_>)> {
        let keys = self.0["properties"].as_object().into_iter().flat_map(|it| it.keys());
        keys.filter_map(|key| Some((key.as_str(), self.section(key)?)))
    }

    /// The schema of a selected table.
    pub fn of(&self, selection: &Selection) -> Option<&Json> {
        selection.key().map_or(Some(&self.0), |key| Some(self.section(key)?.table))
    }

    pub fn can_follow_pointer(&self, selection: &Selection) -> bool {
        let forms = self.of(selection).map(|table| self.forms(&table["properties"]["position"]));
        forms.into_iter().flatten().any(|form| matches!(form, Form::Word("pointer", _)))
    }
}

impl<'a> Form<'a> {
    pub fn fits(self, value: &Json) -> bool {
        match self {
            Self::Word(word, _) => value == word,
            Self::Flag => value.is_boolean(),
            Self::Number(_) => value.is_number(),
            Self::Text(_) => value.is_string(),
            Self::List(_) => value.is_array(),
            Self::Table(table) => {
                value.is_object() && required(table).all(|key| !value[key].is_null())
            }
        }
    }

    /// A table is called by the key that sets it apart, such as `flicker`.
    pub fn name(self) -> &'a str {
        match self {
            Self::Word(word, _) => word,
            Self::Flag => "on or off",
            Self::Number(_) => "number",
            Self::Text(_) => "text",
            Self::List(_) => "list",
            Self::Table(table) => required(table).find(|&key| key != "base").unwrap_or("table"),
        }
    }

    pub fn description(self) -> &'a str {
        match self {
            Self::Word(_, meaning) => meaning,
            Self::Flag => "",
            Self::Number(it) | Self::Text(it) | Self::List(it) | Self::Table(it) => description(it),
        }
    }
}

pub fn is_color(forms: &[Form]) -> bool {
    forms.iter().any(|form| matches!(form, Form::Table(_)) && form.name() == "linear")
}

pub fn description(node: &Json) -> &str {
    node["description"].as_str().unwrap_or_default()
}

pub fn properties(table: &Json) -> impl Iterator<Item = (&str, &Json)> {
    table["properties"].as_object().into_iter().flat_map(in_reading_order)
}

pub fn required(table: &Json) -> impl Iterator<Item = &str> {
    strings(&table["required"])
}

/// The schema of one item of a list.
pub fn item(list: &Json, index: usize) -> &Json {
    list["prefixItems"].get(index).unwrap_or(&list["items"])
}

/// The fewest and the most items that a list may have.
pub fn lengths(list: &Json) -> (usize, usize) {
    let bound = |key: &str| list[key].as_u64().map(|bound| bound as usize);
    (bound("minItems").unwrap_or(0), bound("maxItems").unwrap_or(usize::MAX))
}

/// The least and the most that a number may be, in as many decimals as are written.
pub fn range(number: &Json) -> (f64, f64) {
    let above = number["exclusiveMinimum"].as_f64().map(|bound| bound + 0.001);
    let least = number["minimum"].as_f64().or(above).unwrap_or(f64::NEG_INFINITY);
    (least, number["maximum"].as_f64().unwrap_or(f64::INFINITY))
}

pub fn is_whole(number: &Json) -> bool {
    strings(&number["type"]).any(|kind| kind == "integer")
}

/// One string, or those of a list.
pub fn strings(value: &Json) -> impl Iterator<Item = &str> {
    value.as_array().into_iter().flatten().chain([value]).filter_map(Json::as_str)
}
