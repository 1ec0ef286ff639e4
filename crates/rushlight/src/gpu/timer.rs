/// Takes a timestamp at the start of a frame and at the end of each pass. The device needs
/// [`TIMESTAMP_QUERY`](wgpu::Features::TIMESTAMP_QUERY).
pub struct PassTimer {
    queries: wgpu::QuerySet,
    passes: Vec<&'static str>,
}

impl PassTimer {
    /// The most timestamps that are taken between two calls of [`resolve`](Self::resolve).
    pub const CAPACITY: u32 = 256;
    /// The size of the buffer that [`resolve`](Self::resolve) needs.
    pub const BUFFER_SIZE: u64 = Self::CAPACITY as u64 * 8;

    /// A timer with no passes yet.
    pub fn new(device: &wgpu::Device) -> Self {
        let queries = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("pass times"),
            ty: wgpu::QueryType::Timestamp,
            count: Self::CAPACITY,
        });
        Self { queries, passes: Vec::new() }
    }

    /// Has the timestamps written to `buffer` as `u64` ticks, and names each. A pass lasts from the
    /// timestamp before it to its own.
    pub fn resolve(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        buffer: &wgpu::Buffer,
    ) -> Vec<&'static str> {
        encoder.resolve_query_set(&self.queries, 0..self.passes.len() as u32, buffer, 0);
        std::mem::take(&mut self.passes)
    }

    pub(super) fn stamp(&mut self, pass: &'static str) -> Option<(&wgpu::QuerySet, u32)> {
        let place = self.passes.len() as u32;
        (place < Self::CAPACITY).then(|| {
            self.passes.push(pass);
            (&self.queries, place)
        })
    }
}
