//! One scene for each feature, in a small and a large form.

use crate::survey::scenes::{self, Text, WHOLE_MAP};

/// What is timed, as the programs' argument.
#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Draw,
    Light,
    Sight,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scale {
    Small,
    Large,
}

pub struct Case {
    pub feature: &'static str,
    pub scale: Scale,
    /// How many there are of what the feature names.
    pub count: usize,
    pub task: Task,
    pub scene: String,
    /// The text of `map.tmx`, if the scene names it.
    pub map: Option<String>,
}

impl Scale {
    pub fn size(self) -> [u32; 2] {
        self.choose([[320, 180], [1280, 720]])
    }

    fn choose<T>(self, [small, large]: [T; 2]) -> T {
        if self == Self::Small { small } else { large }
    }

    fn floor(self) -> Text {
        Text::floor_of(self.size())
    }

    fn boxes(self, keys: &str) -> Text {
        self.floor().boxes(self.choose([16, 256]), keys)
    }

    /// Adds the lights that other things are timed under.
    fn lit(self, text: Text) -> Text {
        lights(text, self.choose([4, 32]), "radius = 4")
    }

    fn room(self) -> Text {
        self.lit(self.boxes(""))
    }
}

fn lights(text: Text, count: usize, keys: &str) -> Text {
    let keys = format!("position = HOP; color = \"#ffe0b0\"; intensity = 0.3; reach = 150; {keys}");
    text.add(count, "[[light]]", &keys)
}

fn bushes(text: Text, count: usize, keys: &str) -> Text {
    text.add(count, "[[sprite]]", &format!("image = \"../bush.png\"; z = 1; {keys}"))
}

fn sparks(text: Text, count: usize) -> Text {
    text.add(
        count,
        "[[sprite]]",
        "size = [12, 12]; color = \"orange\"; emissive = 4; position = HOP",
    )
}

fn solids(scale: Scale, count: usize, keys: &str) -> Text {
    let [x, z] = scale.size().map(|side| side / 2);
    let camera = format!("eye = [{x}, {}, {}]; target = [{x}, 0, {z}]", 2 * z, 3 * z);
    let sun = "kind = \"sun\"; direction = [{ base = -1, sine = 0.1, period = 0.0333333333, \
               phase = 0.25 }, -2, -1]";
    Text::new(scale.size())
        .add(1, "[camera3d]", &camera)
        .add(1, "[[light3d]]", sun)
        .add(
            1,
            "[[mesh]]",
            &format!("shape = \"plane\"; position = [{x}, 0, {z}]; scale = {}", 2 * x),
        )
        .add(count, "[[mesh]]", &format!("position = [SPOT_X, 20, SPOT_Y]; scale = 30; {keys}"))
}

