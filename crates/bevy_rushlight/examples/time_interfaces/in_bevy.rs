//! Moves the entities that move, and steps Bevy.

use std::time::Instant;

use bevy::{
    prelude::*,
    render::{
        RenderApp,
        renderer::{RenderGraph, RenderGraphSystems},
    },
};
use bevy_rushlight::*;

use crate::{
    entities::{self, Intensities, Places, y_up},
    offscreen, report,
    workload::{GLANCE, Task, Workload, level},
};

#[derive(Resource, Default)]
struct Pose(usize);

/// When Bevy handed its frame to the device. A software driver then holds it up until that is done.
#[derive(Resource)]
struct Submitted(Instant);

/// Returns the last picture or the last answers.
pub fn time(workload: &Workload, frames: usize) -> Result<Vec<u8>> {
    let (mut app, target) = offscreen::app(workload.scene.size());
    app.init_resource::<Pose>().add_systems(Update, take_pose);
    let stamp = |mut submitted: ResMut<Submitted>| submitted.0 = Instant::now();
    app.sub_app_mut(RenderApp)
        .insert_resource(Submitted(Instant::now()))
        .add_systems(RenderGraph, stamp.in_set(RenderGraphSystems::Finish));
    let camera = app.world_mut().spawn(offscreen::camera(&target)).id();
    app.world_mut().run_system_cached_with(entities::spawn, workload)?;
    if workload.task != Task::Draw {
        return ask(&mut app, workload, frames);
    }
    draw(&mut app, "bevy", frames)?;
    let picture = offscreen::picture(&mut app, &target);
    app.world_mut().entity_mut(camera).remove::<Lighting2d>();
    draw(&mut app, "unlit", frames)?;
    Ok(picture.pixels.into_flattened())
}

fn draw(app: &mut App, name: &str, frames: usize) -> Result {
    report(name, frames, |pose| {
        let start = Instant::now();
        app.insert_resource(Pose(pose)).update();
        offscreen::wait_for_device(app);
        let submitted = app.sub_app(RenderApp).world().resource::<Submitted>().0;
        Ok([start.elapsed(), submitted - start])
    })
}

fn ask(app: &mut App, workload: &Workload, frames: usize) -> Result<Vec<u8>> {
    let mut answers = Vec::new();
    report("bevy", frames, |pose| {
        app.insert_resource(Pose(pose)).world_mut().run_schedule(Main);
        let start = Instant::now();
        answers = app.world_mut().run_system_cached_with(answer, workload)?;
        Ok([start.elapsed(); 2])
    })?;
    Ok(answers)
}

fn answer(InRef(workload): InRef<Workload>, query: LightQuery) -> Vec<u8> {
    let mut probe = query.probe().expect("the camera is lit");
    let answer = |&point: &Vec2| match workload.task {
        Task::Sight => level(probe.line_of_sight(y_up(point), y_up(point + GLANCE)).into()),
        _ => level(probe.light(y_up(point)).red),
    };
    workload.points.iter().map(answer).collect()
}

fn take_pose(
    pose: Res<Pose>,
    mut movers: Query<(&Places, &mut Transform)>,
    mut flickerers: Query<(&Intensities, &mut Light2d)>,
) {
    for (places, mut transform) in &mut movers {
        transform.translation = places.0[pose.0];
    }
    for (intensities, mut light) in &mut flickerers {
        light.intensity = intensities.0[pose.0];
    }
}
