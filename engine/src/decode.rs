//! Bytes to text, for every file and every name in one.

use std::borrow::Cow;
use std::sync::LazyLock;

use chardetng::EncodingDetector;
use encoding_rs::{Encoding, UTF_8};

/// How much the detector sees past the first byte that is not ASCII. It is slow from there on.
const SAMPLE: usize = 4096;

/// The locale's region, such as `cn` for `zh_CN.UTF-8`. A short name fits many encodings, and most
/// of a player's files come from their own part of the world.
static REGION: LazyLock<Option<String>> = LazyLock::new(|| {
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set)?;
    let region = locale.split_once('_')?.1.get(..2)?.to_ascii_lowercase();
    region.bytes().all(|byte| byte.is_ascii_lowercase()).then_some(region)
});

/// Text in whatever encoding it seems to have.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_labelled(bytes, None)
}

/// A file's own `label` beats a guess, but not UTF-8: some programs write that under any label.
pub(crate) fn decode_labelled<'a>(bytes: &'a [u8], label: Option<&[u8]>) -> Cow<'a, str> {
    let sample = &bytes[..bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE)];
    let mut detector = EncodingDetector::new();
    detector.feed(sample, sample.len() == bytes.len());
    let guess = detector.guess(REGION.as_deref().map(str::as_bytes), true);
    let labelled = label.and_then(Encoding::for_label).filter(|_| guess != UTF_8);
    labelled.unwrap_or(guess).decode(bytes).0
}
