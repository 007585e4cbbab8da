//! Tries every input of an elementwise program whose arguments have at most 32 bits in total.
//!
//! One run for each of 2^32 inputs would take hours. So both programs are *stretched* to tensors of
//! [`LANES`] elements, and each run tries that many inputs:
//!
//! ```text
//! %y = math.ceil %x : f32      becomes      %y = math.ceil %x : tensor<65536xf32>
//! ```

use std::ops::Range;
use std::sync::Arc;

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_dialects::registry;
use ulpwise_ir::{Attr, Dim, Module, OpId, Type};
use ulpwise_op::{Action, Env};
use ulpwise_tensor::Tensor;
use ulpwise_verify::verify;

use super::inputs::is_plain;
use super::{Pair, Search};
use crate::job::{Function, Program};

const LANES: u64 = 1 << 16;
const MAX_BITS: u32 = 32;

/// The ops that give the same in every element, if their operands do.
const SPREADING: [&str; 4] =
    ["stablehlo.broadcast_in_dim", "tensor.empty", "tensor.splat", "vector.broadcast"];

/// Every input of two programs. A *case* is a number that holds the bits of all the arguments.
pub struct Exhaustive {
    /// The stretched programs.
    pub pair: Pair,
    cases: u64,
}

impl Exhaustive {
    pub fn new(original: &Pair, search: &Search) -> Result<Self> {
        let bits = |ty: &Type| ty.elem().filter(|&elem| is_plain(elem)).map(|elem| elem.bits());
        let bits = original.arguments.iter().map(bits).sum::<Option<u32>>();
        let Some(bits @ 1..=MAX_BITS) = bits else {
            return Err(refusal("arguments whose elements have from 1 to 32 bits in total"));
        };
        let [a, b] = original.sides.each_ref().map(|side| stretch(&side.program));
        Ok(Self { pair: Pair::new([a?, b?], search)?, cases: 1 << bits })
    }

    /// The cases of each run. They are neighbours, so that the inputs on which a program is
    /// undefined spoil few runs.
    pub fn runs(&self) -> impl Iterator<Item = Range<u64>> + use<> {
        let cases = self.cases;
        (0..cases).step_by(LANES as usize).map(move |first| first..cases.min(first + LANES))
    }
}

/// Arguments of these types whose elements go through `cases`, again and again.
pub fn inputs(types: &[Type], cases: &Range<u64>) -> Vec<Tensor> {
    let mut shift = 0;
    let argument = |ty: &Type| {
        let (elem, shape) = (ty.elem()?, ty.shape().unwrap_or_else(|| ones(ty)));
        let (own_shift, mask) = (shift, (1 << elem.bits()) - 1);
        shift += elem.bits();
        let bits = cases.clone().cycle().map(|case| u128::from(case >> own_shift & mask));
        Some(Tensor::from_bits(elem, &shape, bits.take(shape.iter().product::<u64>() as usize)))
    };
    types.iter().filter_map(argument).collect()
}

fn ones(ty: &Type) -> ulpwise_tensor::Shape {
    std::iter::repeat_n(1, ty.rank().unwrap_or(0)).collect()
}

fn refusal(wanted: &str) -> Diagnostic {
    Diagnostic::usage(format!("--exhaustive needs {wanted}"))
}

fn stretch(program: &Program) -> Result<Program> {
    let (mut module, entry) = (Module::clone(&program.module), program.entry);
    let ops = Vec::from_iter(module.children(entry));
    let other = Env::checking(&module, registry(), |env| {
        ops.iter().copied().find(|&op| !is_elementwise(env, &module, op))
    });
    if let Some(op) = other {
        let mut error =
            refusal(&format!("an elementwise program, but '{}' is not", module[op].name));
        error.span = Some(program.origin.place(module[op].span));
        return Err(error);
    }
    let dims = program.arguments.first().and_then(Type::dims);
    if program.arguments.iter().any(|ty| ty.dims() != dims || ty.is_memref()) {
        return Err(refusal("arguments that are scalars, or tensors of one shape"));
    }
    let mut long = vec![Dim::new(1); dims.map_or(0, <[Dim]>::len).saturating_sub(1)];
    long.push(Dim::new(LANES as i64));
    let stretched = |ty: &Type| match ty.dims() {
        own if own != dims => ty.clone(),
        Some(_) => ty.with_dims(&long),
        None => Type::tensor(&long, ty.clone()),
    };

    let blocks = &module[module[entry].regions[0]].blocks;
    let results = ops.iter().flat_map(|&op| &module[op].results);
    let values = Vec::from_iter(module[blocks[0]].args.iter().chain(results).copied());
    for value in values {
        module.set_type(value, stretched(module.ty(value)));
    }
    for &op in &ops {
        if let Some((name, bits)) = splat_constant(&module, op)
            && let ty = module.ty(module[op].results[0]).clone()
            && let Some((elem, shape)) = ty.elem().zip(ty.shape())
        {
            module[op].attrs.set(name, Attr::constant(&ty, &Tensor::splat(elem, &shape, bits)));
        }
    }
    let [arguments, results] = [&program.arguments, &program.results]
        .map(|types| Vec::from_iter(types.iter().map(stretched)));
    module[entry].attrs.set("function_type", Attr::Type(Type::function(arguments, results)));
    if let Some(error) = verify(&module).into_iter().next() {
        return Err(refusal("ops that work on longer tensors too").with_note(None, error.message));
    }
    let module = Arc::new(module);
    let function = Function::all_in(&module).find(|function| function.op == entry);
    let function = function.ok_or_else(|| refusal("a function"))?;
    Ok(Program::new(&module, function, &program.origin))
}

/// The name of the attribute and the bits of a constant whose elements are all equal.
fn splat_constant(module: &Module, op: OpId) -> Option<(&'static str, u128)> {
    if !module[op].operands.is_empty() || module[op].results.len() != 1 {
        return None;
    }
    ["value", "values"]
        .into_iter()
        .find_map(|name| Some((name, module[op].attrs.get(name)?.to_tensor()?.splat_bits()?)))
}

/// Whether each element of the op's results depends only on the operands' elements in its place.
fn is_elementwise(env: Env, module: &Module, op: OpId) -> bool {
    let is_single = |&value: &_| module.ty(value).rank().unwrap_or(0) == 0;
    match &*module[op].name {
        "func.return" => true,
        name if SPREADING.contains(&name) => module[op].operands.iter().all(is_single),
        "linalg.generic" => {
            let maps = module[op].attrs.get("indexing_maps").and_then(Attr::as_array);
            let is_identity = |map: &Attr| map.as_affine_map().is_some_and(|map| map.is_identity());
            maps.is_some_and(|maps| maps.iter().all(is_identity))
                && module.walk(op).all(|inner| &*module[inner].name != "linalg.index")
        }
        _ if module[op].operands.is_empty() => splat_constant(module, op).is_some(),
        _ => {
            let semantics = env.view(op).and_then(|view| view.semantics().ok());
            semantics.is_some_and(|semantics| matches!(semantics.action, Action::Map(_)))
        }
    }
}
