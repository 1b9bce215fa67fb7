//! Adding up the sounds that play at one time, as the bytes of a stream.

use std::num::NonZero;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver, UnboundedSender};
use pulseaudio::PlaybackSource;
use rodio::buffer::SamplesBuffer;
use rodio::mixer::{self, Mixer, MixerSource};
use rodio::{ChannelCount, SampleRate};

use super::tones::RATE;

/// The stream's samples are signed 16-bit numbers, with the low byte first.
pub const BYTES_PER_SAMPLE: usize = size_of::<i16>();

const MONO: ChannelCount = NonZero::new(1).unwrap();
const SAMPLE_RATE: SampleRate = NonZero::new(RATE).unwrap();

/// The sample that stands for 1.0 in the mixer.
const FULL_SCALE: f32 = 32_768.0;

/// A stream's source. Between sounds it gives nothing rather than silence, so that the next sound
/// does not queue behind a buffer of silence and an idle game does no work.
pub struct Mix {
    arrivals: UnboundedReceiver<Vec<i16>>,
    mixer: Mixer,
    output: MixerSource,
}

impl Mix {
    /// Returns the sender for each sound's samples, and the mix that they go into.
    pub fn new() -> (UnboundedSender<Vec<i16>>, Self) {
        let (input, arrivals) = mpsc::unbounded();
        let (mixer, output) = mixer::mixer(MONO, SAMPLE_RATE);
        (input, Self { arrivals, mixer, output })
    }
}

impl PlaybackSource for Mix {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buffer: &mut [u8]) -> Poll<usize> {
        while let Poll::Ready(Some(samples)) = self.arrivals.poll_next_unpin(cx) {
            let samples: Vec<f32> =
                samples.into_iter().map(|sample| f32::from(sample) / FULL_SCALE).collect();
            self.mixer.add(SamplesBuffer::new(MONO, SAMPLE_RATE, samples));
        }
        let mut length = 0;
        for (bytes, sum) in buffer.chunks_exact_mut(BYTES_PER_SAMPLE).zip(&mut self.output) {
            // The cast clips a sum that is too loud.
            let sample = (sum * FULL_SCALE) as i16;
            bytes.copy_from_slice(&sample.to_le_bytes());
            length += BYTES_PER_SAMPLE;
        }
        // A length of 0 would end the stream.
        if length == 0 { Poll::Pending } else { Poll::Ready(length) }
    }
}

#[cfg(test)]
mod tests {
    use std::task::Waker;

    use super::*;

    /// Reads up to `count` samples.
    fn read(mix: &mut Mix, count: usize) -> Poll<Vec<i16>> {
        let mut buffer = vec![0; count * BYTES_PER_SAMPLE];
        let length = Pin::new(mix).poll_read(&mut Context::from_waker(Waker::noop()), &mut buffer);
        length.map(|length| {
            let samples = buffer[..length].chunks(BYTES_PER_SAMPLE);
            samples.map(|bytes| i16::from_le_bytes([bytes[0], bytes[1]])).collect()
        })
    }

    #[test]
    fn a_sound_is_added_to_one_that_is_playing() {
        let (input, mut mix) = Mix::new();
        input.unbounded_send(vec![100, 200, 300, 30_000, 500]).unwrap();
        assert_eq!(read(&mut mix, 2), Poll::Ready(vec![100, 200]));
        input.unbounded_send(vec![-7, 30_000]).unwrap();
        assert_eq!(read(&mut mix, 9), Poll::Ready(vec![293, i16::MAX, 500]));
    }

    #[test]
    fn silence_does_not_end_the_stream() {
        let (input, mut mix) = Mix::new();
        for sample in [1, 2] {
            assert_eq!(read(&mut mix, 4), Poll::Pending);
            input.unbounded_send(vec![sample]).unwrap();
            assert_eq!(read(&mut mix, 4), Poll::Ready(vec![sample]));
        }
    }
}
