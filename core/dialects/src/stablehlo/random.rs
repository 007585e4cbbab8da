//! `stablehlo.rng`.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::Fault;
use ulpwise_num::{Compare, Elem, Random, Rounding};
use ulpwise_op::{
    Effects, Family, Host, OpView, Semantics, Value, ensure, family, op, require_defined,
};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::{Tensor, element_count};

use super::types::class::{BOOL, FLOAT, INT};
use super::types::{self, SHAPE_TENSOR, tensor_of};

const DISTRIBUTION: Enum = Enum::Prefixed {
    dialect: "stablehlo",
    prefix: "rng_distribution",
    cases: &["UNIFORM", "NORMAL"],
};

pub fn ops() -> Family {
    let real = tensor_of!("boolean, integer or float", BOOL | INT | FLOAT);
    family![
        /// Random numbers from a uniform or a normal distribution.
        op("stablehlo.rng")
            .operand("a", real)
            .operand("b", real)
            .operand("shape", SHAPE_TENSOR)
            .attr("rng_distribution", AttrKind::Enum(&DISTRIBUTION))
            .result("result", real)
            .format(
                "$a `,` $b `,` $shape `,` `distribution` `=` $rng_distribution attr-dict \
                 `:` functional-type(operands, results)",
            )
            .has_effects(Effects::Read)
            .with_traits(|traits| traits.draws = true)
            .rule(rng),
    ]
}

fn rng(op: &OpView) -> Result<Semantics> {
    let (a, b) = (op.operand_type(0), op.operand_type(1));
    ensure!(op, a == b && a.rank() == Some(0), "needs two parameters of rank 0 and one type (C1)");
    let normal = op.word("rng_distribution") == "NORMAL";
    ensure!(op, !normal || a.element().is_float(), "needs floats for a normal distribution (C2)");
    let (rank, declared) = (op.operand_type(2).dim(0), op.result_type(0).rank().unwrap_or(0));
    ensure!(
        op,
        rank.agrees(declared as u64),
        "has {rank} sizes for a result of rank {declared} (C3)"
    );
    let sizes = op.int_values(2);
    ensure!(op, sizes.iter().flatten().all(|&size| size >= 0), "has a negative size in its shape");
    let dims: Dims = (0..declared)
        .map(|axis| sizes.as_ref().map_or(Dim::DYNAMIC, |sizes| sizes[axis].into()))
        .collect();
    let ty = types::result(op, 0, &Type::tensor(&dims, a.element().clone()))?;
    let Some(shape) = sizes.and(ty.shape()) else { return Ok(Semantics::pending().typed(ty)) };
    let semantics = Semantics::effect(move |host, inputs| {
        let parameters = Value::tensors(&inputs[..2])?;
        parameters.iter().try_for_each(|parameter| require_defined(parameter, "draws by"))?;
        let bits = [0, 1].map(|at| parameters[at].get(&[]) as u64);
        Ok(vec![draw(host, normal, parameters[0].elem(), bits, &shape)?.into()])
    });
    Ok(semantics.typed(ty))
}

/// The specification leaves the generator open. Ours is SplitMix64, which hashes a counter, under the
/// key that the evaluator has chosen for this draw.
fn draw(
    host: &mut Host,
    normal: bool,
    elem: Elem,
    [a, b]: [u64; 2],
    shape: &[u64],
) -> Result<Tensor, Fault> {
    let (x, y) = (elem.to_f64(a), elem.to_f64(b));
    let (proper, need) = match normal {
        true => (y >= 0.0, "a deviation that is not negative"),
        false => (Compare::LT.holds(elem, a, b), "a range that is not empty"),
    };
    if !proper {
        let [a, b] = [a, b].map(|bits| elem.show(bits.into()));
        return Err(Fault::Invalid(format!("needs {need}, but got {a} and {b}")));
    }
    let mut random = Random::new(host.cx.random_key, 0);
    let mut sample = || match elem.float() {
        Some(format) if normal => format.from_f64(x + y * random.normal()),
        Some(format) => {
            let share = random.unit();
            let below = format.to_f64(format.next_down(b));
            format.round((x * (1.0 - share) + y * share).max(x).min(below), Rounding::Down)
        }
        None => {
            let offset = random.below(elem.to_i128(b).abs_diff(elem.to_i128(a)));
            elem.wrap(a.wrapping_add(offset) as i64)
        }
    };
    host.cx.charge(element_count(shape))?;
    let mut buffer = host.cx.allocate(elem, shape)?;
    for position in 0..element_count(shape) {
        buffer.store_wide(elem.width(), position as usize, sample().into());
    }
    Ok(Tensor::new(elem, shape, buffer))
}
