//! Draws every Tiled map in the corpus, and compares it with Tiled's own `tmxrasterizer`.

use std::{
    env, fs,
    io::Cursor,
    path::{Path, PathBuf},
    process::Command,
};

use rushlight::{Camera, Drawing, Frame, Headless, Picture, Rect, UVec2, Vec2, uvec2};
use rushlight_scene::Scene;
use serde_json::{Value, json};

/// How far a channel may be from Tiled's, straight or premultiplied.
const TOLERANCE: u8 = 2;

/// How many pixels away a texel of the first mipmap level can still count.
const RESAMPLING_REACH: u32 = 2;

/// Maps with features that Tiled 1.8, which Debian 12 has, cannot read: an oblique grid, and
/// tiles that are parts of an image. They must still load and draw.
const TOO_NEW: [&str; 2] = ["rs-tiled/tiled_oblique.tmx", "tiled-examples/forest/forest.tmx"];

#[test]
#[ignore = "needs RUSHLIGHT_CORPUS"]
fn every_map_draws_as_tiled_draws_it() {
    let corpus = PathBuf::from(env::var_os("RUSHLIGHT_CORPUS").expect("RUSHLIGHT_CORPUS is unset"));
    let corpus = corpus.canonicalize().unwrap().join("tiled");
    let copy = tempfile::tempdir().unwrap();
    let mut maps = Vec::new();
    copy_folder(&corpus, copy.path(), &mut maps);
    maps.sort();
    assert!(maps.len() > 60, "only {} maps were found", maps.len());

    let mut headless = Headless::new().unwrap();
    let mut failures = Vec::new();
    for map in &maps {
        let name = map.strip_prefix(copy.path()).unwrap();
        let scene = Scene::load(corpus.join(name)).unwrap_or_else(|error| panic!("{error}"));
        let mut frame = Frame::default();
        let camera = scene.fill(0.0, &mut frame);
        let ours = headless.render(scene.assets(), &frame, &camera, scene.size()).unwrap();
        if TOO_NEW.iter().any(|too_new| name == Path::new(too_new)) {
            assert!(ours.pixels.iter().any(|pixel| pixel[3] > 0), "{} is blank", name.display());
            continue;
        }
        let resampled = resampled_areas(&frame, &camera, scene.size());
        if let Err(failure) = compare(name, &ours, &rasterize(map), &resampled) {
            failures.push(format!("{}: {failure}", name.display()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// Where a tile object is scaled or turned, in pixels. Tiled takes the nearest texel there, while
/// we antialias what is turned and average what is shrunk. Tiled is also off by one texel in a
/// flipped object that lies halfway between pixels.
fn resampled_areas(frame: &Frame, camera: &Camera, size: UVec2) -> Vec<Rect> {
    let area = |drawing: &Drawing| {
        let Drawing::Sprite(sprite) = drawing else { return None };
        let corners = Rect { min: Vec2::ZERO, max: sprite.size? }.corners().map(|corner| {
            let world = sprite.position + sprite.world_from_sprite() * (corner - sprite.origin);
            camera.pixel_at(world, size)
        });
        let is_halfway = (corners[0].fract_gl() - 0.5).abs().min_element() < 0.02;
        let is_resampled = sprite.scale.abs() != Vec2::ONE
            || sprite.rotation % 90.0 != 0.0
            || (sprite.scale != Vec2::ONE && is_halfway);
        is_resampled.then(|| Rect::around(corners).grown(1.0))
    };
    frame.drawings.iter().filter_map(area).collect()
}

/// Each pixel must match Tiled's. In a resampled area it may be any mix of those near it.
fn compare(
    name: &Path,
    ours: &Picture<u8>,
    tiled: &Picture<u8>,
    resampled: &[Rect],
) -> Result<(), String> {
    if ours.size != tiled.size {
        return Err(format!("it is {}, but Tiled's is {}", ours.size, tiled.size));
    }
    let excess = |at: UVec2, spread: u32| {
        let (first, last) =
            (at.saturating_sub(UVec2::splat(spread)), (at + spread).min(ours.size - 1));
        let around = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y)));
        let around = around.map(|(x, y)| premultiplied(tiled.at(x, y)));
        let pixel = premultiplied(ours.at(at.x, at.y));
        let outside = |channel: usize| {
            let values = around.clone().map(|pixel| pixel[channel]);
            let nearest = pixel[channel].clamp(values.clone().min()?, values.max()?);
            Some(pixel[channel].abs_diff(nearest))
        };
        (0..4).filter_map(outside).max().unwrap()
    };
    let (mut wrong, mut mixed) = (Vec::new(), 0);
    let is_close = |a: &[u8; 4], b: &[u8; 4]| (0..4).all(|at| a[at].abs_diff(b[at]) <= TOLERANCE);
    let pairs = (0..).zip(ours.pixels.iter().zip(&tiled.pixels));
    for (index, _) in pairs.filter(|(_, (a, b))| !is_close(a, b)) {
        let at = uvec2(index % ours.size.x, index / ours.size.x);
        if excess(at, 0) > TOLERANCE {
            let is_resampled = resampled.iter().any(|area| area.contains(at.as_vec2() + 0.5));
            match excess(at, if is_resampled { RESAMPLING_REACH } else { 0 }) {
                0..=TOLERANCE => mixed += 1,
                excess => wrong.push((excess, at)),
            }
        }
    }
    if mixed > 0 {
        println!("{}: {mixed} pixels differ by resampling alone", name.display());
    }
    match wrong.iter().max_by_key(|(excess, _)| excess) {
        Some((excess, at)) => {
            Err(format!("{} pixels differ, most by {excess} at {at}", wrong.len()))
        }
        None => Ok(()),
    }
}

fn premultiplied([r, g, b, alpha]: [u8; 4]) -> [u8; 4] {
    [r, g, b, 255].map(|channel| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8)
}

/// Tiled's picture of a copy of a map, which is first rewritten so that the comparison is fair:
/// `tmxrasterizer` outlines shape objects, and cannot read templates.
fn rasterize(map: &Path) -> Picture<u8> {
    let text = fs::read_to_string(map).unwrap();
    let rewrite = if text.starts_with('{') { rewrite_json } else { rewrite_xml };
    fs::write(map, rewrite(&text, map.parent().unwrap())).unwrap();
    let picture = map.with_added_extension("tiled.png");
    let run = Command::new("tmxrasterizer")
        .env("QT_QPA_PLATFORM", "offscreen")
        .arg("--no-smoothing")
        .args([map, &picture])
        .output()
        .expect("tmxrasterizer is needed; it is in Debian's `tiled` package");
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

    let mut png = png::Decoder::new(Cursor::new(fs::read(picture).unwrap())).read_info().unwrap();
    let mut pixels = vec![[0; 4]; png.output_buffer_size().unwrap() / 4];
    let info = png.next_frame(pixels.as_flattened_mut()).unwrap();
    assert_eq!(info.color_type, png::ColorType::Rgba);
    Picture { size: uvec2(info.width, info.height), pixels }
}

/// The tile objects of the templates that a map uses, with their tilesets numbered into the map.
#[derive(Default)]
struct Templates {
    /// Each tileset's first global id and its file.
    tilesets: Vec<(u32, String)>,
}

impl Templates {
    /// The global id, width and height of a template's object, if that is a tile.
    fn detach(&mut self, path: &Path) -> Option<[(&'static str, f64); 3]> {
        let text = fs::read_to_string(path).unwrap();
        let (tileset, object) = text.split_once("<object ").unwrap();
        let number = |tag, name| attribute(tag, name)?.parse::<f64>().ok();
        let id = number(object, "gid")? - number(tileset, "firstgid")?;
        let first = 100_000 * (self.tilesets.len() as u32 + 1);
        let file = path.with_file_name(attribute(tileset, "source")?);
        self.tilesets.push((first, file.display().to_string()));
        let side = |name| (name, number(object, name).unwrap_or(0.0));
        Some([("gid", f64::from(first) + id), side("width"), side("height")])
    }
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let key = format!("{name}=\"");
    let (at, _) = tag.match_indices(&key).find(|(at, _)| *at == 0 || tag[..*at].ends_with(' '))?;
    tag[at + key.len()..].split('"').next()
}

fn rewrite_xml(text: &str, folder: &Path) -> String {
    let mut templates = Templates::default();
    let mut parts = text.split("<object ");
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        let (tag, rest) = part.split_once('>').unwrap();
        let tile = attribute(tag, "template").and_then(|name| templates.detach(&folder.join(name)));
        let mut added: Vec<_> = tile.into_iter().flatten().collect();
        added.retain(|(name, _)| attribute(tag, name).is_none());
        if tile.is_none() && attribute(tag, "gid").is_none() {
            added.push(("visible", 0.0));
        }
        let added: String =
            added.iter().map(|(name, value)| format!("{name}=\"{value}\" ")).collect();
        let tag = tag.replace("template=", "detached=").replace("visible=\"1\"", "");
        let added =
            if tag.contains("visible=") { added.replace("visible=", "hidden=") } else { added };
        text += &format!("<object {added}{tag}>{rest}");
    }
    let tileset =
        |(first, file): &(u32, String)| format!(r#"<tileset firstgid="{first}" source="{file}"/>"#);
    let after_map_tag = text.find("<map ").and_then(|at| Some(at + text[at..].find('>')? + 1));
    text.insert_str(
        after_map_tag.unwrap(),
        &templates.tilesets.iter().map(tileset).collect::<String>(),
    );
    text
}

fn rewrite_json(text: &str, folder: &Path) -> String {
    fn visit(owner: &mut Value, folder: &Path, templates: &mut Templates) {
        for layer in owner.get_mut("layers").and_then(Value::as_array_mut).into_iter().flatten() {
            visit(layer, folder, templates);
        }
        for object in owner.get_mut("objects").and_then(Value::as_array_mut).into_iter().flatten() {
            let object = object.as_object_mut().unwrap();
            let template = object.remove("template");
            let tile = template.and_then(|name| templates.detach(&folder.join(name.as_str()?)));
            for (name, value) in tile.into_iter().flatten() {
                object.entry(name).or_insert(value.into());
            }
            let visible =
                object.contains_key("gid") && object.get("visible") != Some(&false.into());
            object.insert("visible".to_owned(), visible.into());
        }
    }
    let mut map: Value = serde_json::from_str(text).unwrap();
    let mut templates = Templates::default();
    visit(&mut map, folder, &mut templates);
    let added =
        templates.tilesets.iter().map(|(first, file)| json!({ "firstgid": first, "source": file }));
    map["tilesets"].as_array_mut().unwrap().extend(added);
    map.to_string()
}

/// Copies a folder, and lists the maps in the copy.
fn copy_folder(from: &Path, to: &Path, maps: &mut Vec<PathBuf>) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_folder(&from, &to, maps);
            continue;
        }
        fs::write(&to, fs::read(&from).unwrap()).unwrap();
        if to.extension().is_some_and(|it| it == "tmx" || it == "tmj" || it == "json") {
            maps.push(to);
        }
    }
}
