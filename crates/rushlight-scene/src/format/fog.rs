use std::path::Path;

use rushlight_core::{Fog, FogMemory, FogMemoryId, Viewer};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{LayerChoice, LayerNames, cone::ConeTable, image_file::ImageFile};
use crate::{
    document::Fault,
    files::Files,
    fog_file, limits,
    moving::{
        Moment, Moving, Signal,
        kinds::{Amount, Area, Position, Share},
    },
};

/// Fog of war, which hides what no viewer sees.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FogTable {
    /// The linear brightness of the art that was seen before. Default: a tenth of `ambient`.
    remembered: Option<Moving<Share>>,
    /// How grey what was seen before is.
    desaturate: Moving<Share>,
    /// Only what is lit to this level is seen fully, and nothing below half of it. 0 is off.
    pub needs_light: Moving<Amount>,
    /// The side of a cell of the memory, in world units. Default: 2, or that of `file`.
    #[schemars(extend("exclusiveMinimum" = 0))]
    cell: Option<f64>,
    /// Saved fog to start from.
    pub file: Option<String>,
    /// Boxes that count as explored, each [x, y, width, height].
    pub reveal: Vec<Moving<Area>>,
}

impl Default for FogTable {
    fn default() -> Self {
        let fog = Fog::default();
        Self {
            remembered: None,
            desaturate: Moving::splat(fog.desaturate),
            needs_light: Moving::splat(fog.needs_light),
            cell: None,
            file: None,
            reveal: Vec::new(),
        }
    }
}

impl FogTable {
    /// What is remembered before any viewer has looked.
    pub fn first_memory(&self, folder: &Path, files: &mut Files) -> Result<FogMemory, Fault> {
        let cell = self.cell.map(|cell| cell as f32);
        let mut memory = match &self.file {
            Some(name) => fog_file::read(&files.store.locate(folder, name), files)
                .map_err(|error| Fault::from(error).under("file"))?,
            None => FogMemory::new(cell.unwrap_or(FogMemory::DEFAULT_CELL))
                .map_err(|error| Fault::new(error.problem).under("cell"))?,
        };
        if let Some(cell) = cell.filter(|&cell| cell != memory.cell()) {
            return Err(Fault::new(format!(
                "is {cell}, but `file` has cells of {}",
                memory.cell()
            ))
            .help("remove `cell`; saved fog keeps its own")
            .under("cell"));
        }
        let still = self.reveal.iter().enumerate().filter(|(_, area)| area.is_still());
        let areas = still.map(|(index, area)| (index, area.rect_at(&Moment::default())));
        let mut cells = 0.0;
        for (index, area) in areas.clone() {
            cells += memory.cells_under(area);
            check_fog_cells(cells).map_err(|fault| fault.under(index).under("reveal"))?;
        }
        for (index, area) in areas {
            let revealed = memory.reveal(area);
            revealed.map_err(|error| Fault::new(error.problem).under(index).under("reveal"))?;
        }
        Ok(memory)
    }

    pub fn at(&self, moment: &Moment, memory: FogMemoryId) -> Fog {
        Fog {
            memory: Some(memory),
            remembered: Moving::at_or(&self.remembered, moment, Fog::BY_AMBIENT),
            desaturate: self.desaturate.at(moment),
            needs_light: self.needs_light.at(moment),
        }
    }
}

/// A pair of eyes that sees through the fog.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ViewerTable {
    /// Where it stands.
    pub position: Moving<Position>,
    /// How far it sees.
    pub reach: Moving<Amount>,
    /// The outer share of the reach over which sight fades.
    softness: Moving<Share>,
    /// An image that spans the reach, in place of the circle. It sees where that is bright.
    mask: Option<ImageFile>,
    /// Narrows sight to a wedge.
    cone: Option<ConeTable>,
    /// Whether occluders and walls block its sight.
    blocked: bool,
    /// The layers whose occluders and walls do. Default: all.
    blocked_by: Option<LayerChoice>,
    /// It sees over occluders and walls that are lower than this.
    #[schemars(extend("default" = Viewer::default().height))]
    height: Option<Moving<Amount>>,
}

impl Default for ViewerTable {
    fn default() -> Self {
        let viewer = Viewer::default();
        Self {
            position: Moving::splat(0.0),
            reach: Moving::splat(viewer.reach),
            softness: Moving::splat(viewer.softness),
            mask: None,
            cone: None,
            blocked: viewer.blocked,
            blocked_by: None,
            height: None,
        }
    }
}

impl ViewerTable {
    pub fn load(&mut self, folder: &Path, files: &mut Files) -> Result<(), Fault> {
        if let Some(mask) = &mut self.mask {
            mask.load(folder, files).map_err(|fault| fault.under("mask"))?;
        }
        if let Some(choice) = &mut self.blocked_by {
            choice.load(&mut files.layer_names).map_err(|fault| fault.under("blocked_by"))?;
        }
        self.cone.as_ref().map_or(Ok(()), ConeTable::check)
    }

    /// Refuses a layer that nothing is on.
    pub fn check_layers(&self, names: &LayerNames) -> Result<(), Fault> {
        let checked = self.blocked_by.iter().try_for_each(|choice| choice.check(names));
        checked.map_err(|fault| fault.under("blocked_by"))
    }

    pub fn at(&self, moment: &Moment) -> Viewer {
        let mut viewer = Viewer {
            position: self.position.at(moment),
            reach: self.reach.at(moment),
            softness: self.softness.at(moment),
            mask: self.mask.as_ref().and_then(|mask| mask.image),
            cone: self.cone.as_ref().map(|cone| cone.at(moment)),
            blocked: self.blocked,
            blocked_by: LayerChoice::or_all(&self.blocked_by),
            ..Viewer::default()
        };
        self.position.carrier(moment).inspect(|&foot| viewer.carry(foot));
        Viewer { height: Moving::at_or(&self.height, moment, viewer.height), ..viewer }
    }

    /// All that [`at`](Self::at) depends on.
    pub fn signals(&self) -> impl Iterator<Item = &Signal> {
        let cone = self.cone.iter().flat_map(ConeTable::signals);
        cone.chain([self.position.signal(), self.reach.signal(), self.softness.signal()])
            .chain(self.height.iter().map(Moving::signal))
    }
}

/// Refuses viewers or areas that span too much at one time.
pub(crate) fn check_fog_cells(cells: f64) -> Result<(), Fault> {
    let most = limits::FOG_CELLS;
    if cells > most as f64 {
        return Err(Fault::new(format!(
            "makes {cells:.0} fog cells in all, but the limit is {most}"
        ))
        .help("use larger cells with `fog.cell`, or reach less far"));
    }
    Ok(())
}
