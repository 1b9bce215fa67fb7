//! Lines of JSON on a socket.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use serde::{Serialize, de::DeserializeOwned};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::time::{Instant, timeout, timeout_at};

use crate::protocol::{Refusal, SILENCE};

/// Encoded once, however many players it goes to.
pub type Line = Arc<[u8]>;

pub fn encode(message: &impl Serialize) -> Line {
    let mut line = serde_json::to_vec(message).expect("a message is plain data");
    line.push(b'\n');
    line.into()
}

pub fn split(stream: TcpStream) -> (Reader, Writer) {
    // It fails only on a socket that is already broken, which the first read then finds.
    let _ = stream.set_nodelay(true);
    let (read, write) = stream.into_split();
    (
        Reader { socket: BufReader::new(read), line: Vec::new(), heard: Instant::now() },
        Writer(write),
    )
}

pub struct Reader {
    socket: BufReader<OwnedReadHalf>,
    line: Vec<u8>,
    heard: Instant,
}

impl Reader {
    /// The next message, which must be whole within `patience` of the one before. It can be
    /// cancelled and called again.
    pub async fn next<T: DeserializeOwned>(
        &mut self,
        limit: usize,
        patience: Duration,
    ) -> Result<T, Refusal> {
        let mut rest = (&mut self.socket).take(limit.saturating_sub(self.line.len()) as u64);
        let read = timeout_at(self.heard + patience, rest.read_until(b'\n', &mut self.line)).await;
        read.map_err(|_| Refusal::Silent)?.map_err(|_| Refusal::Closed)?;
        let line = std::mem::take(&mut self.line);
        self.heard = Instant::now();
        match line.last() {
            Some(b'\n') => serde_json::from_slice(&line).map_err(|_| Refusal::Malformed),
            _ if line.len() >= limit => Err(Refusal::TooLong),
            _ => Err(Refusal::Closed),
        }
    }

    /// Waits a moment for the other side to hang up. Closing a socket that has unread input
    /// resets it, which can lose what was last written.
    pub async fn linger(&mut self) {
        let (mut rest, mut sink) = ((&mut self.socket).take(1 << 20), tokio::io::sink());
        let _ = timeout(Duration::from_millis(500), tokio::io::copy(&mut rest, &mut sink)).await;
    }
}

pub struct Writer(OwnedWriteHalf);

impl Writer {
    pub async fn send(&mut self, line: &[u8]) -> io::Result<()> {
        timeout(SILENCE, self.0.write_all(line)).await?
    }
}

pub fn millis(duration: Duration) -> u32 {
    duration.as_millis().try_into().unwrap_or(u32::MAX)
}
