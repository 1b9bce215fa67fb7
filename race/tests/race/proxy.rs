//! A bad network on loopback: it delays, swallows and cuts.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

/// What is wrong with the network at present, shared with the threads that carry its bytes.
#[derive(Default)]
struct Faults {
    open: Mutex<Vec<TcpStream>>,
    cut: AtomicBool,
    swallowing: AtomicBool,
    swallowed: Mutex<Vec<u8>>,
}

pub struct Proxy {
    pub address: SocketAddr,
    faults: Arc<Faults>,
}

impl Proxy {
    /// A proxy for a host, which holds bytes back for `delay` in each direction.
    pub fn to(host: SocketAddr, delay: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let proxy = Self { address: listener.local_addr().unwrap(), faults: Arc::default() };
        let faults = proxy.faults.clone();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                if faults.cut.load(SeqCst) {
                    continue;
                }
                let Ok(far) = TcpStream::connect(host) else { continue };
                for (from, to) in [(&near, &far), (&far, &near)] {
                    faults.open.lock().unwrap().push(from.try_clone().unwrap());
                    carry(
                        from.try_clone().unwrap(),
                        to.try_clone().unwrap(),
                        delay,
                        faults.clone(),
                    );
                }
            }
        });
        proxy
    }

    /// From now on, what is sent is lost without a sign.
    pub fn swallow(&self) {
        self.faults.swallowing.store(true, SeqCst);
    }

    pub fn has_swallowed(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.faults.swallowed.lock().unwrap()).contains(text)
    }

    /// Ends every connection, and takes no more until it is mended.
    pub fn cut(&self) {
        self.faults.cut.store(true, SeqCst);
        for end in self.faults.open.lock().unwrap().drain(..) {
            let _ = end.shutdown(Shutdown::Both);
        }
    }

    pub fn mend(&self) {
        self.faults.swallowing.store(false, SeqCst);
        self.faults.cut.store(false, SeqCst);
    }
}

fn carry(mut from: TcpStream, mut to: TcpStream, delay: Duration, faults: Arc<Faults>) {
    let (sender, pieces) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = [0; 4096];
        while let Ok(size @ 1..) = from.read(&mut bytes) {
            if faults.swallowing.load(SeqCst) {
                faults.swallowed.lock().unwrap().extend(&bytes[..size]);
            } else {
                let _ = sender.send((Instant::now() + delay, bytes[..size].to_vec()));
            }
        }
    });
    thread::spawn(move || {
        for (due, piece) in pieces {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            let _ = to.write_all(&piece);
        }
        let _ = to.shutdown(Shutdown::Write);
    });
}
