//! The program that a game was played in.

use flagstone_engine::play::{Origin, Record};

/// The numbers are stored in the history, so they never change.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::FromRepr,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Client {
    Flagstone = 1,
    Arbiter = 2,
    Metasweeper = 3,
    Viennasweeper = 4,
    Clone = 5,
    Other = 0,
}

impl Client {
    pub fn of(record: &Record) -> Self {
        if record.origin != Origin::IMPORTED {
            return Self::Flagstone;
        }
        let program = record.program.as_deref().unwrap_or_default().to_lowercase();
        let signs = [
            ("flagstone", Self::Flagstone),
            ("arbiter", Self::Arbiter),
            ("meta", Self::Metasweeper),
            ("元", Self::Metasweeper),
            ("vienna", Self::Viennasweeper),
            ("clone", Self::Clone),
        ];
        let named = signs.into_iter().find(|(sign, _)| program.contains(sign));
        named.map_or(Self::Other, |(_, client)| client)
    }
}
