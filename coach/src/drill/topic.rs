//! What a drill is about.

use std::{fmt, str::FromStr};

use strum::VariantArray;

use flagstone_engine::proof::Pattern;
use flagstone_engine::rules::Shape;

/// The patterns that can be drilled, from those that players learn first.
const LADDER: [Pattern; 29] = {
    use Pattern::*;
    [
        B1,
        B2,
        OneOne,
        OneTwoOne,
        OneTwo,
        OneTwoClassic,
        OneOnePlus,
        OneTwoTwoOne,
        OneOneReduced,
        OneTwoReduced,
        OneTwoOneReduced,
        H1,
        H2,
        H3,
        T1,
        T2,
        OneTwoPlus,
        OneTwoClassicPlus,
        T3,
        T4,
        T5,
        TwoNumbers,
        MineCounting,
        OneThreeOneCorner,
        TwoTwoTwoCorner,
        TwoBetweenOnes,
        TPattern,
        Chain,
        Combinations,
    ]
};

/// Written as a pattern's name, or `guess`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Topic {
    Pattern(Pattern),
    /// Which cell is safest?
    Guess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no pattern has this name")]
pub struct UnknownTopic;

/// A topic on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Subject {
    pub shape: Shape,
    pub topic: Topic,
}

impl Subject {
    /// The patterns that a grid has, from those that players learn first.
    pub fn patterns(shape: Shape) -> impl Iterator<Item = Self> + Clone {
        let is_for_squares = |pattern| (Pattern::OneOne..=Pattern::TPattern).contains(pattern);
        let known = LADDER
            .iter()
            .filter(move |pattern| shape == Shape::Square || !is_for_squares(*pattern));
        known.map(move |&pattern| Self { shape, topic: Topic::Pattern(pattern) })
    }

    /// Whether there are drills of it.
    pub fn exists(self) -> bool {
        self.topic == Topic::Guess || Self::patterns(self.shape).any(|known| known == self)
    }
}

impl fmt::Display for Topic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pattern(pattern) => pattern.into(),
            Self::Guess => "guess",
        })
    }
}

/// Letter case, spaces and dashes change nothing.
impl FromStr for Topic {
    type Err = UnknownTopic;

    fn from_str(text: &str) -> Result<Self, UnknownTopic> {
        let bare = |text: &str| {
            text.to_lowercase().replace(|it: char| it.is_whitespace() || "-_–—‐‑−".contains(it), "")
        };
        let wanted = match bare(text).as_str() {
            "chain" => return Ok(Self::Pattern(Pattern::Chain)),
            "minecount" => return Ok(Self::Pattern(Pattern::MineCounting)),
            wanted => wanted.to_owned(),
        };
        let mut all =
            Pattern::VARIANTS.iter().map(|&pattern| Self::Pattern(pattern)).chain([Self::Guess]);
        all.find(|topic| bare(&topic.to_string()) == wanted).ok_or(UnknownTopic)
    }
}

impl serde::Serialize for Topic {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Topic {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map_err(serde::de::Error::custom)
    }
}
