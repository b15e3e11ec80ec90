//! The synthesiser, measured from its samples.

use crate::start;
use axel8_machine::Input;
use axel8_sdk::spec::sound::*;

/// A second of channel 1 at 440 Hz and full volume, after these byte registers are written.
fn second_of(settings: &[(u32, u8)], slide: i16) -> Vec<[i16; 2]> {
    let mut source =
        format!("li t0, {}\nli a0, 440 * 256\nsw a0, (t0)\n", CHANNEL + CHANNEL_STRIDE);
    source += &format!("li a0, {slide}\nsh a0, {SLIDE}(t0)\n");
    for (register, value) in [(VOLUME, 255), (SUSTAIN, 255), (PLAY, HOLD)].iter().chain(settings) {
        source += &format!("li a0, {value}\nsb a0, {register}(t0)\n");
    }
    let mut machine = start(&(source + "1: sb zero, (gp)\nj 1b"));
    (0..60).flat_map(|_| machine.run_frame(&Input::default()).samples).collect()
}

fn periods(samples: &[[i16; 2]]) -> usize {
    samples.windows(2).filter(|pair| pair[0][0] > 0 && pair[1][0] <= 0).count()
}

fn peak(samples: &[[i16; 2]], side: usize) -> f64 {
    f64::from(samples.iter().map(|sample| sample[side].abs()).max().unwrap())
}

#[test]
fn every_pitched_wave_is_in_tune() {
    let table = WAVE_TABLE - CHANNEL - CHANNEL_STRIDE;
    for wave in [Wave::Pulse, Wave::Triangle, Wave::User] {
        assert_eq!(
            periods(&second_of(&[(WAVE, wave as u8), (table + 5, 100)], 0)),
            440,
            "{wave:?}"
        );
    }
    // Eight random levels a period fall through zero a quarter of the time.
    assert!(periods(&second_of(&[(WAVE, Wave::Noise as u8)], 0)).abs_diff(880) < 60);
}

#[test]
fn duty_is_the_share_that_is_high() {
    let high = second_of(&[(DUTY, 32)], 0).iter().filter(|sample| sample[0] > 0).count();
    assert!(high.abs_diff(48_000 / 8) < 50, "{high}");
}

#[test]
fn a_slide_is_exponential() {
    let growth = (1.0 + 95.0 / 65_536.0f64).powi(480);
    let expected = 440.0 * (growth - 1.0) / growth.ln();
    assert!((periods(&second_of(&[], 95)) as f64 - expected).abs() < 2.0);
}

#[test]
fn pan_turns_the_other_side_down() {
    let samples = second_of(&[(PAN, -64i8 as u8)], 0);
    assert!((peak(&samples, 1) / peak(&samples, 0) - 0.5).abs() < 0.01);
}

#[test]
fn the_envelope_rises_falls_holds_and_dies() {
    let full = peak(&second_of(&[], 0), 0);
    let samples =
        second_of(&[(ATTACK, 10), (DECAY, 10), (SUSTAIN, 128), (RELEASE, 10), (PLAY, 40)], 0);
    for (frame, level) in
        [(5, 0.5), (10, 1.0), (15, 0.75), (20, 0.5), (39, 0.5), (45, 0.25), (51, 0.0)]
    {
        let heard = peak(&samples[frame * SAMPLES_PER_FRAME..][..4], 0) / full;
        assert!((heard - level).abs() < 0.01, "frame {frame}: {heard}");
    }
}
