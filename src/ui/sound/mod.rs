//! Playing sounds through PulseAudio's library, which PipeWire serves too. It is loaded on a thread
//! at the first sound, so a silent game never pays for it, and with no server nothing happens.

mod tones;

use std::ffi::{c_char, c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use libloading::Library;

use self::tones::RATE;
pub use self::tones::Sound;

/// After this much silence the device is let go, so that it can sleep.
const IDLE: Duration = Duration::from_secs(20);
const PLAYBACK: c_int = 1;
const SIGNED_16: c_int = if cfg!(target_endian = "little") { 3 } else { 4 };

/// `pa_sample_spec`: the format, the rate and the channels.
#[repr(C)]
struct Format(c_int, u32, u8);

/// `pa_buffer_attr`, in bytes: the most, the target, what starts playback, and two more that are
/// the server's to choose.
type Buffer = [u32; 5];
type Text = *const c_char;
type Open = unsafe extern "C" fn(
    Text,
    Text,
    c_int,
    Text,
    Text,
    *const Format,
    *const c_void,
    *const Buffer,
    *mut c_int,
) -> *mut c_void;
type Write = unsafe extern "C" fn(*mut c_void, *const i16, usize, *mut c_int) -> c_int;
type Close = unsafe extern "C" fn(*mut c_void);

static PLAYER: LazyLock<SyncSender<Sound>> = LazyLock::new(|| {
    let (sender, sounds) = mpsc::sync_channel(8);
    std::thread::spawn(move || serve(&sounds).inspect_err(|error| log::info!("no sound: {error}")));
    sender
});

/// Returns at once.
pub fn play(sound: Sound) {
    let _ = PLAYER.try_send(sound);
}

fn serve(sounds: &Receiver<Sound>) -> Result<(), libloading::Error> {
    // SAFETY: these are the library's own types, and it is never unloaded.
    let (open, write, close) = unsafe {
        let library = Box::leak(Box::new(Library::new("libpulse-simple.so.0")?));
        (
            *library.get::<Open>(b"pa_simple_new")?,
            *library.get::<Write>(b"pa_simple_write")?,
            *library.get::<Close>(b"pa_simple_free")?,
        )
    };
    let (format, name) = (Format(SIGNED_16, RATE, 1), c"Flagstone".as_ptr());
    let buffer: Buffer = [u32::MAX, 2 * RATE / 25, 2, u32::MAX, u32::MAX];
    while let Ok(first) = sounds.recv() {
        // SAFETY: every pointer is valid for the call, or null where the default is meant.
        let stream = unsafe {
            open(null(), name, PLAYBACK, null(), name, &format, null(), &buffer, null_mut())
        };
        if stream.is_null() {
            continue;
        }
        for sound in
            [first].into_iter().chain(std::iter::from_fn(|| sounds.recv_timeout(IDLE).ok()))
        {
            // A sound that has had to wait would come too late for its click.
            let samples = sounds.try_iter().fold(sound, Ord::max).samples();
            // SAFETY: the stream is open, and the length is that of the samples.
            if unsafe { write(stream, samples.as_ptr(), size_of_val(&samples[..]), null_mut()) } < 0
            {
                break;
            }
        }
        // SAFETY: the stream is not used again.
        unsafe { close(stream) };
    }
    Ok(())
}
