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
const MAX_DELAY: Duration = Duration::from_millis(500);

/// How many sounds may wait for the server. Any more are dropped.
const MAX_QUEUED: usize = 8;

/// How much the server buffers, which is the longest that a sound waits to join another.
const BUFFER_MS: u32 = 40;

/// A sound that waits for the thread.
struct QueuedSound {
    sound: Sound,
    since: Instant,
}

impl QueuedSound {
    fn is_late(&self) -> bool {
        self.since.elapsed() > MAX_DELAY
    }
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
    while let Ok(mut current) = queue.recv() {
        while let Err(error) = play_until_idle(&mut connection, &mut current, queue) {
            // A server that has restarted can still play the sound that found the old one gone.
            if matches!(error, ClientError::Disconnected) && !current.is_late() {
                continue;
            }
            // One line is enough, where every click would add another.
            if !has_logged {
                log::info!("no sound: {error}");
                has_logged = true;
            }
            break;
        }
    }
}

/// Opens a stream, and mixes `current` and the sounds that follow into it, until none has come for
/// [`IDLE`]. After an error there is no connection, and `current` is the latest sound.
fn play_until_idle(
    connection: &mut Option<Client>,
    current: &mut QueuedSound,
    queue: &Receiver<QueuedSound>,
) -> Result<(), ClientError> {
    let client = match connection.take() {
        Some(client) => client,
        None => Client::from_env(NAME)?,
    };
    let (input, mix) = Mix::new();
    let stream = block_on(client.create_playback_stream(stream_params(), mix))?;
    loop {
        if !current.is_late() {
            // The client drops the mix when it loses the server.
            input.unbounded_send(current.sound.samples()).map_err(|_| ClientError::Disconnected)?;
        }
        match queue.recv_timeout(IDLE) {
            Ok(next) => *current = next,
            Err(_) => break,
        }
    }
    block_on(stream.delete())?;
    *connection = Some(client);
    Ok(())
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
