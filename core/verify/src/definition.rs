//! Checks one op against its definition: its operands, results, attributes, parent and regions, and
//! finally its rule.

use ulpwise_diag::{Kind, Result};
use ulpwise_ir::{Attr, BlockId, Op, Type, TypeKind};
use ulpwise_op::{Constraint, OpView, Semantics, ensure, shape};
use ulpwise_syntax::{Arity, AttrKind, Slot};

pub fn check(op: &OpView) -> Result<()> {
    let (module, syntax) = (op.env.module, &op.def.syntax);
    syntax.check_counts(op.op).map_err(|message| op.error(message))?;
    check_attrs(op)?;
    check_operands(op)?;
    let results = (0..syntax.results.len()).filter_map(|slot| syntax.result_range(op.op, slot));
    check_groups(
        op,
        "result",
        |number| op.result_type(number),
        results,
        &syntax.results,
        &op.def.result_constraints,
    )?;
    syntax.check_types(module, op.op).map_err(|message| op.error(message))?;
    check_place(op)?;
    for (number, &region) in op.op.regions.iter().enumerate() {
        let blocks = &module[region].blocks;
        let count = blocks.len();
        ensure!(
            op,
            count < 2 || !op.def.traits.single_block,
            "has {count} blocks in region #{number}, but allows one"
        );
        blocks.iter().try_for_each(|&block| check_ending(op, block))?;
    }
    match op.semantics() {
        Ok(semantics) => check_inferred(op, &semantics),
        Err(error) if error.kind == Kind::Unsupported => Ok(()),
        Err(error) => Err(error),
    }
}

/// Checks the operands against their type constraints. When the op is running, a tensor is checked
/// with its actual shape, so a rule can rely on the rank that its definition requires.
pub fn check_operands(op: &OpView) -> Result<()> {
    let syntax = &op.def.syntax;
    let ranges = (0..syntax.operands.len()).filter_map(|slot| syntax.operand_range(op.op, slot));
    let type_of = |number| match op.operand_type(number) {
        tensor if tensor.is_tensor() => tensor,
        _ => op.ty(op.operand(number)),
    };
    check_groups(op, "operand", type_of, ranges, &syntax.operands, &op.def.operand_constraints)
}

/// Requires the declared result types to agree with those that the rule inferred.
pub fn check_inferred(op: &OpView, semantics: &Semantics) -> Result<()> {
    let (inferred, declared) = (semantics.types.len(), op.op.results.len());
    ensure!(
        op,
        inferred == 0 || inferred == declared,
        "gives {inferred} result(s), but declares {declared}"
    );
    for (number, (inferred, declared)) in semantics.types.iter().zip(op.result_types()).enumerate()
    {
        ensure!(
            op,
            shape::compatible(inferred, declared),
            "gives '{inferred}', but result #{number} is declared as '{declared}'"
        );
    }
    Ok(())
}

fn check_groups<'a>(
    op: &OpView,
    what: &str,
    type_of: impl Fn(usize) -> &'a Type,
    ranges: impl Iterator<Item = std::ops::Range<usize>>,
    slots: &[Slot],
    constraints: &[Constraint],
) -> Result<()> {
    for ((range, slot), Constraint { summary, test, .. }) in ranges.zip(slots).zip(constraints) {
        let variadic = if slot.arity == Arity::Variadic { "variadic of " } else { "" };
        for number in range {
            let ty = type_of(number);
            ensure!(op, test(ty), "{what} #{number} must be {variadic}{summary}, but got '{ty}'");
        }
    }
    Ok(())
}

fn check_attrs(op: &OpView) -> Result<()> {
    for slot in &op.def.syntax.attrs {
        let name = slot.name;
        match op.op.attrs.get(name) {
            Some(attr) => ensure!(
                op,
                has_kind(attr, slot.kind),
                "needs {} for '{name}', but got {}",
                describe(slot.kind),
                clipped(attr)
            ),
            None => ensure!(
                op,
                !slot.required,
                "requires attribute '{name}', which is {}",
                describe(slot.kind)
            ),
        }
    }
    Ok(())
}

fn clipped(attr: &Attr) -> String {
    const MAX_LEN: usize = 80;
    let text = attr.to_string();
    if text.len() <= MAX_LEN {
        text
    } else {
        format!("{}…", &text[..text.floor_char_boundary(MAX_LEN)])
    }
}

