use super::*;

#[test]
fn ten_seconds_are_600_frames_whatever_the_monitor() {
    for hertz in [30, 60, 75, 144] {
        let home = tempdir().unwrap();
        let mut player = Player::new(home.path(), "");
        let before = player.frames();
        (0..10 * hertz).for_each(|_| _ = player.wait(Duration::from_secs(1) / hertz));
        assert!((player.frames() - before).abs_diff(600) <= 1, "{hertz} Hz: {}", player.frames());
    }
}

#[test]
fn a_stall_causes_no_burst() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    assert_eq!(player.wait(Duration::from_secs(5)), FRAME);
    player.wait_frames(10);
    assert_eq!(player.frames(), 12);
}

#[test]
fn a_late_cartridge_slows_down_and_the_graph_shows_where() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "late");
    player.wait_frames(59);
    assert_eq!((player.frames(), player.machine().pictures()), (60, 20));
    let reading = player.app.console.outlet.meter.readings.back().unwrap();
    let name = |index: usize| player.machine().text_at(reading.zones[index].0);
    assert_eq!([name(0), name(1)], ["drawing", "logic"]);
    assert!(reading.picture.late && reading.zones[1].1.abs_diff(2_500_000) < 5000);
    let in_zones = reading.zones[0].1 + reading.zones[1].1;
    assert!((0..100).contains(&(reading.picture.cycles - in_zones)));
}

#[test]
fn a_paused_hidden_or_unfocused_console_runs_and_draws_nothing() {
    let ways: [fn(&mut Player, bool); 4] = [
        |player, _| player.tap(KeyP),
        |player, _| player.tap(F1),
        |player, away| player.app.console.hidden = away,
        |player, away| player.app.console.set_focus(!away),
    ];
    for set_away in ways {
        let home = tempdir().unwrap();
        let mut player = Player::new(home.path(), "");
        set_away(&mut player, true);
        player.wait(Duration::from_secs(10));
        player.app.console.changed = false;
        assert!(player.wait(FRAME) >= Duration::from_millis(50));
        assert_eq!((player.frames(), player.app.console.changed), (1, false));
        set_away(&mut player, false);
        player.wait_frames(3);
        assert_eq!(player.frames(), 4);
    }
}

#[test]
fn stepping_runs_one_frame_and_fast_forward_runs_four() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "");
    for frames in 1..4 {
        player.tap(Period);
        player.wait_frames(5);
        assert_eq!(player.frames(), frames);
    }
    player.tap(KeyP);
    player.hold(Tab, 10);
    assert_eq!(player.frames(), 43);
}

#[test]
fn a_log_flood_that_nobody_reads_neither_stalls_nor_piles_up() {
    let home = tempdir().unwrap();
    let mut player = Player::new(home.path(), "flood");
    let log = player.log.clone();
    let stuck_reader = log.lock().unwrap();
    player.wait_frames(400);
    let frames = player.frames();
    let each_frame = player.machine().frame().log.len();
    drop(stuck_reader);
    assert!(frames == 401 && 400 * each_frame > 8 << 20, "{each_frame}");
    assert!(player.quit().len() < 5 << 20);
}
