//! Memory stays flat. This is a program of its own, so that no other test's memory is counted.

use rushlight::*;

#[cfg(target_os = "linux")]
#[test]
fn memory_is_flat_over_a_thousand_frames() {
    let resident_kib = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        line.trim().trim_end_matches(" kB").parse::<u64>().unwrap()
    };
    let size = uvec2(96, 64);
    let (mut assets, mut frame) = (Assets::default(), Frame::default());
    let mut walls = Walls::new(8.0).unwrap();
    walls.insert(&Rect::new(0.0, 0.0, 96.0, 8.0).corners()).unwrap();
    let walls = assets.walls.insert(walls);
    frame.fog = Some(Fog {
        memory: Some(assets.fog_memories.insert(FogMemory::default())),
        ..Fog::default()
    });
    let mut gpu = Headless::new().unwrap();
    let mut settled = 0;
    for step in 0..1200_u16 {
        let position = vec2(48.0, 36.0) + Vec2::from_angle(f32::from(step) * 0.1) * 20.0;
        // An image that lives for one frame must give its room back.
        assets.images.clear();
        let image = assets.images.insert(Image::new(128, 128, vec![200; 128 * 128 * 4]).unwrap());
        frame.clear();
        frame.draw(Sprite::new(image, Vec2::ZERO));
        frame.walls.push(PlacedWalls::new(walls));
        frame.occluders.push(Occluder::rect(44.0, 32.0, 8.0, 8.0));
        frame.lights.push(Light { position, radius: 3.0, ..Light::default() });
        frame.viewers.push(Viewer { position, ..Viewer::default() });
        assets.remember(&frame).unwrap();
        gpu.render(&assets, &frame, &Camera::covering(size), size).unwrap();
        if step == 200 {
            settled = resident_kib();
        }
    }
    let growth = resident_kib().saturating_sub(settled);
    println!("grew by {growth} KiB from {settled} KiB");
    assert!(growth < 1024, "memory grew by {growth} KiB");
}
