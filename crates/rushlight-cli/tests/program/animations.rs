//! GIF and APNG, decoded again and compared with the same frames as PNG.

use std::io::Cursor;

use image::{
    AnimationDecoder,
    codecs::{gif::GifDecoder, png::PngDecoder},
};

use crate::sandbox::Sandbox;

type Pixels = Vec<[u8; 4]>;

/// A square that crosses the view and then rests.
const SLIDE: &str = "
size = [48, 24]
sprite = [
  { size = [20, 6], position = [2, 16], color = 'teal' },
  { size = [8, 8], position = { keys = [[0, [0, 4]], [0.4, [40, 12]]] }, color = 'gold' },
]";

/// Thousands of colours, of which only those on the left change.
const GLOW: &str = "
size = [192, 96]
sprite = [{ size = [192, 80] }]
light = [
  { position = { base = [40, 40], orbit = 10, period = 0.6 }, reach = 40, color = 'orange' },
  { position = [130, 30], reach = 90, color = 'skyblue' },
  { position = [160, 60], reach = 60, color = 'crimson' },
]";

/// Renders six frames at ten a second to this file, and returns them as PNG gives them.
fn render(sandbox: &Sandbox, name: &str, options: &str) -> Vec<Pixels> {
    for output in [name, "##.png"] {
        sandbox
            .run(&format!("render scene.toml -o {output} --frames 6 --fps 10{options}"))
            .succeeds();
    }
    (0..6).map(|index| sandbox.png(&format!("{index:02}.png")).pixels).collect()
}

fn decode<'a>(decoder: impl AnimationDecoder<'a>) -> Vec<Pixels> {
    let visible = |pixel: &image::Rgba<u8>| if pixel[3] == 0 { [0; 4] } else { pixel.0 };
    let frames = decoder.into_frames().map(Result::unwrap);
    frames.map(|frame| frame.buffer().pixels().map(visible).collect()).collect()
}

fn shown_by_gif(sandbox: &Sandbox) -> Vec<Pixels> {
    decode(GifDecoder::new(Cursor::new(sandbox.read("a.gif"))).unwrap())
}

/// The frames as they are stored, in a GIF that must loop and have one palette.
fn stored_in_gif(sandbox: &Sandbox) -> Vec<gif::Frame<'static>> {
    let decoder = gif::Decoder::new(Cursor::new(sandbox.read("a.gif"))).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let frames: Vec<_> = decoder.into_iter().map(Result::unwrap).collect();
    assert!(frames.iter().all(|frame| frame.palette.is_none()));
    frames
}

#[test]
fn a_gif_of_few_colours_is_exact_and_stores_only_changes() {
    let sandbox = Sandbox::with_scene(SLIDE);
    assert_eq!(render(&sandbox, "a.gif", ""), shown_by_gif(&sandbox));
    let sizes: Vec<_> = stored_in_gif(&sandbox).iter().map(|it| (it.width, it.height)).collect();
    assert_eq!(sizes, [(48, 24), (18, 10), (18, 10), (18, 10), (18, 10), (1, 1)]);
}

#[test]
fn a_gif_with_a_transparent_background_leaves_no_trail() {
    let sandbox = Sandbox::with_scene(SLIDE);
    let frames = render(&sandbox, "a.gif", " --set background=transparent");
    assert_eq!(frames[5][0], [0; 4]);
    assert_eq!(frames, shown_by_gif(&sandbox));
}

#[test]
fn a_gif_of_exactly_256_colours_that_all_change_is_exact() {
    let sandbox = Sandbox::with_scene(
        "size = [256, 1]
         sprite = [{ image = 'ramp.png', position = { keys = [[0, [0, 0]], [1, [-10, 0]]] } }]",
    );
    let ramp = image::RgbImage::from_fn(512, 1, |x, _| image::Rgb([x as u8, 7, !x as u8]));
    ramp.save(sandbox.path("ramp.png")).unwrap();
    assert_eq!(render(&sandbox, "a.gif", ""), shown_by_gif(&sandbox));
}

