//! Describes moving values in JSON Schema, from the same rules that read them.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Serialize, Serializer, ser::Error};
use serde_json::{Value, json};

use super::{
    Moving,
    kinds::{Form, Kind, Number, Offset, TINY},
};

impl<K: Kind> JsonSchema for Moving<K> {
    fn schema_name() -> Cow<'static, str> {
        format!("Moving{}", K::NAME).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let itself = generator.subschema_for::<Self>();
        let channel = generator.subschema_for::<Moving<Number>>();
        let list = |least: usize, most: usize| json!({ "type": "array", "items": channel, "minItems": least, "maxItems": most });
        let number = |meaning: &str| json!({ "type": "number", "description": meaning });
        let (form, least, most) = (K::RULE.form, K::RULE.least[0], K::RULE.most[0]);
        let mut ways = match form {
            Form::Number if least == TINY => {
                vec![json!({ "type": "number", "exclusiveMinimum": 0, "maximum": most })]
            }
            Form::Number => vec![json!({ "type": "number", "minimum": least, "maximum": most })],
            Form::List(length, _) => {
                let bounded = K::RULE.least[..length].iter().map(|&least| {
                    let mut item = channel.clone();
                    if least >= 0.0 {
                        let bound = if least == TINY { "exclusiveMinimum" } else { "minimum" };
                        item.insert(bound.to_owned(), 0.into());
                    }
                    item
                });
                let mut list = list(length, length);
                list["prefixItems"] = json!(bounded.collect::<Vec<_>>());
                vec![list]
            }
            Form::Factors => vec![json!({ "type": "number" }), list(2, 2)],
            Form::Vector => vec![list(3, 3)],
            Form::Factors3 => vec![json!({ "type": "number" }), list(3, 3)],
            Form::Position | Form::Place => vec![
                list(2, if form == Form::Place { 3 } else { 2 }),
                json!({ "const": "pointer", "description": "The mouse in `rushlight view`, and else the middle of the view." }),
                table(
                    "A sprite's position, plus `offset`.",
                    &["follow"],
                    json!({
                        "follow": { "type": "string", "description": "The sprite's `name`." },
                        "offset": generator.subschema_for::<Moving<Offset>>(),
                    }),
                ),
            ],
            Form::Color => vec![
                json!({ "type": "string", "description": "A CSS colour, which is sRGB." }),
                table("Linear light, and alpha.", &["linear"], json!({ "linear": list(3, 4) })),
            ],
        };

        let amplitude = json!({
            "description": "How far it swings each way.",
            "anyOf": [{ "type": "number" }, list(2, 4), itself],
        });
        let period = json!({ "type": "number", "not": { "const": 0 }, "description": "Seconds." });
        let phase = number("The share of a turn that is done at time 0.");
        let key = json!({
            "type": "array",
            "prefixItems": [number("Seconds."), itself],
            "minItems": 2,
            "maxItems": 2,
        });
        ways.extend([
            table(
                "base + sine · sin(2π(t / period + phase))",
                &["base", "sine", "period"],
                json!({ "base": itself, "sine": amplitude, "period": period, "phase": phase }),
            ),
            table(
                "Smooth noise within base ± flicker.",
                &["base", "flicker", "rate"],
                json!({
                    "base": itself,
                    "flicker": amplitude,
                    "rate": { "type": "number", "minimum": 0, "description": "Changes a second." },
                    "seed": number("Picks another run of noise."),
                }),
            ),
            table(
                "Linear between keys.",
                &["keys"],
                json!({
                    "keys": { "type": "array", "items": key, "minItems": 1 },
                    "loop": { "type": "boolean", "default": false },
                }),
            ),
        ]);
        if !matches!(form, Form::Number | Form::Color) {
            let radius = number("The circle's radius.");
            ways.push(table(
                "Goes clockwise round `base`; in 3D, in xz as seen from above.",
                &["base", "orbit", "period"],
                json!({ "base": itself, "orbit": radius, "period": period, "phase": phase }),
            ));
        }
        let description = format!("Either {}, or a table that moves it.", form.description());
        json_schema!({ "description": description, "anyOf": ways })
    }
}

fn table(description: &str, required: &[&str], properties: Value) -> Value {
    json!({
        "type": "object",
        "description": description,
        "required": required,
        "properties": properties,
        "additionalProperties": false,
    })
}

/// Writes the schema's defaults, which are all still.
impl<K: Kind> Serialize for Moving<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let channels = self.signal.still().ok_or_else(|| Error::custom("it moves"))?.to_array();
        match K::RULE.form {
            Form::Number => json!(channels[0]),
            Form::Color => json!({ "linear": channels }),
            form => json!(channels[..form.channels()]),
        }
        .serialize(serializer)
    }
}
