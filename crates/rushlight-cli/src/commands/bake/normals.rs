use std::{path::PathBuf, slice};

use clap::{Args, ValueHint};
use rushlight::{Picture, Relief, TexelRect, UVec2, uvec2};

use super::{check_extension, write_png};
use crate::{
    failure::{Failure, Result},
    output::{Destination, Staging},
    values,
};

#[derive(Args)]
pub struct Options {
    /// A PNG, JPEG, GIF, BMP, WebP or Aseprite file
    #[arg(value_name = "IMAGE", value_hint = ValueHint::FilePath)]
    image: PathBuf,
    /// A .png file
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: PathBuf,
    /// The width in texels of a rounded bevel inside the outline; 0 for none
    #[arg(long, value_name = "N", default_value = "3")]
    outline: f32,
    /// How many texels white stands above black; 0 for none
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    brightness: f32,
    /// The size of a sheet's cells, each of which is shaped on its own
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    grid: Option<UVec2>,
    /// Texels before the first cell
    #[arg(long, value_name = "N", default_value = "0", requires = "grid")]
    margin: u16,
    /// Texels between cells
    #[arg(long, value_name = "N", default_value = "0", requires = "grid")]
    spacing: u16,
    /// Make green point down, as DirectX tools do
    #[arg(long)]
    green_down: bool,
}

pub fn run(options: &Options) -> Result {
    check_extension(&options.output, &["png"])?;
    let refuse = |cause| Failure::bad_input(format!("{}: {cause}", options.image.display()));
    let image = rushlight_scene::load_image(&options.image)?;
    let staging =
        Staging::new(Destination::new(&options.output, 1)?, slice::from_ref(&options.image))?;
    let (size, cell) = (image.size(), options.grid.unwrap_or(image.size()));
    let (margin, spacing) = (u32::from(options.margin), u32::from(options.spacing));
    let count = (size + spacing).saturating_sub(UVec2::splat(margin)) / (cell + spacing);
    if count.min_element() == 0 {
        return Err(refuse(format!("it is {}×{}, which holds no cell of --grid", size.x, size.y)));
    }
    let places = (0..count.y).flat_map(|row| (0..count.x).map(move |column| uvec2(column, row)));
    let cells = places.map(|at| TexelRect { min: margin + at * (cell + spacing), size: cell });

    let relief = Relief { outline: options.outline, brightness: options.brightness };
    let normals = relief
        .normal_map(&image, &cells.collect::<Vec<_>>())
        .map_err(|error| refuse(error.to_string()))?;
    let mut pixels = normals.rgba().as_chunks::<4>().0.to_vec();
    if options.green_down {
        // Level is 128, and green is never 0.
        pixels.iter_mut().for_each(|[_, green, ..]| *green = green.wrapping_neg());
    }
    write_png(staging, &Picture { size, pixels })
}
