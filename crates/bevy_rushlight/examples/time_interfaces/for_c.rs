//! Writes a workload as the floats that `rushlight-c/tests/c/timing.c` walks, as a game would walk
//! its own lists. Each item is a letter and its fields. A full stop ends the set-up and each pose.

use rushlight::*;

use crate::workload::{GLANCE, Workload};

pub fn calls(workload: &Workload) -> Vec<u8> {
    let mut list = List { workload, numbers: Vec::new() };
    list.set_up();
    list.item('.', &[]);
    for frame in &workload.poses {
        list.pose(frame);
        list.item('.', &[]);
    }
    list.numbers.into_iter().flat_map(f32::to_ne_bytes).collect()
}

struct List<'a> {
    workload: &'a Workload,
    numbers: Vec<f32>,
}

fn channels(Color { r, g, b, a }: Color) -> [f32; 4] {
    [r, g, b, a]
}

/// A count, and then the points.
fn points(points: &[Vec2]) -> Vec<f32> {
    [points.len() as f32].into_iter().chain(points.iter().flat_map(Vec2::to_array)).collect()
}

impl List<'_> {
    fn item(&mut self, letter: char, fields: &[&[f32]]) {
        self.numbers.push(u32::from(letter) as f32);
        self.numbers.extend(fields.iter().copied().flatten());
    }

    /// Images count from 1, and 0 is none.
    fn image(&self, image: Option<ImageId>) -> f32 {
        let mut images = self.workload.assets().images.keys();
        images.position(|id| Some(id) == image).map_or(0.0, |index| index as f32 + 1.0)
    }

    fn set_up(&mut self) {
        let workload @ Workload { scene, camera, poses: [frame, _], .. } = self.workload;
        self.item('v', &[scene.size().as_vec2().as_ref(), camera.center.as_ref()]);
        if workload.is_3d() {
            return self.item('3', &[]);
        }
        self.item('a', &[&channels(frame.ambient)]);
        self.item('q', &[GLANCE.as_ref(), &points(&workload.points)]);
        for image in workload.assets().images.values() {
            let bytes = Vec::from_iter(image.rgba().iter().map(|&byte| f32::from(byte)));
            self.item('i', &[image.size().as_vec2().as_ref(), &bytes]);
        }
        for drawing in &frame.drawings {
            if let Drawing::Tiles(tiles) = drawing {
                self.map_layer(tiles);
            }
        }
        if frame.fog.is_some() {
            self.item('f', &[]);
        }
        if let Some(Bloom { threshold, knee, strength }) = frame.bloom {
            self.item('b', &[&[threshold, knee, strength]]);
        }
        if let Some(Depth { light, tint }) = frame.depth {
            self.item('z', &[&[light], &channels(tint)]);
        }
        // The blocks of a timed scene are all alike.
        if let Some(footprint) = workload.assets().footprints.values().next() {
            self.item('k', &[&[footprint.height()], &points(footprint.outline())]);
        }
        if let Some(Gi { bounces, resolution, margin }) = frame.gi {
            self.item('g', &[&[bounces as f32, resolution as f32, margin]]);
        }
        if let Some(Dither { levels, .. }) = frame.dither {
            self.item('d', &[&[levels as f32]]);
        }
        if let Some(Palette { colors, .. }) = &frame.palette {
            let colors = colors.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b]) as f32);
            self.item('p', &[&[colors.len() as f32], &Vec::from_iter(colors)]);
        }
    }

    fn map_layer(&mut self, placed: &PlacedTiles) {
        let layer = self.workload.map_layer(placed);
        self.item('m', &[layer.cell_size.as_ref(), placed.position.as_ref()]);
        self.numbers.extend([layer.is_wall.into(), layer.kinds.len() as f32]);
        for &TileKind { image, surface, rect: TexelRect { min, size }, .. } in layer.kinds {
            let images = [Some(image), self.workload.normal_map(surface)].map(|it| self.image(it));
            self.numbers.extend(images);
            self.numbers.extend([min.x, min.y, size.x, size.y].map(|number| number as f32));
        }
        self.numbers.push(layer.cells.len() as f32);
        for (cell, kind) in layer.cells {
            self.numbers.extend([cell.x as f32, cell.y as f32, kind as f32]);
        }
    }

    fn pose(&mut self, frame: &Frame) {
        for drawing in &frame.drawings {
            match drawing {
                Drawing::Sprite(sprite) => self.sprite(sprite, frame),
                Drawing::Tiles(_) => self.item('M', &[]),
            }
        }
        for light in &frame.lights {
            self.light(light);
        }
        // Those that are traced come with their sprites.
        for occluder in &frame.occluders {
            let Occluder::Rect(rect) = occluder.shape() else { continue };
            let Blocking { height, tint, .. } = occluder.blocking();
            let height = [height.unwrap_or_default()];
            self.item('O', &[rect.min.as_ref(), rect.size().as_ref(), &height, &channels(tint)]);
        }
        for viewer in &frame.viewers {
            self.item('V', &[viewer.position.as_ref(), &[viewer.reach]]);
        }
        for flare in &frame.flares {
            self.item('F', &[flare.position.as_ref(), &[flare.z, flare.intensity, flare.probe]]);
        }
    }

    fn sprite(&mut self, sprite: &Sprite, frame: &Frame) {
        let images =
            [sprite.image, self.workload.normal_map(sprite.surface)].map(|it| self.image(it));
        let Style { z, color, emissive, depth, .. } = sprite.style;
        let [position, origin, size] =
            [sprite.position, sprite.origin, sprite.size.unwrap_or_default()].map(<[f32; 2]>::from);
        let flags =
            [sprite.sort_by_y, sprite.footprint.is_some(), self.workload.blocks(sprite, frame)]
                .map(f32::from);
        let (color, numbers) = (channels(color), [z, emissive, depth.unwrap_or_default()]);
        self.item('S', &[&images, &position, &origin, &size, &color, &numbers, &flags]);
    }

    fn light(&mut self, light: &Light) {
        let Light { position, intensity, reach, radius, .. } = *light;
        let cookie = self.image(light.cookie.map(|cookie| cookie.image));
        let numbers = [intensity, reach, radius, cookie];
        self.item('L', &[position.as_ref(), &channels(light.color), &numbers]);
        match &light.shape {
            LightShape::Disc => self.item('o', &[]),
            LightShape::Line(corners) => self.item('-', &[&points(corners)]),
            LightShape::Polygon(corners) => self.item('#', &[&points(corners)]),
            LightShape::Sun(sun) => {
                self.item('*', &[&[sun.direction, sun.elevation, sun.softness]]);
            }
        }
    }
}
