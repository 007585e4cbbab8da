//! What dot products and convolutions share: precision, algorithms and quantization.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Param};
use ulpwise_kernel::{Accumulator, Fault, GraphBuilder, Program, Var};
use ulpwise_num::{Compare, Elem, Float, Gpu, Scalar};
use ulpwise_op::{OpView, ensure};
use ulpwise_syntax::{Enum, Upgrade};
use ulpwise_tensor::Tensor;

use super::numbers::Numbers;
use super::types::quantization;

pub const CONFIG: &str = "precision_config";

/// A precision is only a minimum that the op asks for, so it changes no result on a CPU.
pub const PRECISION: Enum = Enum::Prefixed {
    dialect: "stablehlo",
    prefix: "precision",
    cases: &["DEFAULT", "HIGH", "HIGHEST"],
};

/// The precisions were once strings.
pub fn upgrade_precision(up: &mut Upgrade) {
    let Some(items) = up.op.attrs.get(CONFIG).and_then(Attr::as_array) else { return };
    let items = items.iter().map(|item| PRECISION.upgrade(item).unwrap_or_else(|| item.clone()));
    up.op.attrs.set(CONFIG, Attr::Array(items.collect()));
}

pub fn precisions<'a>(op: &OpView<'a>) -> Result<Vec<&'a str>> {
    let items = op.attr(CONFIG).and_then(Attr::as_array).unwrap_or_default();
    let words: Option<Vec<_>> = items.iter().map(|item| PRECISION.word(item)).collect();
    words.filter(|words| words.len() <= 2).ok_or_else(|| {
        op.error(format!("needs at most two of {} in '{CONFIG}'", PRECISION.cases().join(", ")))
    })
}

/// Checks that either nothing is quantized, or only the right operand, or everything. `labels`
/// names the specification's constraints, for the error message.
pub fn check_quantization(op: &OpView, labels: &str) -> Result<()> {
    let types = [op.operand_type(0), op.operand_type(1), op.result_type(0)];
    let problem = match types.map(quantization) {
        [None, None, None] => return Ok(()),
        [None, Some(rhs), None] => [types[0], types[2]]
            .iter()
            .any(|ty| *ty.element() != rhs.expressed)
            .then_some("its left operand and its result in the right one's expressed type"),
        [Some(lhs), Some(rhs), Some(result)] => [
            (lhs.storage.bits() != rhs.storage.bits(), "one storage type for both operands"),
            (
                lhs.expressed != rhs.expressed || lhs.expressed != result.expressed,
                "one expressed type",
            ),
            (
                rhs.axis.is_none() && result.axis.is_some(),
                "a per-tensor result, like its right operand",
            ),
        ]
        .into_iter()
        .find_map(|(is_broken, need)| is_broken.then_some(need)),
        _ => Some(
            "a quantized right operand, and the left one and the result both quantized or neither",
        ),
    };
    problem.map_or(Ok(()), |need| Err(op.error(format!("needs {need} ({labels})"))))
}

/// `#stablehlo.dot_algorithm<…>`.
#[derive(Clone, Copy)]
pub struct Algorithm {
    /// What each operand is rounded to.
    factors: [Elem; 2],
    sum: Elem,
    /// How many products of the operands' parts are added up.
    passes: i64,
}

impl Algorithm {
    pub const KIND: &str = "stablehlo.dot_algorithm";
    const KEYS: [&str; 7] = [
        "lhs_precision_type",
        "rhs_precision_type",
        "accumulation_type",
        "lhs_component_count",
        "rhs_component_count",
        "num_primitive_operations",
        "allow_imprecise_accumulation",
    ];

