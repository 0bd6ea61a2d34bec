//! Clocks: running out, alerts, outages, and waiting for a player.

use super::*;

#[test]
fn the_clock_runs_for_the_mover_from_the_join_and_gains_up_to_its_start() {
    let clock = Some(TimeControl { seconds: 60, increment: 10 });
    let (mut scene, _) = Scene::with(1, |setup| setup.clock = clock);
    scene.now += 50 * SECOND;
    scene.join();
    assert_eq!(scene.seconds_left(), [60, 60]);
    scene.take_turn(25);
    assert_eq!(scene.seconds_left(), [45, 60]);
    scene.take_turn(3);
    assert_eq!(scene.seconds_left(), [45, 60]);
    scene.now += 5 * SECOND;
    scene.run(chat(Red, "a"));
    scene.now += 5 * SECOND;
    scene.run(Command::Resign { seat: Blue });
    scene.now += 1000 * SECOND;
    assert_eq!(scene.seconds_left(), [35, 60]);
}

#[test]
fn running_out_only_lets_the_rival_claim_the_win() {
    let mut scene = Scene::begun(1, Some((60, 10)));
    scene.now += 60 * SECOND - 1;
    assert_eq!(scene.refusal(Command::ClaimTime { seat: Blue }), Some(ErrorCode::TimeLeft));
    scene.now += 1;
    assert_eq!(scene.refusal(Command::ClaimTime { seat: Red }), Some(ErrorCode::TimeLeft));
    assert_eq!(scene.refusal(Command::ClaimTime { seat: Blue }), None);

    scene.take_turn(500);
    assert_eq!(scene.seconds_left(), [10, 60]);
    assert_eq!(scene.refusal(Command::ClaimTime { seat: Blue }), Some(ErrorCode::TimeLeft));
    scene.now += 60 * SECOND;
    assert_eq!(alerts(&scene.run(Command::ClaimTime { seat: Red })), ["blue ended"]);
    let outcome = scene.room.history.game().outcome();
    assert_eq!(outcome, Some(Outcome { winner: Some(Red), reason: Ending::Time }));
    assert_eq!(scene.refusal(Command::ClaimTime { seat: Red }), Some(ErrorCode::GameOver));
}

#[test]
fn a_turn_that_begins_short_of_time_has_one_alert() {
    let mut scene = Scene::begun(1, Some((100, 0)));
    scene.take_turn(90);
    let mut write = scene.act();
    while scene.room.mover() == Ok(Blue) {
        write = scene.act();
    }
    assert_eq!(alerts(&write), ["red low_time"]);
    assert_eq!(scene.room.next_clock_check(scene.now), Some(95 * SECOND));
    assert!(crate::room::alerts::for_clock(&scene.room, 95 * SECOND, 95 * SECOND).is_none());
}

#[test]
fn a_clock_is_checked_often_enough_to_show_any_outage_at_its_end_and_alerts_twice() {
    for seconds in [5, 20, 25, 300, 7 * DAY / SECOND] {
        let (room, end) = (Scene::begun(1, Some((seconds, 0))).room, seconds * SECOND);
        let checks = std::iter::successors(Some(0), |&at| room.next_clock_check(at));
        let checks: Vec<_> = checks.skip(1).collect();
        let alerts =
            checks.iter().filter_map(|&at| crate::room::alerts::for_clock(&room, at, at + 1));
        assert_eq!(
            alerts.map(|alert| (alert.id.kind, alert.due_at - 1)).collect::<Vec<_>>(),
            [(AlertKind::LowTime, end - end / 5), (AlertKind::OutOfTime, end)]
        );
        assert!(checks.len() < 20);

        for before_end in 1..=seconds.min(100) {
            let stopped = end - before_end * SECOND;
            let due_at = room.next_clock_check(stopped).unwrap();
            let gives_time = |back_at| {
                decide::decide(&room, &Command::CheckClock { due_at }, back_at).unwrap().is_some()
            };
            assert!(gives_time((stopped + 16 * SECOND).max(end + 1)), "{seconds} {before_end}");
            assert!(!gives_time(stopped + 10 * SECOND));
        }
    }
}