#[test]
fn a_gif_of_many_colours_is_close_and_does_not_flicker() {
    for options in ["", " --set background=transparent"] {
        let sandbox = Sandbox::with_scene(GLOW);
        let (wanted, shown) = (render(&sandbox, "a.gif", options), shown_by_gif(&sandbox));
        assert!(wanted != shown && stored_in_gif(&sandbox).len() == 6);
        let channels = |frames: &[Pixels]| frames.concat().into_flattened();
        let errors =
            channels(&wanted).into_iter().zip(channels(&shown)).map(|(a, b)| a.abs_diff(b));
        let mean = errors.map(f64::from).sum::<f64>() / (6.0 * 192.0 * 96.0 * 3.0);
        assert!(mean < 3.0, "the mean error is {mean}");
        for (wanted, shown) in wanted.windows(2).zip(shown.windows(2)) {
            let mut still = (0..192 * 96).filter(|&index| wanted[0][index] == wanted[1][index]);
            assert!(still.all(|index| shown[0][index] == shown[1][index]));
        }
        assert_eq!(shown[0].last(), wanted[0].last(), "a flat area stays exact");
    }
}

#[test]
fn a_gif_keeps_its_length_at_any_rate() {
    let sandbox = Sandbox::with_scene(SLIDE);
    for (fps, frames, hundredths) in [(30, 12, 40), (60, 10, 20)] {
        let outcome = sandbox.run(&format!("render scene.toml -o a.gif --frames 12 --fps {fps}"));
        assert_eq!(outcome.succeeds().stderr.contains("50 frames a second"), fps > 50);
        let delays: Vec<_> = stored_in_gif(&sandbox).iter().map(|frame| frame.delay).collect();
        assert_eq!((delays.len(), delays.iter().sum::<u16>()), (frames, hundredths));
    }
    assert_eq!(sandbox.list("."), ["a.gif", "scene.toml"]);
    sandbox.run_without_gpu("render scene.toml -o a.gif --fps 0.001").fails(2, &["--fps"]);
}

#[test]
fn an_apng_is_lossless_and_loops() {
    for scene in [SLIDE, GLOW] {
        let sandbox = Sandbox::with_scene(scene);
        let wanted = render(&sandbox, "a.apng", " --set background=#33669980");
        let file = || Cursor::new(sandbox.read("a.apng"));
        assert!(wanted == decode(PngDecoder::new(file()).unwrap().apng().unwrap()));
        let reader = png::Decoder::new(file()).read_info().unwrap();
        let (animation, first) = (reader.info().animation_control, reader.info().frame_control);
        assert_eq!(animation.map(|it| (it.num_frames, it.num_plays)), Some((6, 0)));
        assert_eq!(first.map(|it| (it.delay_num, it.delay_den)), Some((1, 10)));
    }
}

#[test]
fn an_apng_stores_no_pixel_between_two_changes() {
    let sandbox = Sandbox::with_scene(&GLOW.replace(
        "sprite = [",
        "sprite = [{ size = [2, 2], z = 1, unlit = true, position = { base = [185, 88], orbit = 3, period = 0.6 } }, ",
    ));
    let wanted = render(&sandbox, "a.apng", "");
    let file = || Cursor::new(sandbox.read("a.apng"));
    assert!(wanted == decode(PngDecoder::new(file()).unwrap().apng().unwrap()));
    let mut reader = png::Decoder::new(file()).read_info().unwrap();
    reader.next_frame(&mut vec![0; 192 * 96 * 4]).unwrap();
    assert_eq!(reader.next_frame_info().unwrap().blend_op, png::BlendOp::Over);
}

#[test]
fn an_animation_that_fails_half_way_changes_no_file() {
    let sandbox =
        Sandbox::with_scene("size = [4, 4]\nviewer = [{ reach = { keys = [[1, 9], [1, 1e8]] } }]");
    for name in ["a.apng", "a.gif"] {
        sandbox.write(name, "old");
        sandbox
            .run(&format!("render scene.toml -o {name} --frames 4 --fps 2"))
            .fails(2, &["reach"]);
        assert_eq!(sandbox.read(name), b"old");
    }
    assert_eq!(sandbox.list("."), ["a.apng", "a.gif", "scene.toml"]);
}
