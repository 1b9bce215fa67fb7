//! Where a host is, as people type it.

use std::fmt;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use unicode_normalization::UnicodeNormalization;

/// A host takes this port if it is free, so that its address alone is enough to type.
pub(crate) const DEFAULT_PORT: u16 = 24680;

/// The longest name that DNS allows.
const MAX_HOST_BYTES: usize = 253;

/// A host name or an IP address, and a port. Two spellings of one address are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    pub(crate) host: String,
    pub(crate) port: u16,
}

impl Address {
    /// `HOST`, `HOST:PORT` or `HOST PORT`. An IPv6 address needs brackets only before `:PORT`.
    /// A host's invitation, which ends “Address: A, B” in any language, gives its first address.
    pub fn parse(text: &str) -> Option<Self> {
        // Chinese and Japanese keyboards type full-width digits and colons, and their own stop.
        let text = text.nfkc().collect::<String>().replace('。', ".");
        Self::parse_one(&text).or_else(|| Self::parse_invitation(&text))
    }

    /// The first address on an invitation's last line. Only an IP address counts there.
    fn parse_invitation(text: &str) -> Option<Self> {
        let (_label, list) = text.trim().lines().last()?.split_once(':')?;
        let first = Self::parse_one(list.split(',').next()?)?;
        if first.host.parse::<IpAddr>().is_err() {
            return None;
        }
        Some(first)
    }

    /// One address, without any scheme, quotes and stray spaces that it was typed with.
    fn parse_one(text: &str) -> Option<Self> {
        let text = text.split_once("://").map_or(text, |(_, rest)| rest);
        let text = text.trim_matches(|c: char| !c.is_alphanumeric() && !"[]:".contains(c));
        let mut text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        for mark in [".", ":"] {
            text = text.split(mark).map(str::trim).collect::<Vec<_>>().join(mark);
        }
        let one_colon = text.split_once(':').filter(|(_, port)| !port.contains(':'));
        let (host, port) = match text.split_once("]:").or(text.split_once(' ')).or(one_colon) {
            Some((host, port)) => (host, port.parse().ok().filter(|&port| port > 0)?),
            None => (&*text, DEFAULT_PORT),
        };
        Some(Self { host: canonical(host.trim_matches(['[', ']', ' ']))?, port })
    }
}

/// The one spelling of a host, if it is one.
fn canonical(host: &str) -> Option<String> {
    let is_name = |name: &str| {
        (1..=MAX_HOST_BYTES).contains(&name.len())
            && name.chars().all(|c| c.is_alphanumeric() || ".-_".contains(c))
    };
    if let Some((ip, interface)) = host.split_once('%') {
        let ip: Ipv6Addr = ip.parse().ok()?;
        if !is_name(interface) {
            return None;
        }
        Some(format!("{ip}%{interface}"))
    } else if host.contains(':') {
        host.parse::<Ipv6Addr>().ok().map(|ip| ip.to_string())
    } else if host.chars().all(|c| c.is_ascii_digit() || c == '.') {
        // The system would take `010` for octal, and `192.168.1` for 192.168.0.1.
        let parts: Option<Vec<u8>> = host.split('.').map(|part| part.parse().ok()).collect();
        Some(Ipv4Addr::from(<[u8; 4]>::try_from(parts?).ok()?).to_string())
    } else if is_name(host) {
        Some(host.to_lowercase())
    } else {
        None
    }
}

impl From<SocketAddr> for Address {
    fn from(address: SocketAddr) -> Self {
        Self { host: address.ip().to_string(), port: address.port() }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.host.contains(':') {
            write!(f, "[{}]:{}", self.host, self.port)
        } else {
            write!(f, "{}:{}", self.host, self.port)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn all_give(expected: &str, spellings: &[&str]) {
        for typed in spellings.iter().chain([&expected]) {
            let read = Address::parse(typed).map(|address| address.to_string());
            assert_eq!(read.as_deref(), Some(expected), "{typed:?}");
        }
    }

    #[test]
    fn an_address_is_the_same_however_it_is_typed() {
        let spellings = [
            " 192. 0. 2. 17 : 99\r\n",
            "192.0.2.17 99",
            "192.000.002.017:99",
            "\u{feff}“192.0.2.17:99”.",
            "１９２。０。２．１７：９９",
        ];
        all_give("192.0.2.17:99", &spellings);
        all_give("attic.local:24680", &["http://Attic.LOCAL/", "<attic.local>"]);
        all_give("attic:99", &["attic: 99", "attic：99"]);
    }

    #[test]
    fn an_ipv6_address_needs_brackets_only_before_a_colon_and_a_port() {
        all_give("[::1]:24680", &["::1", "[::1]", "0:0:0:0:0:0:0:1"]);
        all_give(
            "[2001:db8::a]:99",
            &["[2001:DB8::A] : 99", "2001:db8::a 99", "［2001：db8：：a］：99"],
        );
        all_give("[fe80::1%wlan0]:24680", &["fe80::1%wlan0", "[FE80::1%wlan0]"]);
    }

    #[test]
    fn a_pasted_invitation_gives_its_first_address() {
        let pasted = [
            "Address: 192.0.2.17:99",
            "Room code: KQ7X\r\nAddress: 192.0.2.17:99, 198.51.100.1:99\r\n",
            "房间码：KQ7X\n地址：192.0.2.17:99",
        ];
        all_give("192.0.2.17:99", &pasted);
        all_give("[2001:db8::a]:99", &["Dirección: [2001:db8::a]:99"]);
    }

    #[test]
    fn what_could_lead_to_another_machine_is_refused() {
        let ports = ["attic:", "attic:0", "attic:70000", "attic:http", "192.0.2.1 7:99"];
        let hosts = ["", ":99", "at\x1btic", "my attic", "192.168.1", "192.0.2.256", "1:2:3"];
        for bad in ports.into_iter().chain(hosts) {
            assert_eq!(Address::parse(bad), None, "{bad:?}");
        }
    }
}
