//! PyTorch's operators: `torch.aten.*`, and the few of its other namespaces.
//!
//! Each file is a table. A row lists some forms with their parameters, and gives one function of a
//! [`Call`] that defines them all:
//!
//! ```text
//! /// The greatest element along some axes.
//! gives("amax(self dim keepdim) max(self)", |call| {
//!     let x = call.array("self")?;
//!     Ok(x.max(&call.axes("dim", &x)?, call.flag("keepdim")?))
//! }),
//! ```
//!
//! A parameter that a form lacks reads as `None`. `_` is one that cannot change a value, such as a
//! device, and those after a `|` may be left out, as older releases of torch-mlir do.

mod activation;
mod attention;
mod binary;
mod call;
mod convert;
mod convolution;
mod create;
mod index;
mod layout;
mod linear;
mod loss;
mod normalization;
mod pool;
mod quantized;
mod random;
mod reduce;
mod resize;
mod scalar;
mod slice;
mod spectral;
mod unary;

use ulpwise_array::{Array, Result};
use ulpwise_op::{Constraint, Effects, Family, OpDef, OpView, Semantics, ensure, op};

use crate::Item;
use crate::compose::compose_on;
use call::{Call, Site};

const TABLES: &[Table] = &[
    activation::OPERATORS,
    attention::OPERATORS,
    binary::OPERATORS,
    convert::OPERATORS,
    convolution::OPERATORS,
    create::OPERATORS,
    index::OPERATORS,
    layout::OPERATORS,
    linear::OPERATORS,
    loss::OPERATORS,
    normalization::OPERATORS,
    pool::OPERATORS,
    quantized::OPERATORS,
    random::OPERATORS,
    reduce::OPERATORS,
    resize::OPERATORS,
    scalar::OPERATORS,
    slice::OPERATORS,
    spectral::OPERATORS,
    unary::OPERATORS,
];

/// Operators, each with its one-sentence summary.
type Table = &'static [(&'static str, Operator)];

/// Builds a [`Table`]. The one-line doc comment above each operator becomes its summary.
macro_rules! operators {
    ($(#[doc = $summary:literal] $operator:expr),* $(,)?) => { &[$(($summary, $operator)),*] };
}
use operators;

struct Operator {
    forms: &'static str,
    define: Define,
    is_random: bool,
}

#[derive(Clone, Copy)]
enum Define {
    One(fn(&Call) -> Result<Array>),
    Several(fn(&Call) -> Result<Vec<Array>>),
    Item(fn(&Call) -> Result<Item>),
}

/// An operator that gives one tensor, scalar or list of scalars.
const fn gives(forms: &'static str, define: fn(&Call) -> Result<Array>) -> Operator {
    Operator { forms, define: Define::One(define), is_random: false }
}

/// An operator with any number of results. A form may lack the last ones.
const fn gives_all(forms: &'static str, define: fn(&Call) -> Result<Vec<Array>>) -> Operator {
    Operator { forms, define: Define::Several(define), is_random: false }
}

/// An operator that gives any one value, such as a list of tensors.
const fn gives_item(forms: &'static str, define: fn(&Call) -> Result<Item>) -> Operator {
    Operator { forms, define: Define::Item(define), is_random: false }
}

/// Like [`gives`], for an operator that draws random values.
const fn draws(forms: &'static str, define: fn(&Call) -> Result<Array>) -> Operator {
    Operator { is_random: true, ..gives(forms, define) }
}

pub fn ops() -> Family {
    let mut family = Family::default();
    for (summary, operator) in TABLES.iter().copied().flatten() {
        let groups = operator.forms.split(')').filter_map(|group| group.split_once('('));
        let forms = groups.flat_map(|(names, parameters)| {
            names.split_whitespace().map(move |name| (name, parameters))
        });
        for (name, parameters) in forms {
            let summary = format!("`{name}`:{summary}").leak();
            family.push(summary, definition(name, parameters, operator));
        }
    }
    family
}

fn definition(name: &'static str, parameters: &'static str, operator: &'static Operator) -> OpDef {
    let namespace = name.split_once('.').map_or("", |(namespace, _)| namespace);
    let is_aten = !matches!(namespace, "prim" | "prims" | "quantized_decomposed");
    let def = op(format!("torch.{}{name}", if is_aten { "aten." } else { "" }).leak())
        .operands("inputs", Constraint::ANY)
        .results("outputs", Constraint::ANY)
        .format("$inputs attr-dict `:` type($inputs) (`->` type($outputs)^)?")
        .with_syntax(|syntax| syntax.wrapper = Some("torch.operator"))
        .rule(move |op| rule(op, name, parameters, operator.define));
    match operator.is_random {
        true => def.has_effects(Effects::Read).with_traits(|traits| traits.draws = true),
        // Its users read the scale from its operands, so it must not be folded to a constant.
        false if quantized::is_maker(name) => def.has_effects(Effects::Read),
        false => def,
    }
}

fn rule(
    op: &OpView,
    name: &'static str,
    parameters: &'static str,
    define: Define,
) -> ulpwise_diag::Result<Semantics> {
    let least = parameters.split_whitespace().take_while(|&word| word != "|").count();
    let names = Vec::from_iter(parameters.split_whitespace().filter(|&word| word != "|"));
    let count = op.operands().len();
    ensure!(
        op,
        (least..=names.len()).contains(&count),
        "has {count} operand(s), but takes {}",
        names.len()
    );
    let mut inputs = op.operands().to_vec();
    let site = Site::new(op, name, &names, &mut inputs)?;
    Ok(compose_on(
        op,
        &inputs,
        Box::new(move |canvas, items| {
            let call = Call::new(canvas, &site, items);
            let results = match define {
                Define::One(define) => vec![define(&call)?],
                Define::Several(define) => define(&call)?,
                Define::Item(define) => return Ok(vec![define(&call)?]),
            };
            (0..).zip(results).map(|(number, result)| call.finish(number, result)).collect()
        }),
    ))
}
