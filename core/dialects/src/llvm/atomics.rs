//! Atomic updates. Threads take turns, so each is a load and a store, which do not race with other
//! atomic accesses.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Program, Tracking, eager, require_defined};
use ulpwise_num::Scalar;
use ulpwise_op::{
    Action, Combiner, Constraint, Effects, Family, Host, OpView, Semantics, Value, family, op,
};
use ulpwise_syntax::{AttrKind, Enum};
use ulpwise_tensor::Tensor;

use super::memory::{Access, SCOPE};
use super::{POINTER, Shared};

/// The number 3 has no ordering.
pub const ORDERING: Enum = Enum::Int {
    bits: 64,
    cases: &[
        "not_atomic",
        "unordered",
        "monotonic",
        "3",
        "acquire",
        "release",
        "acq_rel",
        "seq_cst",
    ],
};

const OPERATION: Enum = Enum::Int {
    bits: 64,
    cases: &[
        "xchg",
        "add",
        "sub",
        "_and",
        "nand",
        "_or",
        "_xor",
        "max",
        "min",
        "umax",
        "umin",
        "fadd",
        "fsub",
        "fmax",
        "fmin",
        "uinc_wrap",
        "udec_wrap",
        "usub_cond",
        "usub_sat",
        "fmaximum",
        "fminimum",
    ],
};

const EXCHANGEABLE: Constraint =
    Constraint::new("an integer or a pointer", |ty| ty.is_signless() || ty.is_pointer());

pub fn ops() -> Family {
    let ordered = |name, orderings: &[&'static str]| {
        let def = op(name).hint("syncscope", AttrKind::Str).directive(SCOPE);
        let def = def.has_effects(Effects::Write);
        orderings
            .iter()
            .fold(def, |def, name| def.attr(name, AttrKind::Enum(&ORDERING)).inert(name))
    };
    let update = |name, orderings| {
        ordered(name, orderings)
            .operand("ptr", POINTER)
            .result("res", Constraint::ANY)
            .optional_attr("alignment", AttrKind::Int(64))
            .hint("volatile_", AttrKind::Unit)
            .alias_hints()
    };
    family![
        /// Combines what is in memory with a value in a single step, and gives the old contents.
        update("llvm.atomicrmw", &["ordering"])
            .attr("bin_op", AttrKind::Enum(&OPERATION))
            .operand("val", Constraint::ANY)
            .same_type(&["val", "res"])
            .format(
                "(`volatile` $volatile_^)? $bin_op $ptr `,` $val custom<Scope>($syncscope) $ordering \
                 attr-dict `:` type($ptr) `,` type($val)",
            )
            .rule(read_modify_write),
        /// Stores a value if memory holds the expected one. Gives what it held, and whether it did.
        update("llvm.cmpxchg", &["success_ordering", "failure_ordering"])
            .operand("cmp", EXCHANGEABLE)
            .operand("val", EXCHANGEABLE)
            .hint("weak", AttrKind::Unit)
            .same_type(&["cmp", "val"])
            .derived_type("res", "val", |ty| {
                Some(Type::llvm_struct(None, vec![ty.clone(), Type::int(1)], false))
            })
            .format(
                "(`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val \
                 custom<Scope>($syncscope) $success_ordering $failure_ordering attr-dict \
                 `:` type($ptr) `,` type($val)",
            )
            .rule(compare_and_exchange),
        /// Orders a thread's accesses of memory, which run in order here anyway.
        ordered("llvm.fence", &["ordering"])
            .format("custom<Scope>($syncscope) $ordering attr-dict")
            .rule(|_| Ok(Action::Nothing.into())),
    ]
}

/// Runs `work` with its accesses recorded as atomic, if `tracking` says so.
pub fn atomically<T>(host: &mut Host, tracking: Tracking, work: impl FnOnce(&mut Host) -> T) -> T {
    if tracking == Tracking::Plain {
        return work(host);
    }
    let before = host.cx.parallel.track(tracking);
    let result = work(host);
    host.cx.parallel.track(before);
    result
}

/// The new contents, from the old ones and the operand.
fn operation(op: &OpView) -> Result<Program> {
    let (word, ty) = (op.word("bin_op"), op.result_type(0).element());
    let kind = match word {
        "xchg" => return Ok(Program::single(Scalar::Bitcast, &[op.elem(ty)?], op.elem(ty)?)),
        "add" | "sub" => "addi",
        "fadd" | "fsub" => "addf",
        "_and" | "nand" => "andi",
        "_or" => "ori",
        "_xor" => "xori",
        "max" => "maxs",
        "min" => "mins",
        "umax" => "maxu",
        "umin" => "minu",
        "fmax" => "maxnumf",
        "fmin" => "minnumf",
        "fmaximum" => "maximumf",
        "fminimum" => "minimumf",
        _ => return Err(op.unsupported(format!("is not evaluated with '{word}'"))),
    };
    let (Combiner { scalar, elem }, mut program) =
        (Combiner::named(op, kind, ty)?, Program::default());
    let args = [1, 0].map(|number| program.input(number, elem));
    let mut new = program.apply(if word.ends_with("sub") { Scalar::Sub } else { scalar }, &args);
    if word == "nand" {
        new = program.apply(Scalar::Not, &[new]);
    }
    Ok(program.returning(&[new]))
}

fn read_modify_write(op: &OpView) -> Result<Semantics> {
    let (program, access) = (operation(op)?, Access::of(op, op.result_type(0), true)?);
    Ok(Semantics::effect(move |host, args| {
        let old = access.load(host, &args[0])?;
        let inputs = Value::tensors(&[args[1].clone(), old.clone()])?;
        let new = eager::map(&mut host.cx, &program, &inputs, inputs[0].shape())?.remove(0);
        access.store(host, &args[0], &new.reinterpret(inputs[0].elem()).into())?;
        Ok(vec![old])
    }))
}

fn compare_and_exchange(op: &OpView) -> Result<Semantics> {
    let (access, pair) = (Access::of(op, op.operand_type(2), true)?, op.data(op.result_type(0))?);
    Ok(Semantics::effect(move |host, args| {
        let old = access.load(host, &args[0])?;
        let compared = Value::tensors(&[old.clone(), args[1].clone()])?;
        compared.iter().try_for_each(|value| require_defined(value, "compares"))?;
        let is_expected = compared[0].get(&[]) == compared[1].get(&[]);
        if is_expected {
            access.store(host, &args[0], &args[2])?;
        }
        let flag = Tensor::scalar(ulpwise_num::Elem::BOOL, is_expected.into());
        Ok(vec![pair.assemble(&mut host.cx, vec![old, flag.into()])?])
    }))
}
