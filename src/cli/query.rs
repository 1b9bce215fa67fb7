//! A line of `solve --stream`, as scripts and people write it.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use flagstone_engine::generate::Rule;
use flagstone_engine::rules::Shape;
use serde_json::{Map, Value};

use super::board;
use crate::present::gettext_f;

pub struct StreamQuery {
    pub shape: Option<Shape>,
    pub mines: usize,
    pub position: String,
    /// What the first click spares.
    pub rule: Option<Rule>,
}

impl FromStr for StreamQuery {
    type Err = Error;

    /// Keys may be in any case. Others are ignored, unless one seems to name the grid.
    fn from_str(line: &str) -> Result<Self> {
        let fields = QueryFields(serde_json::from_str(line)?);
        let shape = fields.shape()?;
        let mines = fields.mines()?;
        let rule = fields.text("rule").and_then(board::rule).ok();
        let position = fields.text("position")?.to_owned();
        Ok(Self { shape, mines, position, rule })
    }
}

struct QueryFields(Map<String, Value>);

impl QueryFields {
    /// A key's value, which is null if it is left out. It may be repeated, but not contradicted.
    fn value(&self, name: &str) -> Result<&Value> {
        let mut found = None;
        for (key, value) in &self.0 {
            if !key.trim().eq_ignore_ascii_case(name) {
                continue;
            }
            if found.is_some_and(|earlier| earlier != value) {
                bail!(gettext_f("“{key}” is given twice", &[("key", &name)]));
            }
            found = Some(value);
        }
        Ok(found.unwrap_or(&Value::Null))
    }

    fn text(&self, name: &str) -> Result<&str> {
        self.value(name)?
            .as_str()
            .with_context(|| gettext_f("“{key}” must be given, as text", &[("key", &name)]))
    }

    fn shape(&self) -> Result<Option<Shape>> {
        if !self.value("grid")?.is_null() {
            return Ok(Some(board::shape(self.text("grid")?)?));
        }
        for (key, value) in &self.0 {
            if let Some(Ok(Shape::Hex | Shape::Cube)) = value.as_str().map(board::shape) {
                bail!(gettext_f(
                    "the grid is named by the key “grid”, not “{key}”",
                    &[("key", key)]
                ));
            }
        }
        Ok(None)
    }

    /// The count may be written as a number or as text.
    fn mines(&self) -> Result<usize> {
        let count: Option<f64> = match self.value("mines")? {
            Value::String(text) => text.trim().parse().ok(),
            other => other.as_f64(),
        };
        match count {
            Some(count) if count >= 0.0 && count.fract() == 0.0 => Ok(count as usize),
            _ => bail!(gettext_f("“{key}” must be given, as a whole number", &[("key", &"mines")])),
        }
    }
}
