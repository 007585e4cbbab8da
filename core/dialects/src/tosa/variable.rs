//! Variables: tensors that keep their values from one call of a function to the next.

use rustc_hash::{FxHashMap, FxHashSet};
use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Attrs, Dim, Dims, Module, Name, OpId, Type};
use ulpwise_kernel::Fault;
use ulpwise_op::{Action, Effects, Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive, OpParser, OpPrinter, Upgrade};

use super::types::{TENSOR, same_storage};

const VARIABLE: &str = "tosa.variable";

pub fn ops() -> Family {
    let access = |name, old| op(name).formerly(old).attr("name", AttrKind::SymbolName);
    family![
        /// Declares storage that outlives a call.
        op(VARIABLE)
            .attr("sym_name", AttrKind::SymbolName)
            .hint("sym_visibility", AttrKind::Str)
            .attr("var_shape", AttrKind::Dense)
            .attr("type", AttrKind::Type)
            .optional_attr("initial_value", AttrKind::Any)
            .format("$sym_name attr-dict custom<Contents>($var_shape, $type, $initial_value)")
            .directive(Directive { name: "Contents", parse, print })
            .upgrade(upgrade)
            .rule(declare),
        /// Gives what a global holds.
        access("tosa.variable_read", "tosa.variable.read")
            .result("output1", TENSOR)
            .format("$name attr-dict `:` type($output1)")
            .has_effects(Effects::Read)
            .rule(read),
        /// Sets a global.
        access("tosa.variable_write", "tosa.variable.write")
            .operand("input1", TENSOR)
            .format("$name attr-dict `,` $input1 `:` type($input1)")
            .rule(write),
    ]
}

/// Reads `= value` or `: type`, and leaves the whole type for [`upgrade`] to split.
fn parse(p: &mut OpParser) -> Result<()> {
    let ty = if p.eat("=") {
        let value = p.attr()?;
        let ty = value.ty().cloned();
        p.set_attr("initial_value", value);
        ty
    } else {
        Some(p.colon_type()?)
    };
    let ty = ty.filter(|ty| ty.rank().is_some());
    let ty = ty.ok_or_else(|| p.error("a variable needs the type of a ranked tensor"))?;
    p.set_attr("type", Attr::Type(ty));
    Ok(())
}

fn print(p: &mut OpPrinter) {
    match (p.op.attrs.get("initial_value"), variable_type(&p.op.attrs)) {
        (Some(value), _) => p.between("= ", "", |p| p.attr(value)),
        (None, Some(ty)) => p.between(": ", "", |p| p.ty(&ty)),
        (None, None) => {}
    }
}

/// `type` was once the whole type, and the symbol was in `name`.
fn upgrade(up: &mut Upgrade) -> Result<()> {
    up.rename_attr("name", "sym_name");
    let Some(ty) = up.op.attrs.get("type").and_then(Attr::as_type).cloned() else { return Ok(()) };
    if let Some(dims) = ty.dims() {
        let sizes = Vec::from_iter(dims.iter().map(|dim| dim.known().unwrap_or(-1)));
        up.op.attrs.set("var_shape", Attr::index_list(&sizes));
        up.op.attrs.set("type", Attr::Type(ty.element().clone()));
    }
    Ok(())
}

/// Moves the variables that old text declares in functions to the module, where LLVM now wants
/// them. One whose name is also another symbol's stays where it is.
pub fn hoist_variables(module: &mut Module) {
    let is_function = |id: &OpId| &*module[*id].name == "func.func";
    let mut moves = Vec::from_iter(module.all_ops().filter_map(|id| {
        let from = module[id].parent.filter(|_| *module[id].name == *VARIABLE)?;
        let mut around = module.enclosing(id).skip(1);
        Some((id, from, module[around.find(is_function)?].parent?))
    }));
    if moves.is_empty() {
        return;
    }
    let mut declared = FxHashMap::default();
    for id in module.all_ops() {
        *declared.entry(module[id].symbol_name()).or_insert(0) += 1;
    }
    moves.retain(|&(id, ..)| declared[&module[id].symbol_name()] == 1);
    moves.iter().for_each(|&(id, _, to)| module.append_op(to, id));
    for block in FxHashSet::from_iter(moves.iter().flat_map(|&(_, from, to)| [from, to])) {
        let mut ops = std::mem::take(&mut module[block].ops);
        ops.retain(|&id| module[id].parent == Some(block));
        // LLVM's validator wants a declaration before its uses.
        ops.sort_by_key(|&id| *module[id].name != *VARIABLE);
        module[block].ops = ops;
    }
}

