//! Lines of JSON on a socket.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::{Instant, timeout, timeout_at};

use crate::protocol::{Refusal, SILENCE_TIMEOUT};

/// A message as bytes. It is encoded once, however many players it goes to.
pub type EncodedMessage = Arc<[u8]>;

pub fn encode(message: &impl Serialize) -> EncodedMessage {
    let mut line = serde_json::to_vec(message).expect("a message is plain data");
    line.push(b'\n');
    line.into()
}

pub fn split(stream: TcpStream) -> (Reader, Writer) {
    // It fails only on a socket that is already broken, which the first read then finds.
    let _ = stream.set_nodelay(true);
    let (read, write) = stream.into_split();
    let reader =
        Reader { socket: BufReader::new(read), line: Vec::new(), last_read: Instant::now() };
    (reader, Writer(write))
}

pub struct Reader {
    socket: BufReader<OwnedReadHalf>,
    /// What has come of the next line so far.
    line: Vec<u8>,
    /// When the last whole line came.
    last_read: Instant,
}

impl Reader {
    /// The next message, which must be whole within `max_wait` of the one before. It can be
    /// cancelled and called again.
    pub async fn next<T: DeserializeOwned>(
        &mut self,
        max_bytes: usize,
        max_wait: Duration,
    ) -> Result<T, Refusal> {
        let mut rest = (&mut self.socket).take(max_bytes.saturating_sub(self.line.len()) as u64);
        let read =
            timeout_at(self.last_read + max_wait, rest.read_until(b'\n', &mut self.line)).await;
        read.map_err(|_| Refusal::Silent)?.map_err(|_| Refusal::Closed)?;
        let line = std::mem::take(&mut self.line);
        self.last_read = Instant::now();
        match line.last() {
            Some(b'\n') => serde_json::from_slice(&line).map_err(|_| Refusal::Malformed),
            _ if line.len() >= max_bytes => Err(Refusal::TooLong),
            _ => Err(Refusal::Closed),
        }
    }

    /// Waits a moment for the other side to hang up. Closing a socket that has unread input
    /// resets it, which can lose what was last written.
    pub async fn linger(&mut self) {
        let mut rest = (&mut self.socket).take(1 << 20);
        let mut sink = tokio::io::sink();
        let _ = timeout(Duration::from_millis(500), tokio::io::copy(&mut rest, &mut sink)).await;
    }
}

pub struct Writer(OwnedWriteHalf);

impl Writer {
    pub async fn send(&mut self, line: &[u8]) -> io::Result<()> {
        timeout(SILENCE_TIMEOUT, self.0.write_all(line)).await?
    }
}

/// A duration as the protocol's milliseconds, which stop at their maximum.
pub fn millis(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}
