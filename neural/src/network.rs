//! The trained models, and passes through them.

use std::sync::{Arc, LazyLock};

use flagstone_engine::rules::Shape;
use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

use crate::sheet::{Opinion, Sheet, Symmetry};

static SQUARE: LazyLock<Model> = LazyLock::new(|| load(include_bytes!("../models/square.onnx")));
static HEX: LazyLock<Model> = LazyLock::new(|| load(include_bytes!("../models/hex.onnx")));
static CUBE: LazyLock<Model> = LazyLock::new(|| load(include_bytes!("../models/cube.onnx")));

/// Why nothing that is asked of a model can fail.
const TESTED: &str = "the models are built in, and tests run them";

fn load(bytes: &'static [u8]) -> Model {
    // Naming the operators keeps all the others out of the program.
    let operators = op_registry!(
        Add, Clip, Concat, Conv, Div, Gather, Gemm, Log, Max, Mul, Reciprocal, ReduceSum, Relu,
        Reshape, Shape, Sigmoid, Slice, Sqrt, Squeeze, Sub, Tanh, Transpose
    );
    ModelOptions::with_ops(operators).load_static_slice(bytes).expect(TESTED)
}

/// The model for one shape of grid.
pub struct Network {
    shape: Shape,
    /// One thread: a pass is too small to share out, and games run side by side.
    thread: LazyLock<Arc<ThreadPool>>,
}

impl Network {
    /// Loads nothing until the first pass.
    pub fn new(shape: Shape) -> Self {
        Self { shape, thread: LazyLock::new(|| Arc::new(ThreadPool::with_num_threads(1))) }
    }

    /// The opinion of each place, as the mean of one to four passes. Each pass sees the sheet
    /// turned another way, and so errs differently.
    pub fn look(&self, sheet: &Sheet, passes: usize) -> Vec<Opinion> {
        let mut means = vec![Opinion::default(); sheet.codes.len()];
        for symmetry in &Symmetry::ALL[..passes] {
            let (turned, places) = symmetry.apply(sheet);
            let values = self.pass(turned);
            let (log_odds, preferences) = values.split_at(places.len());
            for (mean, &place) in means.iter_mut().zip(&places) {
                mean.log_odds += log_odds[place] / passes as f32;
                mean.preference += preferences[place] / passes as f32;
            }
        }
        means
    }

    /// The log-odds of a mine at each place, and then the preferences.
    fn pass(&self, sheet: Sheet) -> Vec<f32> {
        flagstone_engine::work::checkpoint();
        let model: &Model = match self.shape {
            Shape::Square => &SQUARE,
            Shape::Hex => &HEX,
            Shape::Cube => &CUBE,
        };
        let Sheet { codes, shape: [layers, height, width], mines, promised, whole } = sheet;
        let node = |name| model.node_id(name).expect(TESTED);
        let codes = Value::from_shape([1, layers, height, width], codes).expect(TESTED);
        let facts =
            Value::from_shape([1, 3], vec![mines, promised.into(), whole.into()]).expect(TESTED);
        let inputs = vec![(node("codes"), codes.into()), (node("facts"), facts.into())];
        let options = RunOptions::default().with_thread_pool(Some(self.thread.clone()));
        let [sheets] = model.run_n(inputs, [node("sheets")], Some(options)).expect(TESTED);
        let (_shape, values) = sheets.into_shape_vec::<f32, 4>().expect(TESTED);
        values
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `trainer/export.py` saves beside a model.
    #[derive(serde::Deserialize)]
    struct Sample {
        codes: Vec<i32>,
        shape: [usize; 3],
        facts: [f32; 3],
        sheets: Vec<f32>,
    }

    #[test]
    fn a_pass_agrees_with_the_trainer() {
        for (grid, sample) in [
            (Shape::Square, include_str!("../models/square.json")),
            (Shape::Hex, include_str!("../models/hex.json")),
            (Shape::Cube, include_str!("../models/cube.json")),
        ] {
            let Sample { codes, shape, facts: [mines, promised, whole], sheets } =
                serde_json::from_str(sample).unwrap();
            let sheet = Sheet { codes, shape, mines, promised: promised > 0.0, whole: whole > 0.0 };
            let found = Network::new(grid).pass(sheet);
            assert_eq!(found.len(), sheets.len());
            for (found, expected) in found.iter().zip(sheets) {
                assert!((found - expected).abs() < 0.02, "{grid}: {found} for {expected}");
            }
        }
    }
}
