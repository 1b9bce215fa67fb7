//! A line of `solve --stream`, as scripts and people write it.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use flagstone_engine::generate::Rule;
use flagstone_engine::rules::Shape;
use serde_json::{Map, Value};

use super::board;
use crate::present::gettext_f;

pub struct Question {
    pub shape: Option<Shape>,
    pub mines: usize,
    pub position: String,
    /// What the first click spares.
    pub rule: Option<Rule>,
}

impl FromStr for Question {
    type Err = Error;

    /// Keys may be in any case. Others are ignored, unless one seems to name the grid.
    fn from_str(line: &str) -> Result<Self> {
        let fields: Map<String, Value> = serde_json::from_str(line)?;
        let field = |name: &str| {
            let mut found = fields.iter().filter(|(key, _)| key.trim().eq_ignore_ascii_case(name));
            let first = found.next().map(|field| field.1);
            ensure!(
                found.all(|other| Some(other.1) == first),
                gettext_f("“{key}” is given twice", &[("key", &name)])
            );
            Ok(first.unwrap_or(&Value::Null))
        };
        let text = |name| {
            field(name)?
                .as_str()
                .with_context(|| gettext_f("“{key}” must be given, as text", &[("key", &name)]))
        };
        let shape = (!field("grid")?.is_null())
            .then(|| anyhow::Ok(board::shape(text("grid")?)?))
            .transpose()?;
        let names_a_grid = |value: &Value| {
            matches!(value.as_str().map(board::shape), Some(Ok(Shape::Hex | Shape::Cube)))
        };
        if let (None, Some((key, _))) = (shape, fields.iter().find(|field| names_a_grid(field.1))) {
            bail!(gettext_f("the grid is named by the key “grid”, not “{key}”", &[("key", key)]));
        }
        let mines = field("mines")?;
        let mines = mines.as_f64().or_else(|| mines.as_str()?.trim().parse().ok());
        let mines = mines.filter(|&count| count >= 0.0 && count.fract() == 0.0);
        let mines = mines.with_context(|| {
            gettext_f("“{key}” must be given, as a whole number", &[("key", &"mines")])
        })?;
        let rule = text("rule").ok().and_then(|rule| board::rule(rule).ok());
        Ok(Self { shape, rule, mines: mines as usize, position: text("position")?.to_owned() })
    }
}
