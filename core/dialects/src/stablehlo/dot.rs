//! Dot products and einsums. Each sum runs in index order, in the result's element type
//! unless an algorithm or the module's profile names another.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Dims, Fields};
use ulpwise_kernel::{Accumulator, Contraction, GraphBuilder, Var};
use ulpwise_op::{Family, OpView, Purpose, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter};
use ulpwise_tensor::IndexMap;

use super::numbers::{self, Numbers};
use super::products::{self, Algorithm, CONFIG, PRECISION};
use super::quant::{self, real_elem};
use super::sizes::{self, along, dims_of, other_axes, rank_of, shaped};
use super::summation;
use super::syntax::functional;
use super::types::{ANY_TENSOR, TENSOR, quantization};

const NUMBERS: &str = "dot_dimension_numbers";
const KIND: &str = "stablehlo.dot";

/// Each word of the custom form, with the fields that it fills.
const PAIRS: [(&str, [&str; 2]); 2] = [
    ("batching_dims", ["lhs_batching_dimensions", "rhs_batching_dimensions"]),
    ("contracting_dims", ["lhs_contracting_dimensions", "rhs_contracting_dimensions"]),
];

pub fn ops() -> Family {
    let product = |name| {
        op(name)
            .operand("lhs", TENSOR)
            .operand("rhs", ANY_TENSOR)
            .optional_attr(CONFIG, AttrKind::Array)
            .result("result", ANY_TENSOR)
            .format(functional!("$lhs `,` $rhs `` custom<Clauses>()"))
            .directive(Directive { name: "Clauses", parse, print })
            .upgrade(|up| {
                products::upgrade_precision(up);
                numbers::upgrade(up, NUMBERS, KIND, None)
            })
    };
    let einsums =
        |name| op(name).attr("einsum_config", AttrKind::Str).result("result", TENSOR).rule(einsum);
    family![
        /// The product of two vectors or matrices.
        product("stablehlo.dot").rule(dot),
        /// Sums products along the contracted axes, for each index of the batch axes.
        product("stablehlo.dot_general")
            .attr(NUMBERS, AttrKind::Dialect(KIND))
            .optional_attr("algorithm", AttrKind::Dialect(Algorithm::KIND))
            .rule(dot_general),
        /// Sums products of two tensors, as a formula such as "ij,jk->ik" says.
        einsums("stablehlo.einsum")
            .operand("lhs", TENSOR)
            .operand("rhs", TENSOR)
            .format(functional!("$lhs `,` $rhs `,` `config` `=` $einsum_config")),
        /// Sums and reorders the axes of one operand.
        einsums("stablehlo.unary_einsum")
            .operand("operand", TENSOR)
            .format(functional!("$operand `,` `config` `=` $einsum_config")),
    ]
}

/// `, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = […], algorithm = <…>`.
fn parse(p: &mut OpParser) -> Result<()> {
    let clause = |p: &mut OpParser, word: &str| {
        let mut ahead = p.mark();
        let is_next = ahead.eat(",") && ahead.eat(word) && ahead.eat("=");
        if is_next {
            p.reset(ahead);
        }
        is_next
    };
    let is_general = p.syntax().attr(NUMBERS).is_some();
    if is_general {
        let mut fields = Vec::new();
        for (word, [left, right]) in PAIRS {
            if clause(p, word) {
                fields.extend(numbers::list_field(left, &p.ints()?));
                p.expect("x")?;
                fields.extend(numbers::list_field(right, &p.ints()?));
            } else if word == PAIRS[1].0 {
                return Err(p.expected(&format!("', {word} = […] x […]'")));
            }
        }
        p.set_attr(NUMBERS, Attr::dialect(KIND, fields));
    }
    if clause(p, "precision") {
        let items = p.list("[", "]", |p| p.short_attr(AttrKind::Enum(&PRECISION)))?;
        p.set_attr(CONFIG, Attr::Array(items.into()));
    }
    if is_general && clause(p, "algorithm") {
        let algorithm = p.short_attr(AttrKind::Dialect(Algorithm::KIND))?;
        p.set_attr("algorithm", algorithm);
    }
    Ok(())
}

fn print(p: &mut OpPrinter) {
    let is_general = &*p.op.name == "stablehlo.dot_general";
    if is_general {
        let fields = Fields::new(numbers::params(p.take_attr(NUMBERS))).unwrap_or_default();
        for (word, keys) in PAIRS {
            let [left, right] = keys.map(|key| fields.ints(key).unwrap_or_default());
            if !left.is_empty() || word == PAIRS[1].0 {
                p.show(format_args!(", {word} = {left:?} x {right:?}"));
            }
        }
    }
    if let Some(items @ [_, ..]) = p.take_attr(CONFIG).and_then(Attr::as_array) {
        let words = Vec::from_iter(items.iter().filter_map(|item| PRECISION.word(item)));
        p.show(format_args!(", precision = [{}]", words.join(", ")));
    }
    if is_general && let Some(algorithm) = p.take_attr("algorithm").and_then(Attr::body) {
        p.show(format_args!(", algorithm = <{algorithm}>"));
    }
}

fn dot(op: &OpView) -> Result<Semantics> {
    let (lhs, rhs) = (op.operand_type(0), op.operand_type(1));
    ensure!(
        op,
        [lhs, rhs].iter().all(|ty| matches!(rank_of(ty), 1 | 2)),
        "needs vectors or matrices, but got '{lhs}' and '{rhs}'"
    );
    contraction(op, [vec![], vec![rank_of(lhs) - 1]], [vec![], vec![0]], None)
}

