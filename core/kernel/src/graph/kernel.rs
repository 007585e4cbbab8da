//! The kernels, and the code that each one runs.

use std::fmt;
use std::sync::Arc;

use ulpwise_num::{Elem, MxValue, Scalar};
use ulpwise_tensor::{IndexMap, Shape, Tensor};

use super::Subview;
use crate::contract::sum_products;
use crate::fft::fft;
use crate::gather::{gather, scatter};
use crate::map::map;
use crate::movement::{bitcast, concat, reshape};
use crate::mx::{join_mx, to_mx};
use crate::reduce::{arg_extreme, reduce};
use crate::sort::sort;
use crate::window::convolve;
use crate::{
    Accumulator, Context, Convolution, Fault, Fft, Indexing, Program, Reduce, Scan, Update,
};

/// One computation on whole tensors. The [`GraphBuilder`](super::GraphBuilder) method of the same
/// name says what each one gives.
#[derive(Clone, Debug)]
pub enum Kernel {
    Constant(Tensor),
    /// A tensor whose elements are undefined, with the running op as their origin.
    Undefined {
        elem: Elem,
        shape: Shape,
    },
    /// Takes a tensor, and then the subview's dynamic starts.
    View(Subview),
    /// Takes the destination, the value to write, and then the subview's dynamic starts.
    Insert(Subview),
    Reshape(Shape),
    Bitcast {
        elem: Elem,
        shape: Shape,
    },
    Concat {
        axis: usize,
        shape: Shape,
    },
    /// Takes a tensor and the indices.
    Gather {
        indexing: Indexing,
        slice_sizes: Shape,
    },
    Map {
        program: Program,
        shape: Shape,
    },
    /// Takes the initial value of each of `count` results, and then the inputs.
    Reduce {
        reduce: Reduce,
        count: usize,
    },
    /// Takes a tensor and the initial value.
    Scan(Scan),
    ArgExtreme {
        axis: usize,
        extreme: Scalar,
        output: Elem,
    },
    /// Takes the two factors, and perhaps the initial values. If the sums are part of a greater
    /// result, `place` maps the index of each to its index there, for messages.
    SumProducts {
        summed: usize,
        accumulator: Accumulator,
        place: Option<IndexMap>,
    },
    /// Takes the input, the filters, and perhaps the initial values.
    Convolve {
        convolution: Convolution,
        accumulator: Accumulator,
    },
    /// Takes `count` destinations, the indices, `count` updates, and then the scalars that the
    /// update's program captures.
    Scatter {
        indexing: Indexing,
        update: Update,
        count: usize,
    },
    /// Takes `count` tensors, and then the scalars that the comparator captures.
    Sort {
        axis: usize,
        comparator: Program,
        kept: u64,
        count: usize,
    },
    Fft {
        kind: Fft,
        lengths: Shape,
    },
    ToMx(MxValue),
    JoinMx,
    Opaque(OpaqueKernel),
}

type Work = dyn Fn(&mut Context, Vec<Tensor>) -> Result<Vec<Tensor>, Fault> + Send + Sync;

/// An escape hatch for a computation that cannot be a short graph, because its number of steps
/// depends on sizes or on data. It runs each step through [`Context::apply`], so both tiers and the
/// shadow run still see all of its arithmetic.
#[derive(Clone)]
pub struct OpaqueKernel {
    pub(super) name: &'static str,
    pub(super) work: Arc<Work>,
}

impl fmt::Debug for OpaqueKernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl Kernel {
    /// Computes the results, with no interceptor. Callers use [`Context::apply`].
    pub fn run(&self, cx: &mut Context, mut operands: Vec<Tensor>) -> Result<Vec<Tensor>, Fault> {
        let result = match self {
            Self::Constant(value) => value.clone(),
            Self::Undefined { elem, shape } => Tensor::undefined(*elem, shape, cx.origin),
            Self::View(subview) => subview.read(cx, &operands[0], &operands[1..])?,
            Self::Insert(subview) => {
                let dest = operands.remove(0);
                subview.write(cx, dest, &operands[0], &operands[1..])?
            }
            Self::Reshape(shape) => reshape(cx, &operands[0], shape)?,
            Self::Bitcast { elem, shape } => bitcast(cx, &operands[0], *elem, shape)?,
            Self::Concat { axis, shape } => concat(cx, &operands, *axis, shape)?,
            Self::Gather { indexing, slice_sizes } => {
                gather(cx, &operands[0], &operands[1], indexing, slice_sizes)?
            }
            Self::Map { program, shape } => return map(cx, program, &operands, shape),
            Self::Reduce { reduce: job, count } => {
                return reduce(cx, job, &operands[*count..], &operands[..*count]);
            }
            Self::Scan(scan) => scan.run(cx, &operands[0], &operands[1])?,
            Self::ArgExtreme { axis, extreme, output } => {
                arg_extreme(cx, &operands[0], *axis, *extreme, *output)?
            }
            Self::SumProducts { summed, accumulator, place } => {
                let factors = [&operands[0], &operands[1]];
                sum_products(cx, factors, *summed, operands.get(2), accumulator, place.as_ref())?
            }
            Self::Convolve { convolution, accumulator } => {
                let factors = [&operands[0], &operands[1]];
                convolve(cx, factors, convolution, operands.get(2), accumulator)?
            }
            Self::Scatter { indexing, update, count } => {
                let rest = operands.split_off(*count);
                let (updates, captured) = rest[1..].split_at(*count);
                let update = update.capturing(2 * count, captured)?;
                return scatter(cx, operands, &rest[0], updates, indexing, &update);
            }
            Self::Sort { axis, comparator, kept, count } => {
                let comparator = comparator.capturing(2 * count, &operands[*count..])?;
                return sort(cx, &operands[..*count], *axis, &comparator, *kept);
            }
            Self::Fft { kind, lengths } => fft(cx, &operands[0], *kind, lengths)?,
            Self::ToMx(value) => return Ok(to_mx(cx, &operands[0], *value)?.into()),
            Self::JoinMx => join_mx(cx, &operands[0], &operands[1])?,
            Self::Opaque(opaque) => return (opaque.work)(cx, operands),
        };
        // The list of operands is used again for the result.
        operands.clear();
        operands.push(result);
        Ok(operands)
    }

    /// The result, if it is a view of `operand` and so takes no memory and no work.
    pub(super) fn view_of(&self, operand: &Tensor) -> Option<Tensor> {
        match self {
            Self::View(Subview { map, .. }) if map.overrun(operand.shape()).is_none() => {
                Some(operand.view(map))
            }
            Self::Reshape(shape) => operand.try_reshape(shape),
            Self::Bitcast { elem, shape } if elem.bits() == operand.elem().bits() => {
                Some(operand.try_reshape(shape)?.reinterpret(*elem))
            }
            _ => None,
        }
    }
}