#[test]
fn an_outage_gives_back_about_as_long_as_it_lasted() {
    // Of 300 seconds: when the check was due, when it is made, and what is then left.
    for (due_at, now, left) in [
        (240, 245, 55),
        (240, 260, 40),
        (240, 295, 55),
        (300, 310, 0),
        (300, 311, 60),
        (300, 500, 200),
        (240, 7200, 300),
        // A check from before the turn tells nothing.
        (-1, 7200, 0),
    ] {
        let mut scene = Scene::begun(1, Some((300, 0)));
        let check = || Command::CheckClock { due_at: due_at * SECOND };
        scene.now = now * SECOND;
        if scene.decide(check()).unwrap().is_some() {
            let write = scene.run(check());
            assert_eq!((versions(&write), alerts(&write).len()), (vec![json!(3)], 1));
            assert!(scene.decide(check()).unwrap().is_none());
        }
        assert_eq!(scene.seconds_left(), [left, 300], "{due_at} {now}");
    }
}

#[test]
fn a_clock_waits_for_a_host_whose_invitation_is_taken_up_late() {
    let clock = Some(TimeControl { seconds: 300, increment: 0 });
    let (mut scene, _) = Scene::with(1, |setup| setup.clock = clock);
    scene.now += DAY;
    assert_eq!(versions(&scene.join()), [3]);
    scene.now += 200 * SECOND;
    assert!(matches!(scene.decide(Command::Arrive { seat: Blue }), Ok(None)));
    scene.run(Command::Arrive { seat: Red });
    scene.now += 10 * SECOND;
    assert_eq!(scene.seconds_left(), [290, 300]);

    let (mut untimed, _) = Scene::with(1, |_| {});
    untimed.now += DAY;
    assert_eq!(versions(&untimed.join()), [1]);
}

#[test]
fn nobody_keeps_a_clock_waiting_for_ever() {
    let arrive = |scene: &mut Scene, after, seat| {
        scene.now += after;
        if scene.decide(Command::Arrive { seat }).unwrap().is_some() {
            scene.run(Command::Arrive { seat });
        }
        scene.room.awaited()
    };
    let late_start = || {
        let clock = Some(TimeControl { seconds: 300, increment: 0 });
        let (mut scene, _) = Scene::with(1, |setup| setup.clock = clock);
        scene.now += DAY;
        scene.join();
        // Nobody loses a game that they have never seen.
        assert_eq!(arrive(&mut scene, 9 * DAY, Blue), Some(Red));
        assert_eq!(arrive(&mut scene, 0, Red), Some(Blue));
        scene
    };
    // Red has seen their turn, and not taken it.
    assert_eq!(arrive(&mut late_start(), DAY, Blue), None);

    // Red takes it, and then stays away.
    let mut scene = late_start();
    scene.take_turn(1);
    assert_eq!(arrive(&mut scene, DAY, Blue), Some(Red));
    scene.take_turn(1);
    assert_eq!(arrive(&mut scene, DAY / 2, Blue), Some(Red));
    assert_eq!(arrive(&mut scene, DAY / 2, Blue), None);
    scene.now += 300 * SECOND;
    scene.run(Command::ClaimTime { seat: Blue });
}

#[test]
fn a_machines_clock_that_is_set_back_gives_nobody_time() {
    let mut scene = Scene::begun(1, Some((60, 0)));
    scene.take_turn(20);
    scene.take_turn(-500);
    assert_eq!(scene.seconds_left(), [40, 60]);
}

#[test]
fn no_win_on_time_is_had_without_a_clock_or_against_the_computer() {
    let claim = || Command::ClaimTime { seat: Red };
    assert_eq!(Scene::begun(1, None).refusal(claim()), Some(ErrorCode::NoClock));
    let (mut scene, _) = Scene::with(1, |setup| {
        setup.clock = Some(TimeControl { seconds: 5, increment: 0 });
        setup.rival = Some(Player::Computer { level: Level::EASY });
    });
    scene.take_turn(1);
    scene.now += 1000 * SECOND;
    assert_eq!(scene.refusal(claim()), Some(ErrorCode::TimeLeft));
}