fn dot_general(op: &OpView) -> Result<Semantics> {
    let numbers = Numbers::of(op, NUMBERS, PAIRS.map(|pair| pair.1).as_flattened())?;
    // C3 to C8.
    let side =
        |at: usize| numbers.disjoint(PAIRS.map(|pair| pair.1[at]), rank_of(op.operand_type(at)));
    let (left, right) = (side(0)?, side(1)?);
    if let Some(rhs) = quantization(op.operand_type(1)) {
        let is_symmetric = rhs.parameters.iter().all(|&(_, zero)| zero == 0);
        ensure!(op, is_symmetric, "needs zero points of 0 in its right operand (C15)");
        let varies = rhs.axis.is_some_and(|axis| right[1].contains(&axis));
        ensure!(op, !varies, "cannot contract the quantized axis of its right operand (C16)");
    }
    products::check_quantization(op, "C14, C17-C20")?;
    contraction(op, left, right, Algorithm::of(op)?)
}

/// Each side has its batching and its contracting axes.
fn contraction(
    op: &OpView,
    left: [Vec<usize>; 2],
    right: [Vec<usize>; 2],
    algorithm: Option<Algorithm>,
) -> Result<Semantics> {
    products::precisions(op)?;
    let (lhs, rhs) = (op.operand_type(0), op.operand_type(1));
    let pairs = |at: usize, what, labels| {
        sizes::paired(op, what, [(lhs, &left[at]), (rhs, &right[at])], labels)
    };
    let axes = Contraction {
        batch: pairs(0, "batching", "C1, C9")?,
        contracting: pairs(1, "contracting", "C2, C10")?,
    };
    // C12.
    let mut dims = along(lhs, &left[0]);
    dims.extend(along(lhs, &other_axes(lhs, &left.concat())));
    dims.extend(along(rhs, &other_axes(rhs, &right.concat())));
    let (elem, gpu) = (real_elem(op, op.result_type(0))?, op.env.module.profile.gpu());
    let sums = summation::Summation::of(op, elem);
    let semantics = shaped(op, &dims, move |graph, inputs, _| {
        let product = |graph: &mut GraphBuilder, factors: [&Var; 2], sum: &Accumulator| {
            graph.contract(factors, &axes, None, sum)
        };
        let operands = [&inputs[0], &inputs[1]];
        // An algorithm says how floats are rounded, and nothing of other elements.
        match algorithm {
            Some(algorithm) if inputs.iter().all(|input| input.elem().float().is_some()) => {
                let sums = algorithm.draw(gpu, graph, operands, product)?;
                Ok(graph.convert(&sums, elem))
            }
            _ => summation::draw(sums, graph, operands, product),
        }
    });
    quant::wrap(op, semantics?)
}

/// StableHLO puts no constraint on the configuration, so a wrong one shows only when the op runs.
fn einsum(op: &OpView) -> Result<Semantics> {
    if op.env.purpose == Purpose::Check {
        return Ok(Semantics::pending());
    }
    let config = op.word("einsum_config").replace(' ', "");
    let (terms, output) = (config.split_once("->").filter(|_| !config.contains('.')))
        .ok_or_else(|| op.unsupported("is evaluated only with a '->' and without a '...'"))?;
    let terms: Vec<&[u8]> = terms.split(',').map(str::as_bytes).collect();
    ensure!(
        op,
        terms.iter().map(|term| term.len()).eq(op.operand_types().map(rank_of)),
        "needs a letter in '{config}' for each axis of each operand"
    );
    // The axes of the iteration: those of the result, and then those that are summed over.
    let (mut letters, kept) = (output.as_bytes().to_vec(), output.len());
    let (mut dims, mut places) = (Dims::from_elem(Dim::DYNAMIC, kept), Vec::new());
    for (term, ty) in terms.iter().zip(op.operand_types()) {
        let mut steps = Vec::new();
        for (axis, (&letter, &size)) in term.iter().zip(dims_of(ty)).enumerate() {
            let place = letters.iter().position(|&other| other == letter).unwrap_or_else(|| {
                letters.push(letter);
                dims.push(size);
                dims.len() - 1
            });
            dims[place] = dims[place].merge(size).ok_or_else(|| {
                op.error(format!("gives '{}' the sizes {} and {size}", letter as char, dims[place]))
            })?;
            steps.push((place, axis, 1));
        }
        places.push(steps);
    }
    let is_given = |place| places.iter().flatten().any(|step| step.0 == place);
    ensure!(op, (0..kept).all(is_given), "needs distinct letters of its operands after the '->'");
    let Some(shape) = sizes::known(&dims) else { return Ok(Semantics::pending()) };
    let elem = real_elem(op, op.result_type(0))?;
    let sums = summation::Summation::of(op, elem);
    let semantics = shaped(op, &dims[..kept], move |graph, inputs, _| {
        let spread = |(input, steps): (&Var, &Vec<_>)| {
            let start = vec![0; input.rank()].into();
            graph.view(input, IndexMap { shape: shape.clone(), start, steps: steps[..].into() })
        };
        let factors: Vec<Var> = inputs.iter().zip(&places).map(spread).collect();
        if let [only] = &factors[..] {
            let only = graph.convert(only, elem);
            return Ok(graph.sum(&only, &Vec::from_iter(kept..shape.len())));
        }
        let factors = [&factors[0], &factors[1]];
        Ok(graph.sum_products(factors, shape.len() - kept, None, &sums.accumulator(factors)?))
    });
    quant::wrap(op, semantics?)
}