    /// Only the algorithms that some hardware has are valid.
    pub fn of(op: &OpView) -> Result<Option<Self>> {
        use Float::{Bf16, F16, F32, F64, Tf32};
        if op.attr("algorithm").is_none() {
            return Ok(None);
        }
        let is_default = precisions(op)?.iter().all(|&word| word == "DEFAULT");
        ensure!(op, is_default, "has an algorithm, so needs the DEFAULT precision (C21)");
        let fields = Numbers::of(op, "algorithm", &Self::KEYS)?;
        let format = |at: usize| {
            let key = Self::KEYS[at];
            let format = fields.get(key).and_then(|ty| ty.as_type()?.single()?.float());
            format.ok_or_else(|| op.error(format!("needs a float type for '{key}'")))
        };
        let (lhs, rhs, sum, passes) =
            (format(0)?, format(1)?, format(2)?, fields.int(Self::KEYS[5])?);
        let are_bytes = [lhs, rhs].iter().all(|&format| Elem::Float(format).bits() == 8);
        let is_known =
            match fields.get(Self::KEYS[6]).and_then(Param::as_keyword).unwrap_or_default() {
                "true" | "false" if are_bytes => (sum, passes) == (F32, 1),
                "false" if lhs == rhs => matches!(
                    (lhs, sum, passes),
                    (F16, F16 | F32, 1)
                        | (Bf16, Bf16, 1)
                        | (Bf16, F32, 1 | 3 | 6 | 9)
                        | (Tf32, F32, 1 | 3)
                        | (F32, F32, 1)
                        | (F64, F64, 1)
                ),
                _ => false,
            };
        let components = [fields.int(Self::KEYS[3])?, fields.int(Self::KEYS[4])?];
        ensure!(
            op,
            is_known && components == [1, 1],
            "has an algorithm that no hardware is known to support (C22-C24)"
        );
        Ok(Some(Self { factors: [lhs, rhs].map(Elem::Float), sum: Elem::Float(sum), passes }))
    }

    /// Adds `product` to the graph, computed as the algorithm says. With several passes, each
    /// operand is split into parts: the first is the operand rounded to the narrow type, and each
    /// further one holds what the previous rounding lost. The most significant products of parts
    /// are then added, smallest first.
    pub fn draw(
        self,
        gpu: Option<Gpu>,
        graph: &mut GraphBuilder,
        operands: [&Var; 2],
        product: impl Fn(&mut GraphBuilder, [&Var; 2], &Accumulator) -> Result<Var, Fault>,
    ) -> Result<Var, Fault> {
        const PAIRS: [[usize; 2]; 8] =
            [[0, 1], [1, 0], [1, 1], [0, 2], [2, 0], [1, 2], [2, 1], [2, 2]];
        let pairs = &PAIRS[..self.passes as usize - 1];
        let formats = self.factors.map(|elem| elem.float().unwrap_or(Float::F32));
        let gpu = gpu.filter(|_| formats[0] != Float::F32);
        let accumulator = Accumulator::new(self.sum).on_formats(gpu, formats)?;
        if gpu.is_some() && formats[0] == Float::Tf32 && pairs.is_empty() {
            // The instruction takes f32, and drops the low bits itself.
            return product(graph, operands, &accumulator);
        }
        let mut parts = [Vec::new(), Vec::new()];
        for ((parts, operand), elem) in parts.iter_mut().zip(operands).zip(self.factors) {
            let mut rest = operand.clone();
            parts.push(graph.convert(&rest, elem));
            for last in 0..pairs.iter().map(|pair| pair[0]).max().unwrap_or(0) {
                let taken = graph.convert(&parts[last], rest.elem());
                rest = graph.apply(Scalar::Sub, &[&rest, &taken]);
                parts.push(graph.convert(&rest, elem));
            }
        }
        let main = product(graph, [&parts[0][0], &parts[1][0]], &accumulator)?;
        if pairs.is_empty() {
            return Ok(main);
        }
        let mut small = graph.constant(Tensor::splat(self.sum, main.shape(), 0));
        for &[left, right] in pairs.iter().rev() {
            let term = product(graph, [&parts[0][left], &parts[1][right]], &accumulator)?;
            small = graph.apply(Scalar::Add, &[&small, &term]);
        }
        // Splitting an infinity leaves a NaN in the smaller parts, which must not reach the result.
        let mut p = Program::default();
        let [large, rest] = [0, 1].map(|number| p.input(number, self.sum));
        let is_lost = p.apply(Scalar::Compare(Compare::UNORDERED), &[rest, rest]);
        let total = p.apply(Scalar::Add, &[large, rest]);
        let total = p.apply(Scalar::Select, &[is_lost, large, total]);
        Ok(graph.map(p.returning(&[total]), &[main.clone(), small], main.shape()))
    }
}
