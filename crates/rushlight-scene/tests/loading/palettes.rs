use rushlight_scene::load_palette;

use crate::support::{Project, frame_at};

const COLORS: [[u8; 3]; 3] = [[250, 0, 16], [0, 0, 0], [1, 171, 3]];

#[test]
fn every_text_format_keeps_its_order_however_it_was_saved() {
    let project = Project::new();
    for (name, text) in [
        (
            "a.gpl",
            "GIMP Palette\nName: A\nColumns: 3\n# note\n250 0 16\tRed\n  0   0   0\n1 171 3 #x\n",
        ),
        ("b.gpl", "GIMP Palette\nChannels: RGBA\n#\n250 0 16 255 Red\n0 0 0 0\n1 171 3 255"),
        ("a.hex", "fa0010\n#000000\n\n01ab03"),
        ("a.pal", "JASC-PAL\n0100\n3\n250 0 16\n0 0 0\n1 171 3\n"),
        ("a.txt", "; paint.net Palette File\nFFfa0010\n80000000\nFF01ab03\n"),
    ] {
        let from_windows = format!("\u{feff}{}", text.to_uppercase().replace('\n', " \r\n"));
        for (name, text) in [(name, text), (&name.to_uppercase(), &from_windows)] {
            let palette = load_palette(project.write(name, text).path(name)).unwrap();
            assert_eq!(*palette.colors, COLORS, "{name}");
        }
    }
}

#[test]
fn a_strip_is_read_at_any_scale_and_in_either_direction() {
    let project = Project::new();
    for (columns, rows, scale) in [(3, 1, 1), (3, 1, 32), (1, 3, 5), (2, 2, 8)] {
        let texel = |x: u32, y: u32| {
            let color = COLORS.get((y / scale * columns + x / scale) as usize);
            image::Rgba(color.map_or([9, 9, 9, 0], |&[r, g, b]| [r, g, b, 255]))
        };
        let strip = image::RgbaImage::from_fn(columns * scale, rows * scale, texel);
        strip.save(project.path("strip.png")).unwrap();
        assert_eq!(*load_palette(project.path("strip.png")).unwrap().colors, COLORS);
    }
}

#[test]
fn ramps_name_colours_or_indices() {
    let project = Project::new();
    project.write("a.hex", "fa0010\n000000\n01ab03");
    project.write(
        "a.toml",
        "[palette]\nfile = 'a.hex'\nramps = [[{ linear = [0, 0, 0] }, 0], [1, '#01AB03']]",
    );
    let palette = frame_at(&project.load("a.toml", &[]).unwrap(), 0.0).palette.unwrap();
    assert_eq!((&*palette.colors, &*palette.ramps), (&COLORS[..], &[vec![1, 0], vec![1, 2]][..]));
}

#[test]
fn a_bad_palette_names_its_file_and_line() {
    let project = Project::new();
    let many = "000000\n".repeat(257);
    for (name, text, parts) in [
        ("a.gpl", "GIMP Palette\n0 0 0\n1 256 3", ["a.gpl:3:1", "0 to 255"]),
        ("a.gpl", "", ["a.gpl:1:1", "GIMP Palette"]),
        ("a.pal", "RIFF", ["a.pal:1:1", "JASC-PAL"]),
        ("a.pal", "JASC-PAL\n0100\n2\n0 0 0", ["a.pal:3:1", "says 2 colours, but has 1"]),
        ("a.pal", "JASC-PAL\n", ["a.pal:2:1", "number of colours"]),
        ("a.hex", "000000\n+12345", ["a.hex:2:1", "RRGGBB"]),
        ("a.hex", "112233ff", ["a.hex:1:1", "RRGGBB"]),
        ("a.hex", &many, ["a.hex", "more than 256"]),
        ("a.txt", "; nothing", ["a.txt", "no colours"]),
        ("a.png", "text", ["a.png", "PNG"]),
        ("a.aco", "", ["a.aco", ".gpl"]),
    ] {
        let message = load_palette(project.write(name, text).path(name)).unwrap_err().to_string();
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
}
