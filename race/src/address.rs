//! Where a host is, as people type it.

use std::fmt;
use std::net::{IpAddr, SocketAddr};

/// A host takes this port if it is free, so that its address alone is enough to type.
pub const DEFAULT_PORT: u16 = 24680;

/// A host name or an IP address, and a port.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl Address {
    /// `HOST` or `HOST:PORT`. An IPv6 address needs brackets only before a port.
    pub fn parse(text: &str) -> Option<Self> {
        let text: String = text.split_whitespace().collect();
        let text = text.split_once("://").map_or(&*text, |(_, rest)| rest).trim_end_matches('/');
        if let Ok(ip) = text.trim_matches(['[', ']']).parse::<IpAddr>() {
            return Some(SocketAddr::new(ip, DEFAULT_PORT).into());
        }
        let (host, port) = match text.rsplit_once(':') {
            Some((host, port)) => (host.trim_matches(['[', ']']), port.parse().ok()?),
            None => (text, DEFAULT_PORT),
        };
        let fits = |c: char| c.is_alphanumeric() || ".-_:%".contains(c);
        ((1..=253).contains(&host.len()) && host.chars().all(fits) && port > 0)
            .then(|| Self { host: host.to_owned(), port })
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: address.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.host.contains(':') {
            true => write!(f, "[{}]:{}", self.host, self.port),
            false => write!(f, "{}:{}", self.host, self.port),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_are_read_as_they_are_typed() {
        let read = |text| Address::parse(text).map(|address| address.to_string());
        assert_eq!(read(" 192.0.2.7 : 99\n").unwrap(), "192.0.2.7:99");
        assert_eq!(read("http://attic.local/").unwrap(), "attic.local:24680");
        assert_eq!(read("::1").unwrap(), "[::1]:24680");
        assert_eq!(read("[::1]:99").unwrap(), "[::1]:99");
        for bad in ["", ":99", "attic:", "attic:0", "attic:70000", "at\x1btic"] {
            assert_eq!(read(bad), None, "{bad}");
        }
    }
}