/// What it counts, how many the small and the large form have, and the scene.
type Feature = (&'static str, [usize; 2], fn(Scale, usize) -> Text);

const DRAWN: &[Feature] = &[
    ("a bare floor", [1, 1], |scale, _| scale.floor()),
    ("sprites", [100, 20_000], |scale, count| {
        scale.lit(scale.floor()).add(
            count,
            "[[sprite]]",
            "size = [3, 3]; color = \"teal\"; position = HOP",
        )
    }),
    ("point lights", [4, 256], |scale, count| lights(scale.boxes(""), count, "radius = 4")),
    ("lights with cookies", [4, 64], |scale, count| {
        lights(scale.boxes(""), count, "radius = 4; image = \"../bush.png\"")
    }),
    ("line lights", [2, 12], |scale, count| {
        lights(scale.boxes(""), count, "line = [[-40, 0], [40, 10]]")
    }),
    ("polygon lights", [2, 12], |scale, count| {
        lights(scale.boxes(""), count, "polygon = [[0, 0], [50, 0], [50, 30], [0, 20]]")
    }),
    ("low boxes under a sun", [16, 2560], |scale, count| {
        let boxes = "rect = [0, 0, 9, 8]; height = 20; position = HOP";
        scale.floor().add(count, "[[occluder]]", boxes).add(
            1,
            "[[light]]",
            "sun = { direction = 40 }",
        )
    }),
    ("low boxes", [16, 256], |scale, count| scale.lit(scale.floor().boxes(count, "height = 12"))),
    ("glass boxes", [16, 256], |scale, count| {
        scale.lit(scale.floor().boxes(count, "tint = \"red\""))
    }),
    ("moving boxes", [50, 2000], |scale, count| {
        scale.lit(scale.floor()).add(count, "[[occluder]]", "rect = [0, 0, 5, 5]; position = HOP")
    }),
    ("still boxes, over 100 views", [1600, 25_600], |scale, count| {
        let far = scale.lit(scale.floor()).over(100.0).boxes(count, "");
        far.add(count / 4, "[[light]]", "position = HERE; intensity = 0.2; reach = 100")
    }),
    ("traced bushes", [10, 200], |scale, count| {
        bushes(scale.lit(scale.floor()), count, "position = SPOT; occluder = true")
    }),
    ("bushes with normal maps", [10, 1000], |scale, count| {
        bushes(scale.room(), count, "position = HOP; normal_map = { outline = 4 }")
    }),
    ("standing bushes", [10, 1000], |scale, count| {
        bushes(scale.room(), count, "position = HOP; origin = \"bottom\"; sort_by_y = true")
    }),
    ("bushes that cast as cards", [10, 1000], |scale, count| {
        let keys = "position = HOP; origin = \"bottom\"; sort_by_y = true; occluder = true";
        bushes(scale.lit(scale.floor()), count, keys)
    }),
    ("blocks", [10, 300], |scale, count| {
        let keys = "position = SPOT; origin = \"bottom\"; sort_by_y = true; occluder = true; \
                    footprint = { rect = [-8, -8, 16, 8], height = 12 }";
        bushes(scale.lit(scale.floor()), count, keys)
    }),
    ("distant bushes", [10, 1000], |scale, count| {
        let far = bushes(scale.room(), count, "position = HOP; depth = 0.5");
        far.add(1, "[depth]", "light = 0.2; tint = \"#203050c0\"")
    }),
    ("viewers in fog", [1, 64], |scale, count| {
        scale.room().add(count, "[[viewer]]", "position = HOP; reach = 150")
    }),
    ("flares among bushes", [1, 16], |scale, count| {
        let flares = "position = HOP; intensity = 0.3; probe = 30";
        bushes(scale.room(), 10 * count, "position = SPOT").add(count, "[[flare]]", flares)
    }),
    ("sparks under bloom", [4, 200], |scale, count| {
        sparks(scale.room(), count).add(1, "[bloom]", "strength = 0.3")
    }),
    ("palette colours, with dither", [4, 64], |scale, count| {
        let colors = (0..count).map(|step| 255 * step / (count - 1));
        let colors = Vec::from_iter(colors.map(|it| format!("rgb({it}, {}, 40)", it * 3 / 4)));
        let palette = format!("colors = {colors:?}");
        scale.room().add(1, "[dither]", "levels = 4").add(1, "[palette]", &palette)
    }),
    ("emitters under GI", [2, 200], |scale, count| {
        sparks(scale.boxes(""), count).add(1, "[gi]", "bounces = 0; resolution = 160")
    }),
    ("3D balls under a moving sun", [4, 100], |scale, count| {
        solids(scale, count, "shape = \"sphere\"")
    }),
    ("3D glass cubes", [4, 100], |scale, count| {
        solids(scale, count, "shape = \"cube\"; color = \"#40a0ff80\"")
    }),
];

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    let mut add = |feature, counts: [usize; 2], task, make: &dyn Fn(Scale, usize) -> _| {
        for scale in [Scale::Small, Scale::Large] {
            let count = scale.choose(counts);
            let (scene, map) = make(scale, count);
            cases.push(Case { feature, scale, count, task, scene, map });
        }
    };
    for &(feature, counts, text) in DRAWN {
        add(feature, counts, Task::Draw, &|scale, count| (text(scale, count).finish(), None));
    }
    for (feature, keys) in [
        ("map cells, with walls and lights", ""),
        ("map cells with normal maps", "surfaces.tiles.normal_map.brightness = 9"),
        ("map cells under GI", "[gi]\nresolution = 160"),
    ] {
        add(feature, [1600, 1_000_000], Task::Draw, &|scale, _| {
            let part = scale.choose([480..520, WHOLE_MAP]);
            let scene = scenes::map_scene("map.tmx", part.clone(), scale.size());
            (scene + keys, Some(scenes::map(part)))
        });
    }
    for (feature, task) in [("queries of light", Task::Light), ("lines of sight", Task::Sight)] {
        add(feature, [100, 10_000], task, &|scale, _| (scale.room().finish(), None));
    }
    cases
}

impl Case {
    /// Where to ask, each as `X,Y`.
    pub fn points(&self) -> Vec<String> {
        let rng = &mut fastrand::Rng::with_seed(3);
        let point = |_| self.scale.size().map(|side| rng.u32(..side).to_string()).join(",");
        let count = if self.task == Task::Draw { 0 } else { self.count };
        (0..count).map(point).collect()
    }
}

impl Task {
    pub fn name(self) -> &'static str {
        match self {
            Self::Draw => "draw",
            Self::Light => "light",
            Self::Sight => "sight",
        }
    }
}
