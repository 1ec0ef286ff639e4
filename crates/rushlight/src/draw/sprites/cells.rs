//! The device's copies of tile layers. A strip is uploaded when it is first seen or has changed.

use rushlight_core::{Strip, TileLayer, WeakIdentity};
use rustc_hash::FxHashMap;

use crate::{
    Error,
    gpu::{BindingSet, Gpu, Slot, Table},
};

type Cells = [u32; Strip::LENGTH];

struct Mirror {
    layer: WeakIdentity,
    table: Table,
    /// The revision of each strip that the table holds, or 0.
    revisions: Vec<u64>,
    bindings: BindingSet,
}

pub(super) struct CellStore {
    pub layout: wgpu::BindGroupLayout,
    mirrors: FxHashMap<u64, Mirror>,
}

impl CellStore {
    pub fn new(gpu: &Gpu) -> Self {
        let layout = Slot::layout(gpu, "tile layer", wgpu::ShaderStages::VERTEX, &[Slot::Table]);
        Self { layout, mirrors: FxHashMap::default() }
    }

    /// Frees the copies of layers that no longer exist.
    pub fn sweep(&mut self) {
        self.mirrors.retain(|_, mirror| mirror.layer.is_alive());
    }

    /// Brings the strips in `visible` up to date, and binds the layer.
    pub fn bind(
        &mut self,
        gpu: &mut Gpu,
        layer: &TileLayer,
        visible: impl Iterator<Item = usize>,
    ) -> Result<wgpu::BindGroup, Error> {
        let mirror = self.mirrors.entry(layer.identity().number()).or_insert_with(|| Mirror {
            layer: layer.identity().watch(),
            table: Table::default(),
            revisions: Vec::new(),
            bindings: BindingSet::default(),
        });
        let strips = layer.strips();
        let what = "the number of 16-tile strips in a layer";
        let (view, is_new) = mirror.table.reserve::<Cells>(gpu, what, strips.len())?;
        if is_new {
            mirror.revisions.clear();
        }
        mirror.revisions.resize(strips.len(), 0);

        let revisions = &mut mirror.revisions;
        let mut stale: Vec<usize> = visible
            .filter(|&index| {
                std::mem::replace(&mut revisions[index], strips[index].revision)
                    != strips[index].revision
            })
            .collect();
        stale.sort_unstable();
        for run in stale.chunk_by(|a, b| a + 1 == *b) {
            let cells: Vec<Cells> = run.iter().map(|&index| strips[index].tiles).collect();
            mirror.table.write(gpu, run[0], &cells);
        }
        Ok(mirror.bindings.bind(gpu, "tile layer", &self.layout, &[(&view).into()]))
    }
}
