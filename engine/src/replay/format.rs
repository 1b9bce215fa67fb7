//! The kinds of file, and how to tell them apart.

use strum::VariantArray;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Format {
    /// Our own replay: a [`Record`](crate::play::Record).
    Json,
    Text,
}

impl Format {
    /// Without the dot. The first is the usual one.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Json => &["flagstone", "json"],
            Self::Text => &["txt"],
        }
    }

    /// In either letter case, without the dot.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let extension = extension.to_ascii_lowercase();
        Self::VARIANTS.iter().copied().find(|format| format.extensions().contains(&&*extension))
    }

    /// By the extension of a file's name or path.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::from_extension(name.rsplit_once('.')?.1)
    }
}
