//! The trained models, and one pass through them.

use std::sync::{Arc, LazyLock};

use flagstone_engine::rules::Shape;
use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

static SQUARE: LazyLock<Model> = LazyLock::new(|| load(include_bytes!("../models/square.onnx")));
static HEX: LazyLock<Model> = LazyLock::new(|| load(include_bytes!("../models/hex.onnx")));

const TESTED: &str = "the models are built in, and tests run them";

fn load(bytes: &'static [u8]) -> Model {
    // Naming the operators keeps all the others out of the program.
    let operators = op_registry!(
        Add, Clip, Concat, Conv, Div, Gather, Log, Max, Mul, Reciprocal, ReduceSum, Relu, Reshape,
        Sigmoid, Slice, Sqrt, Sub, Tanh, Transpose
    );
    ModelOptions::with_ops(operators).load_static_slice(bytes).expect(TESTED)
}

pub struct Network {
    model: &'static LazyLock<Model>,
    /// One thread: a pass is too small to share out, and games run side by side.
    thread: LazyLock<Arc<ThreadPool>>,
}

impl Network {
    /// Loads nothing until the first pass.
    pub fn new(shape: Shape) -> Option<Self> {
        let model = match shape {
            Shape::Square => &SQUARE,
            Shape::Hex => &HEX,
            Shape::Cube => return None,
        };
        Some(Self { model, thread: LazyLock::new(|| Arc::new(ThreadPool::with_num_threads(1))) })
    }

    /// From a plane of codes, a plane of the log-odds of a mine and then one of preferences.
    pub fn pass(&self, codes: Vec<i32>, width: usize, mines: usize) -> Vec<f32> {
        let node = |name| self.model.node_id(name).expect(TESTED);
        let codes = Value::from_shape([1, codes.len() / width, width], codes).expect(TESTED);
        let mines = Value::from_shape([1], vec![mines as f32]).expect(TESTED);
        let inputs = vec![(node("codes"), codes.into()), (node("mines"), mines.into())];
        let options = RunOptions::default().with_thread_pool(Some(self.thread.clone()));
        let [sheets] = self.model.run_n(inputs, [node("sheets")], Some(options)).expect(TESTED);
        sheets.into_shape_vec::<f32, 4>().expect(TESTED).1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What `trainer/export.py` saves beside a model.
    #[derive(serde::Deserialize)]
    struct Sample {
        codes: Vec<i32>,
        width: usize,
        mines: usize,
        sheets: Vec<f32>,
    }

    #[test]
    fn a_pass_agrees_with_the_trainer() {
        for (shape, sample) in [
            (Shape::Square, include_str!("../models/square.json")),
            (Shape::Hex, include_str!("../models/hex.json")),
        ] {
            let Sample { codes, width, mines, sheets } = serde_json::from_str(sample).unwrap();
            let found = Network::new(shape).unwrap().pass(codes, width, mines);
            assert_eq!(found.len(), sheets.len());
            for (found, expected) in found.iter().zip(sheets) {
                assert!((found - expected).abs() < 0.01, "{shape}: {found} for {expected}");
            }
        }
    }
}
