//! Hiding objects behind the terrain, and finding where they appear.

use crate::stage::*;
use axel8_sdk::math::{Angle, Fixed};
use axel8_terrain::{Camera, Point};
use axel8_tests::terrain::{Pose, Survey, Terrain};
use axel8_tests::test_cartridge;
use fastrand::Rng;

#[test]
fn terrain_hides_the_objects_behind_it() {
    let mut random = Rng::with_seed(7);
    let [hills, tunnel] = [Terrain::hills(7), tunnel()];
    let inside = Pose { x: 127.0, y: 160.0, height: 25.0, yaw: 8.0, ..Pose::default() };
    let mut cases = Vec::new();
    for (renderer, pitch, roll) in [("axel", 15.0, 0.0), ("axel", 50.0, 0.0), ("free", 25.0, 30.0)]
    {
        cases.push((renderer, &hills, Pose { pitch, roll, ..above(&hills, &mut random) }));
    }
    cases.extend([100.0, 200.0, 290.0].map(|roll| ("free", &tunnel, Pose { roll, ..inside })));
    for _ in 0..3 {
        let pose = above(&hills, &mut random);
        let height = f64::from(hills.floor(pose.x as i32, pose.y as i32)) + 12.0;
        cases.push(("classic", &hills, Pose { height, ..pose }));
    }
    for (case, (renderer, terrain, pose)) in cases.into_iter().enumerate() {
        let depth = |pixel| terrain.hit(&pose, pixel).map_or(f64::MAX, |(_, depth)| depth);
        let depths: Vec<_> = (0..160 * 120).map(depth).collect();
        let mut sorted: Vec<_> = depths.iter().copied().filter(|&depth| depth < f64::MAX).collect();
        sorted.sort_by(f64::total_cmp);
        let backdrop = sorted[sorted.len() / 2].round();
        let settings = format!("{renderer} detail=220 backdrop={backdrop},{}", case % 3);
        let survey = Survey::new(&test_cartridge("viewer"), terrain);
        let (view, _) = survey.view(&parameter(&settings, &pose));
        // Depths are kept coarsely, so terrain just in front of the backdrop may go either way.
        let clear = |&(_, &depth): &(_, &f64)| !(0.85 * backdrop..1.02 * backdrop).contains(&depth);
        let judged: Vec<_> = view.iter().zip(&depths).filter(clear).collect();
        let wrong =
            judged.iter().filter(|(cell, depth)| cell.is_some() != (**depth < backdrop)).count();
        println!("{renderer} objects: {wrong} of {} pixels wrong", judged.len());
        assert!(wrong * 50 < judged.len() && judged.len() > 5_000, "{wrong} wrong in case {case}");
    }
}

#[test]
fn points_project_onto_the_pixels_whose_rays_they_lie_on() {
    let mut random = Rng::with_seed(8);
    for _ in 0..500 {
        let [yaw, pitch, roll] = [(); 3].map(|()| random.i32(0..360));
        let [yaw_angle, pitch_angle, roll_angle] = [yaw, pitch, roll].map(Angle::from_degrees);
        let pose =
            Pose { yaw: yaw.into(), pitch: pitch.into(), roll: roll.into(), ..Pose::default() };
        let camera =
            Camera { yaw: yaw_angle, pitch: pitch_angle, roll: roll_angle, ..Camera::default() };
        let (pixel, depth) = (random.usize(..160 * 120), 2.0 + 200.0 * random.f64());
        let [x, y, height] = pose.ray(pixel).map(|part| Fixed::from_f64(part * depth));
        let seen = camera.projector().project(Point { x, y, height }).unwrap();
        assert_eq!((seen.y.floor() * 160 + seen.x.floor()) as usize, pixel);
        assert!((seen.depth - Fixed::from_f64(depth)).abs() < Fixed::from_f64(0.05));
    }
}
