//! A host that keeps its own sprite drawing, and has rushlight multiply in the light and the fog.

mod picture_file;

use rushlight::{wgpu::util::DeviceExt, *};

use self::picture_file::{FORMAT, save, texture};

const SIZE: UVec2 = uvec2(960, 540);
const CRATES: [[f32; 2]; 5] =
    [[300.0, 150.0], [560.0, 120.0], [430.0, 360.0], [660.0, 330.0], [180.0, 390.0]];
const CRATE_SIDE: f32 = 56.0;

/// Bevelled squares: x, y, side and a colour for each.
const SHADER: &str = "
struct Corner { @builtin(position) position: vec4f, @location(0) share: vec2f, @location(1) color: vec3f }

@vertex fn place(@builtin(vertex_index) index: u32, @location(0) square: vec3f, @location(1) color: vec3f) -> Corner {
    let share = vec2f(vec2(index & 1u, index >> 1u));
    let clip = (square.xy + share * square.z) / vec2(480.0, -270.0) + vec2(-1.0, 1.0);
    return Corner(vec4(clip, 0.0, 1.0), share, color);
}

@fragment fn paint(in: Corner) -> @location(0) vec4f {
    let from_middle = abs(in.share - 0.5);
    return vec4(in.color * select(1.0, 0.6, max(from_middle.x, from_middle.y) > 0.45), 1.0);
}";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    save(&draw()?, "own_sprites.png")
}

fn draw() -> Result<Picture<u8>, Error> {
    // A game has its own device. This one only spares the example a window.
    let mut headless = Headless::new()?;
    let (device, queue) = headless.device();
    let (unlit, target) = (texture(device, SIZE), texture(device, SIZE));
    let mut renderer = Renderer::new(device, queue);
    let mut view = View::new(SIZE, FORMAT);

    let mut assets = Assets::default();
    let memory = Some(assets.fog_memories.insert(FogMemory::default()));
    let fog = Some(Fog { memory, remembered: 0.03, ..Fog::default() });
    let mut frame = Frame { ambient: Color::srgb8(70, 76, 110), fog, ..Frame::default() };
    frame.occluders.extend(CRATES.map(|[x, y]| Occluder::rect(x, y, CRATE_SIDE, CRATE_SIDE)));
    let lamp = Light { intensity: 1.6, reach: 420.0, radius: 10.0, ..Light::default() };
    frame.lights = vec![
        Light { position: vec2(500.0, 260.0), color: Color::srgb8(255, 200, 130), ..lamp.clone() },
        Light { position: vec2(110.0, 200.0), color: Color::srgb8(110, 170, 255), ..lamp },
    ];
    // The scout has walked in from the left.
    for x in (100..=500).step_by(20) {
        frame.viewers =
            vec![Viewer { position: vec2(x as f32, 260.0), reach: 340.0, ..Viewer::default() }];
        assets.remember(&frame)?;
    }

    renderer.prepare_apply(&mut view, &assets, &frame, Apply::default())?;
    let mut encoder = device.create_command_encoder(&Default::default());
    draw_sprites(device, &mut encoder, &unlit);
    renderer.apply(&mut view, &mut encoder, &unlit, &target)?;
    queue.submit([encoder.finish()]);
    headless.read(target.texture())
}

/// The host's own renderer, which knows nothing of light.
fn draw_sprites(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
) {
    let floor = (0..32 * 18).map(|index: u16| {
        let grey = 0.32 + f32::from(index % 97 * (index % 13) % 7) * 0.015;
        [f32::from(index % 32) * 30.0, f32::from(index / 32) * 30.0, 30.0, grey, grey, grey]
    });
    let crates = CRATES.map(|[x, y]| [x, y, CRATE_SIDE, 0.6, 0.3, 0.1]);
    let squares: Vec<[f32; 6]> = floor.chain(crates).collect();
    let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: Some("squares"),
        contents: bytemuck::cast_slice(&squares),
        usage: wgpu::BufferUsages::VERTEX,
    });
    let source = wgpu::ShaderSource::Wgsl(SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let buffers = &[wgpu::VertexBufferLayout {
        array_stride: size_of::<[f32; 6]>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3],
    }];
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("squares"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(attachment)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_vertex_buffer(0, buffer.slice(..));
    pass.draw(0..4, 0..squares.len() as u32);
}

#[test]
fn the_hosts_sprites_are_lit_remembered_and_hidden() {
    let picture = draw().unwrap();
    let [lit, remembered, unexplored] =
        [(495, 255), (45, 255), (945, 15)].map(|(x, y)| picture.at(x, y));
    assert!(lit[0] > 180 && lit[0] > lit[2], "{lit:?}");
    // The blue lamp is out of sight, so the floor under it shows its own grey.
    assert!((24..=30).contains(&remembered[0]) && remembered[2] == remembered[0], "{remembered:?}");
    assert_eq!(unexplored, [0, 0, 0, 255]);
}
