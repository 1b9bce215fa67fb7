//! Bytes to text, for every file and every name in one.

use std::borrow::Cow;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8};

/// How many bytes the detector sees past the first that is not ASCII. It is slow from there on.
const SAMPLE_BYTES: usize = 4096;

/// The part of the world that a file most likely comes from.
///
/// Older programs write names in a local encoding, and do not say which. A short name fits many
/// encodings, so the region decides between them. The default is no region. The library never reads
/// the locale by itself, so that it gives the same answer on every machine.
///
/// ```
/// use flagstone_engine::formats::Region;
///
/// let china = Region::from_locale("zh_CN.UTF-8");
/// assert_eq!(china.decode(b"\xcd\xf5"), "王");
/// assert_eq!(Region::from_locale("C.UTF-8"), Region::default());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Region {
    /// A country's two letters, in lower case.
    country: Option<[u8; 2]>,
}

impl Region {
    /// The region in a locale's name, such as China in `zh_CN.UTF-8`. A name that has none, such as
    /// `C`, gives the default.
    pub fn from_locale(locale: &str) -> Self {
        let (_language, rest) = locale.split_once('_').unwrap_or_default();
        match *rest.as_bytes() {
            [first, second, ..] if first.is_ascii_alphabetic() && second.is_ascii_alphabetic() => {
                Self { country: Some([first.to_ascii_lowercase(), second.to_ascii_lowercase()]) }
            }
            _ => Self::default(),
        }
    }

    /// Reads text in whatever encoding it seems to have, with a bias to those of this region.
    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        self.decode_labelled(bytes, None)
    }

    /// Reads text whose file may name its encoding. Such a `label` beats a guess, unless the guess
    /// is UTF-8: some programs write that under any label.
    pub(crate) fn decode_labelled<'a>(self, bytes: &'a [u8], label: Option<&[u8]>) -> Cow<'a, str> {
        let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
        let mut detector = EncodingDetector::new();
        detector.feed(sample, sample.len() == bytes.len());
        let country = self.country.as_ref().map(|letters| letters.as_slice());
        let guess = detector.guess(country, true);
        let encoding = match label.and_then(Encoding::for_label) {
            Some(labelled) if guess != UTF_8 => labelled,
            _ => guess,
        };
        encoding.decode(bytes).0
    }
}
