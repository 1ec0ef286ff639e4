//! Reads the lists of numbers in a glTF file's buffers.

use gltf::json::{
    Accessor, Index,
    accessor::{ComponentType, sparse::Sparse},
    buffer::View,
};

use super::{
    Flaw, Importer, Result,
    asset::{Asset, known, part},
};
use crate::limits;

/// How the elements of a list are stored.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    width: usize,
    normalized: bool,
}

impl Layout {
    fn number(self, bytes: &[u8]) -> f64 {
        let short = || [bytes[0], bytes[1]];
        let long = || [bytes[0], bytes[1], bytes[2], bytes[3]];
        let (number, one) = match self.component {
            ComponentType::I8 => (f64::from(bytes[0] as i8), 127.0),
            ComponentType::U8 => (f64::from(bytes[0]), 255.0),
            ComponentType::I16 => (f64::from(i16::from_le_bytes(short())), 32_767.0),
            ComponentType::U16 => (f64::from(u16::from_le_bytes(short())), 65_535.0),
            ComponentType::U32 => return f64::from(u32::from_le_bytes(long())),
            ComponentType::F32 => return f64::from(f32::from_le_bytes(long())),
        };
        if self.normalized { (number / one).max(-1.0) } else { number }
    }

    /// The numbers of each of `count` elements in a view.
    fn elements<'a>(
        self,
        asset: &'a Asset,
        (view, offset): (Index<View>, u64),
        count: u64,
    ) -> Result<impl Iterator<Item = impl Iterator<Item = f64>> + 'a> {
        let (bytes, stride) = asset.view(view)?;
        let size = self.component.size() * self.width;
        let stride = stride.unwrap_or(size);
        let length = count
            .checked_sub(1)
            .map_or(0, |last| last.saturating_mul(stride as u64).saturating_add(size as u64));
        let bytes = part(bytes, offset, length).filter(|_| stride >= size);
        let bytes = bytes.ok_or_else(|| format!("it does not fit in buffer view {view}"))?;
        Ok(bytes.chunks(stride).map(move |element| {
            element[..size].chunks(self.component.size()).map(move |bytes| self.number(bytes))
        }))
    }
}

impl Importer<'_> {
    /// Elements of `N` numbers. Of four, the last may be left out, and is then 1.
    pub(super) fn floats<const N: usize>(
        &mut self,
        index: Index<Accessor>,
    ) -> Result<Vec<[f32; N]>> {
        self.read(index, |number| number as f32)
    }

    pub(super) fn indices(&mut self, index: Index<Accessor>) -> Result<Vec<u32>> {
        Ok(self.read::<u32, 1>(index, |number| number as u32)?.into_flattened())
    }

    fn read<T: Copy, const N: usize>(
        &mut self,
        index: Index<Accessor>,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let accessor = self.asset.get(index, "accessor")?;
        Flaw::check_limit(accessor.count.0, limits::TRIANGLES * 3, "elements in one accessor")?;
        self.spend(accessor.count.0 * N as u64)?;
        unpack(self.asset, accessor, convert).map_err(|flaw| flaw.within("accessor", index.value()))
    }
}

fn unpack<T: Copy, const N: usize>(
    asset: &Asset,
    accessor: &Accessor,
    convert: impl Fn(f64) -> T,
) -> Result<Vec<[T; N]>> {
    let component = known(&accessor.component_type, "componentType")?.0;
    let width = known(&accessor.type_, "type")?.multiplicity();
    if width != N && (width, N) != (3, 4) {
        return Err(format!("it has {width} numbers to an element, where {N} are needed").into());
    }
    let layout = Layout { component, width, normalized: accessor.normalized };
    let element = |numbers: &mut dyn Iterator<Item = f64>| {
        std::array::from_fn(|_| convert(numbers.next().unwrap_or(1.0)))
    };
    let mut list = match accessor.buffer_view {
        Some(view) => {
            let start = (view, accessor.byte_offset.unwrap_or_default().0);
            layout
                .elements(asset, start, accessor.count.0)?
                .map(|mut it| element(&mut it))
                .collect()
        }
        None => vec![element(&mut std::iter::repeat_n(0.0, width)); accessor.count.0 as usize],
    };
    let Some(Sparse { count, indices, values, .. }) = &accessor.sparse else { return Ok(list) };
    if count.0 > accessor.count.0 {
        return Err("it has more sparse values than elements".into());
    }
    let component = known(&indices.component_type, "componentType")?.0;
    let places = Layout { component, width: 1, normalized: false };
    let places = places.elements(asset, (indices.buffer_view, indices.byte_offset.0), count.0)?;
    let values = layout.elements(asset, (values.buffer_view, values.byte_offset.0), count.0)?;
    for (place, mut value) in places.flatten().zip(values) {
        let slot = list.get_mut(place as usize);
        *slot.ok_or_else(|| format!("sparse index {place} is past its end"))? = element(&mut value);
    }
    Ok(list)
}
