//! Finds out what an op does, by calling the rule in its definition. That happens once before the
//! op runs, and again at run time if the answer depends on dynamic shapes or on values.

use std::rc::Rc;

use ulpwise_diag::{Diagnostic, Kind, Result};
use ulpwise_ir::{Dim, OpId, Type, ValueId};
use ulpwise_kernel::Fault;
use ulpwise_op::{Action, Aligned, Env, SliceAccess, Value, require_defined};
use ulpwise_tensor::Shape;
use ulpwise_verify as verify;

use crate::report::Stop;
use crate::{launch, watch};

/// What an op does.
pub struct Resolved {
    pub action: Action,
    /// The values that the action is given.
    pub inputs: Vec<ValueId>,
    /// The shape of a map's results, if it is known.
    pub shape: Option<Shape>,
    pub slice_access: Option<Rc<SliceAccess>>,
    pub aligned: Option<Box<Aligned>>,
}

/// What the op does, judging by its types and attributes. If they are not enough, the action is
/// `Pending`.
pub fn resolve(env: Env, id: OpId) -> Result<Resolved> {
    let op = &env.module[id];
    let plain = |action| Resolved {
        action,
        inputs: op.operands.to_vec(),
        shape: None,
        slice_access: None,
        aligned: None,
    };
    let Some(view) = env.view(id) else {
        let unknown = || {
            let source = env.module.cite(id);
            let message = format!("'{}' is not an op that can be evaluated{source}", op.name);
            Diagnostic::new(Kind::Unsupported, op.span, message)
        };
        let internal = watch::action(op).or_else(|| launch::action(env.module, op));
        return internal.map(plain).ok_or_else(unknown);
    };
    view.require_fixed_length()?;
    let semantics = view.semantics()?;
    let is_dynamic = |ty: &Type| !semantics.any_shape && ty.shape().is_none();
    let on_values = matches!(
        semantics.action,
        Action::Map(_) | Action::Graph(_) | Action::Effect(_) | Action::Coroutine(_)
    );
    if on_values && (view.wants_values() || view.operand_types().any(is_dynamic)) {
        return Ok(Resolved { aligned: semantics.aligned, ..plain(Action::Pending) });
    }
    let mut shape = None;
    if let Action::Map(_) = semantics.action {
        // A map that only checks has the shape of what it checks.
        let checked = view.operand_types().filter(|_| op.results.is_empty());
        shape =
            semantics.types.iter().chain(view.result_types()).chain(checked).find_map(Type::shape);
    }
    let inputs = semantics.inputs.unwrap_or_else(|| op.operands.to_vec());
    Ok(Resolved {
        action: semantics.action,
        inputs,
        shape,
        slice_access: semantics.slice_access,
        aligned: semantics.aligned,
    })
}

/// What a pending op does on these operands. Also returns whether that depends on their values, and
/// not only on their shapes.
pub fn resolve_for(env: Env, id: OpId, operands: Vec<Value>) -> Result<(Resolved, bool), Stop> {
    let op = &env.module[id];
    let typed =
        |(&operand, value): (&ValueId, Value)| (actual_type(env.module.ty(operand), &value), value);
    let actual = Vec::from_iter(op.operands.iter().zip(operands).map(typed));
    let unknown = || Fault::Unsupported("cannot be evaluated on these operands".into());
    let view = env.view(id).ok_or_else(unknown)?.with_actual(&actual);
    verify::check_operands(&view)?;
    let semantics = view.semantics()?;
    verify::check_inferred(&view, &semantics)?;
    if let Action::Pending = semantics.action {
        // The rule asked for an operand's value and did not get it, which happens only if it is
        // undefined.
        let mut tensors = actual.iter().filter_map(|(_, value)| value.tensor().ok());
        tensors.try_for_each(|tensor| require_defined(tensor, "depends on"))?;
        return Err(unknown().into());
    }
    let resolved = Resolved {
        action: semantics.action,
        inputs: semantics.inputs.unwrap_or_else(|| op.operands.to_vec()),
        shape: semantics.types.iter().find_map(Type::shape),
        slice_access: None,
        aligned: None,
    };
    Ok((resolved, view.wants_values()))
}

/// The declared type with the sizes that the value has.
fn actual_type(declared: &Type, value: &Value) -> Type {
    let Some(shape) = value.shape() else { return declared.clone() };
    // A memref of vectors has more axes than its type has dims.
    let rank = shape.len().saturating_sub(declared.element().rank().unwrap_or(0));
    declared.with_dims(&Dim::from_shape(&shape[..rank]))
}
