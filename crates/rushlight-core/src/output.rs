/// How linear light becomes the bytes of a picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Output {
    /// Multiplies linear light. Must not be negative.
    pub exposure: f32,
    /// How light above 1 is brought into range.
    pub tone_map: ToneMap,
    /// The curve that encodes the result.
    pub gamma: Gamma,
}

impl Default for Output {
    fn default() -> Self {
        Self { exposure: 1.0, tone_map: ToneMap::default(), gamma: Gamma::default() }
    }
}

/// How light above 1 is brought into range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "schema", derive(serde::Deserialize, serde::Serialize, schemars::JsonSchema))]
#[cfg_attr(feature = "schema", serde(rename_all = "kebab-case"))]
pub enum ToneMap {
    /// Clamps each channel at 1.
    #[default]
    None,
    /// The highlight curve of Khronos PBR Neutral: colours up to 0.76 stay as they are.
    Neutral,
    /// AgX: filmic, with highlights that fade to white.
    Agx,
    /// Reinhard: each channel c becomes c / (1 + c).
    Reinhard,
}

/// The curve that encodes linear light.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Gamma {
    /// The sRGB curve.
    #[default]
    Srgb,
    /// Writes 255 · linear^exponent. The exponent must be above 0; 0.45 is close to sRGB.
    Exponent(f32),
}