fn has_kind(attr: &Attr, kind: AttrKind) -> bool {
    match (kind, attr) {
        (AttrKind::Any, _)
        | (AttrKind::Unit, Attr::Unit)
        | (AttrKind::Str | AttrKind::SymbolName, Attr::Str(_))
        | (AttrKind::Symbol, Attr::Symbol(_))
        | (AttrKind::Type, Attr::Type(_))
        | (AttrKind::Array, Attr::Array(_))
        | (AttrKind::AffineMap, Attr::AffineMap(_))
        | (AttrKind::Dense, Attr::Dense(_)) => true,
        (AttrKind::Bool, Attr::Int(_, ty)) => ty.is_i(1),
        (AttrKind::Int(bits), Attr::Int(_, ty))
        | (AttrKind::IntArray(bits), Attr::DenseArray(ty, _)) => ty.is_i(bits),
        (AttrKind::Index, Attr::Int(_, ty)) => ty.is_index(),
        (AttrKind::Float(format), Attr::Float(_, ty)) => *ty.kind() == TypeKind::Float(format),
        (AttrKind::Enum(cases), _) => cases.word(attr).is_some(),
        (AttrKind::Dialect(wanted), Attr::Dialect { name, .. }) => **name == *wanted,
        _ => false,
    }
}

fn describe(kind: AttrKind) -> String {
    match kind {
        AttrKind::Any => "a value".into(),
        AttrKind::Unit => "a name with no value".into(),
        AttrKind::Bool => "true or false".into(),
        AttrKind::Int(bits) => format!("an integer of type i{bits}"),
        AttrKind::Index => "an integer of type index".into(),
        AttrKind::Float(format) => format!("a number of type {}", format.name()),
        AttrKind::Str | AttrKind::SymbolName => "a string".into(),
        AttrKind::Symbol => "a symbol such as @f".into(),
        AttrKind::Type => "a type".into(),
        AttrKind::Array => "a list in square brackets".into(),
        AttrKind::AffineMap => "an affine_map<…>".into(),
        AttrKind::Dense => "a dense<…> constant".into(),
        AttrKind::IntArray(bits) => format!("an array<i{bits}: …>"),
        AttrKind::Enum(cases) => format!("one of {}", cases.cases().join(", ")),
        AttrKind::Dialect(name) => format!("a #{name}<…>"),
    }
}

fn quoted(names: &[&str]) -> String {
    names.iter().map(|name| format!("'{name}'")).collect::<Vec<_>>().join(" or ")
}

fn check_place(op: &OpView) -> Result<()> {
    let (module, traits) = (op.env.module, op.def.traits);
    ensure!(op, module.is_last(op.id) || !traits.terminator, "must be the last op of its block");
    let parent = module.parent_op(op.id).map_or("", |parent| &module[parent].name);
    ensure!(
        op,
        traits.parents.is_empty() || traits.parents.contains(&parent),
        "must be directly inside {}, but is inside '{parent}'",
        quoted(traits.parents)
    );
    Ok(())
}

fn check_ending(op: &OpView, block: BlockId) -> Result<()> {
    let (module, traits) = (op.env.module, op.def.traits);
    let is_terminator =
        |op_in_block: &Op| op.env.registry.def_of(op_in_block).map(|def| def.traits.terminator);
    let ops = &module[block].ops;
    let last = ops.last().map(|&last| &module[last]);
    let fits = |last: &Op| match traits.terminators {
        // An unregistered op may be a terminator.
        [] => is_terminator(last) != Some(false),
        names => names.contains(&&*last.name),
    };
    // If a terminator comes earlier in the block, let it report the error, which is clearer.
    let ends_early =
        || ops.iter().rev().skip(1).any(|&early| is_terminator(&module[early]) == Some(true));
    if traits.graph || last.is_some_and(fits) || ends_early() {
        return Ok(());
    }
    let wanted = if traits.terminators.is_empty() {
        "a terminator such as 'return'".into()
    } else {
        quoted(traits.terminators)
    };
    let error = op.error(format!("has a block that does not end with {wanted}"));
    Err(match last {
        Some(last) => {
            error.with_note(last.span, format!("the block ends with this '{}'", last.name))
        }
        None => error,
    })
}
