//! Playing sounds through PulseAudio's protocol, which PipeWire serves too.
//!
//! A thread connects at the first sound, so a silent game never pays for it and the main loop never
//! waits for the server. Where there is no server, nothing is heard.

mod mix;
mod tones;

use std::ffi::CStr;
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use futures::executor::block_on;
use pulseaudio::protocol::stream::BufferAttr;
use pulseaudio::protocol::{
    ChannelMap, PlaybackStreamParams, Prop, Props, SampleFormat, SampleSpec,
};
use pulseaudio::{Client, ClientError};

use self::mix::{BYTES_PER_SAMPLE, Mix};
use self::tones::RATE;
pub use self::tones::Sound;

/// The name under which the desktop's volume controls list the game.
const NAME: &CStr = c"Flagstone";

/// After this much silence the stream is closed, so that the device can sleep.
const IDLE: Duration = Duration::from_secs(20);

/// A sound that has waited this long for the server would come too late for its click.
const MAX_DELAY: Duration = Duration::from_millis(250);

/// How many sounds may wait for the server. Any more are dropped.
const MAX_QUEUED: usize = 8;

/// How much the server buffers, which is the longest that a sound waits to join another.
const BUFFER_MS: u32 = 40;

/// A sound that waits for the thread.
struct QueuedSound {
    sound: Sound,
    since: Instant,
}

static QUEUE: LazyLock<SyncSender<QueuedSound>> = LazyLock::new(|| {
    let (sender, queue) = mpsc::sync_channel(MAX_QUEUED);
    let thread = thread::Builder::new().name("sound".to_owned());
    if let Err(error) = thread.spawn(move || serve(&queue)) {
        log::info!("no sound: {error}");
    }
    sender
});

/// Starts a sound, over any that are still playing, and returns at once.
pub fn play(sound: Sound) {
    // A full queue means that the server does not answer, and then silence is right.
    let _ = QUEUE.try_send(QueuedSound { sound, since: Instant::now() });
}

/// Plays what is queued, for as long as the game runs. After a failure, the next sound connects
/// again, since a server may have started by then.
fn serve(queue: &Receiver<QueuedSound>) {
    let mut connection = None;
    let mut has_logged = false;
    while let Ok(first) = queue.recv() {
        let client = match connection.take() {
            Some(client) => Ok(client),
            None => Client::from_env(NAME),
        };
        let played = client.and_then(|client| {
            play_until_idle(&client, first, queue)?;
            Ok(client)
        });
        match played {
            Ok(client) => connection = Some(client),
            // One line is enough, where every click would add another.
            Err(error) if !has_logged => {
                log::info!("no sound: {error}");
                has_logged = true;
            }
            Err(_) => {}
        }
    }
}

/// Opens a stream, and mixes sounds into it until none has come for [`IDLE`].
fn play_until_idle(
    client: &Client,
    first: QueuedSound,
    queue: &Receiver<QueuedSound>,
) -> Result<(), ClientError> {
    let (input, mix) = Mix::new();
    let stream = block_on(client.create_playback_stream(stream_params(), mix))?;
    let mut next = Some(first);
    while let Some(queued) = next {
        if queued.since.elapsed() <= MAX_DELAY {
            // The client drops the mix when it loses the server.
            input.unbounded_send(queued.sound.samples()).map_err(|_| ClientError::Disconnected)?;
        }
        next = queue.recv_timeout(IDLE).ok();
    }
    block_on(stream.delete())
}

fn stream_params() -> PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, NAME);
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::S16Le, channels: 1, sample_rate: RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr {
            target_length: RATE * BUFFER_MS / 1000 * BYTES_PER_SAMPLE as u32,
            // Playback starts with the first sample, even of a sound that is shorter than the buffer.
            pre_buffering: BYTES_PER_SAMPLE as u32,
            ..BufferAttr::default()
        },
        props,
        ..PlaybackStreamParams::default()
    }
}
