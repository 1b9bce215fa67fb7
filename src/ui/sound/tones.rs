//! The sounds, made from a few struck notes and some noise.

use std::f32::consts::TAU;

pub const RATE: u32 = 44_100;

/// Of several that wait, the last in this order is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Reveal,
    Flag,
    Chord,
    Loss,
    Win,
}

/// When it begins and how long it takes to fade, in seconds, and its pitch in hertz; 0 for a rumble.
type Note = (f32, f32, f32);

impl Sound {
    fn notes(self) -> &'static [Note] {
        match self {
            Self::Reveal => &[(0.0, 0.045, 660.0)],
            Self::Flag => &[(0.0, 0.03, 988.0), (0.025, 0.05, 1319.0)],
            Self::Chord => &[(0.0, 0.07, 523.0), (0.012, 0.07, 659.0), (0.024, 0.07, 784.0)],
            Self::Loss => &[(0.0, 0.55, 0.0), (0.0, 0.4, 98.0), (0.06, 0.45, 73.0)],
            Self::Win => {
                &[(0.0, 0.3, 523.0), (0.09, 0.3, 659.0), (0.18, 0.3, 784.0), (0.27, 0.55, 1047.0)]
            }
        }
    }

    pub fn samples(self) -> Vec<i16> {
        let length = self.notes().iter().map(|(start, fade, _)| start + fade).fold(0.0, f32::max);
        let mut rumble = 0.0;
        let sample = |index: u32| {
            rumble += (rand::random_range(-6.0..6.0) - rumble) * 0.02;
            let strike = |&(start, fade, pitch): &Note| {
                let age = (index as f32 / RATE as f32 - start).clamp(0.0, fade);
                let wave = if pitch == 0.0 {
                    rumble
                } else {
                    (TAU * pitch * age).sin() + 0.2 * (2.0 * TAU * pitch * age).sin()
                };
                // It rises for two milliseconds and ends at nothing, so that neither end clicks.
                wave * (age / 0.002).min(1.0) * (1.0 - age / fade).powi(3)
            };
            (self.notes().iter().map(strike).sum::<f32>() * 5000.0) as i16
        };
        (0..(length * RATE as f32) as u32).map(sample).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sound_is_heard_and_neither_clips_nor_clicks() {
        for sound in [Sound::Reveal, Sound::Flag, Sound::Chord, Sound::Loss, Sound::Win] {
            let samples = sound.samples();
            let peak = samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
            assert!((3000..30_000).contains(&peak), "{sound:?}: {peak}");
            assert!(samples[0] == 0 && samples[samples.len() - 1].abs() < 5, "{sound:?}");
        }
    }
}
