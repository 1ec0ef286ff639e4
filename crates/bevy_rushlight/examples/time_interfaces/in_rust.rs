//! Fills a frame from lists that are ready, as a game would from its own.

use std::time::Instant;

use bevy::ecs::error::Result;
use rushlight::{Frame, Headless, Query};

use crate::{
    report,
    workload::{GLANCE, Task, Workload, level},
};

/// Returns the last picture or the last answers.
pub fn time(workload: &mut Workload, frames: usize) -> Result<Vec<u8>> {
    match workload.task {
        Task::Draw => draw(workload, frames),
        Task::Light => ask(workload, frames, |query, point| level(query.light(point)[0])),
        Task::Sight => ask(workload, frames, |query, from| {
            level(query.line_of_sight(from, from + GLANCE).into())
        }),
    }
}

fn draw(Workload { scene, camera, poses, .. }: &mut Workload, frames: usize) -> Result<Vec<u8>> {
    let (mut headless, mut frame) = (Headless::new()?, poses[0].clone());
    report("rust", frames, |pose| {
        let start = Instant::now();
        fill(&mut frame, &poses[pose]);
        if frame.fog.is_some() {
            scene.assets_mut().remember(&frame)?;
        }
        let filling = start.elapsed();
        let timing = headless.time_frame(scene.assets(), &frame, camera, scene.size())?;
        Ok([filling + timing.total, filling + timing.cpu])
    })?;
    Ok(headless.render(scene.assets(), &frame, camera, scene.size())?.pixels.into_flattened())
}

fn fill(frame: &mut Frame, pose: &Frame) {
    frame.drawings.clone_from(&pose.drawings);
    frame.lights.clone_from(&pose.lights);
    frame.occluders.clone_from(&pose.occluders);
    frame.walls.clone_from(&pose.walls);
    frame.viewers.clone_from(&pose.viewers);
    frame.flares.clone_from(&pose.flares);
    frame.world3d.clone_from(&pose.world3d);
}

fn ask(
    workload: &Workload,
    frames: usize,
    answer: fn(&mut Query, rushlight::Vec2) -> u8,
) -> Result<Vec<u8>> {
    let mut answers = Vec::new();
    report("rust", frames, |pose| {
        let start = Instant::now();
        let mut query = Query::new(&workload.poses[pose], workload.assets())?;
        answers = workload.points.iter().map(|&point| answer(&mut query, point)).collect();
        Ok([start.elapsed(); 2])
    })?;
    Ok(answers)
}