/// The type that the attributes of a `tosa.variable` declare.
pub fn variable_type(attrs: &Attrs) -> Option<Type> {
    let dim = |size| if size < 0 { Dim::DYNAMIC } else { Dim::new(size) };
    let dims: Dims = attrs.get("var_shape")?.as_ints()?.into_iter().map(dim).collect();
    Some(Type::tensor(&dims, attrs.get("type")?.as_type()?.clone()))
}

fn require_fit(op: &OpView, ty: &Type, declared: &Type) -> Result<()> {
    let fits = same_storage(ty, declared) && ty.shape_agrees(declared);
    ensure!(op, fits, "has a value of type '{ty}' for a variable of type '{declared}'");
    Ok(())
}

fn declare(op: &OpView) -> Result<Semantics> {
    op.limit_rank("var_shape")?;
    let declared = variable_type(&op.op.attrs);
    let declared = declared.ok_or_else(|| op.error("needs a list of sizes for 'var_shape'"))?;
    let element = declared.element();
    ensure!(op, element.can_be_element_of("tensor"), "cannot hold elements of type '{element}'");
    if let Some(value) = op.attr("initial_value") {
        let ty = value.ty().filter(|ty| ty.is_tensor());
        require_fit(op, ty.ok_or_else(|| op.error("needs a dense<…> initial value"))?, &declared)?;
    }
    Ok(Action::Nothing.into())
}

/// The attributes of the variable that `op` names. Before LLVM 22 it stood in the function.
pub fn declaration<'a>(op: &OpView<'a>) -> Result<&'a Attrs> {
    let (module, name) = (op.env.module, op.word("name"));
    let is_it =
        |&id: &OpId| *module[id].name == *VARIABLE && module[id].symbol_name() == Some(name);
    let found = op.symbol("name").ok().filter(is_it).or_else(|| {
        let around = module.enclosing(op.id).skip(1);
        around.flat_map(|id| module.children(id)).find(is_it)
    });
    let missing = || op.error(format!("'{name}' has not been declared by '{VARIABLE}'"));
    Ok(&module[found.ok_or_else(missing)?].attrs)
}

/// The name and the attributes of the variable that is read or written as a `ty`.
fn accessed<'a>(op: &OpView<'a>, ty: &Type) -> Result<(Name, &'a Attrs)> {
    let attrs = declaration(op)?;
    variable_type(attrs).map_or(Ok(()), |declared| require_fit(op, ty, &declared))?;
    Ok((op.word("name").into(), attrs))
}

fn read(op: &OpView) -> Result<Semantics> {
    let (name, attrs) = accessed(op, op.result_type(0))?;
    let initial = match attrs.get("initial_value").map(Attr::to_tensor) {
        Some(Some(value)) => Ok(value.into()),
        Some(None) => {
            Err(Fault::Unsupported(format!("reads @{name}, whose data is not in the text")))
        }
        None => Err(Fault::Invalid(format!("reads @{name} before anything is written to it"))),
    };
    Ok(Semantics::effect(move |host, _| {
        Ok(vec![host.globals.get(&name).cloned().map_or_else(|| initial.clone(), Ok)?])
    }))
}

fn write(op: &OpView) -> Result<Semantics> {
    Ok(Semantics::store_global(accessed(op, op.operand_type(0))?.0))
}
