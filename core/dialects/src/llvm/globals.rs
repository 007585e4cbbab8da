//! Globals, and the addresses of globals and functions. A global is made when its address is first
//! taken.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Name, OpId, Type};
use ulpwise_kernel::{Fault, Memory, Tracking};
use ulpwise_op::{Action, Data, Family, Host, OpDef, OpView, Semantics, Value, family, op};
use ulpwise_syntax::{AttrKind, Directive, Enum};

use super::atomics::atomically;
use super::constants::{bytes_of, literal};
use super::functions::refuse_copies;
use super::{POINTER, Shared, WORD};

const LINKAGE: Enum = Enum::Named {
    name: "llvm.linkage",
    cases: &[
        "external",
        "available_externally",
        "linkonce",
        "linkonce_odr",
        "weak",
        "weak_odr",
        "appending",
        "internal",
        "private",
        "extern_weak",
        "common",
    ],
};

const VISIBILITY: Enum = Enum::Int { bits: 64, cases: &["default", "hidden", "protected"] };
const UNNAMED: Enum =
    Enum::Int { bits: 64, cases: &["none", "local_unnamed_addr", "unnamed_addr"] };

/// The attributes of a symbol that are for the linker.
pub fn linked(def: OpDef) -> OpDef {
    def.attr("sym_name", AttrKind::SymbolName)
        .default_case("linkage", &LINKAGE, "external")
        .default_case("visibility_", &VISIBILITY, "default")
        .default_case("unnamed_addr", &UNNAMED, "none")
        .hints(&["sym_visibility", "dso_local", "section", "comdat"])
        .with_syntax(|syntax| syntax.isolated = true)
}

pub fn ops() -> Family {
    family![
        /// Declares storage that outlives a call.
        linked(op("llvm.mlir.global"))
            .attr("global_type", AttrKind::Type)
            .optional_attr("value", AttrKind::Any)
            .optional_attr("constant", AttrKind::Unit)
            .hint("thread_local_", AttrKind::Unit)
            .hints(&["alignment", "addr_space", "externally_initialized", "dbg_exprs"])
            .region("initializer")
            .format(
                "custom<Word>($linkage) custom<Word>($visibility_) (`thread_local` $thread_local_^)? \
                 custom<Word>($unnamed_addr) (`constant` $constant^)? $sym_name `(` ($value^)? `)` \
                 attr-dict custom<GlobalType>($global_type) ($initializer^)?",
            )
            .directive(WORD)
            .directive(GLOBAL_TYPE)
            .blame("defined the global")
            .rule(|op| {
                if let Some(value) = op.attr("value") {
                    literal(op, value, global_type(op))?;
                }
                Ok(Action::Nothing.into())
            }),
        /// The address of a global or a function.
        op("llvm.mlir.addressof")
            .attr("global_name", AttrKind::Symbol)
            .result("res", POINTER)
            .format("$global_name attr-dict `:` type($res)")
            .rule(address_of),
    ]
}

/// `: type`, which a string does without. It also states the linkage, as LLVM requires.
const GLOBAL_TYPE: Directive = Directive {
    name: "GlobalType",
    parse: |p| {
        let ty = match p.attrs().get("value").and_then(bytes_of) {
            Some(bytes) if !p.at(":") => Type::llvm_array(bytes.len() as i64, Type::int(8)),
            _ => p.colon_type()?,
        };
        p.set_attr("global_type", Attr::Type(ty));
        if let (None, Some(external)) = (p.attrs().get("linkage"), LINKAGE.attr("external")) {
            p.set_attr("linkage", external);
        }
        Ok(())
    },
    print: |p| {
        let is_string = p.op.attrs.get("value").and_then(bytes_of).is_some();
        if let Some(ty) = p.op.attrs.get("global_type").filter(|_| !is_string) {
            p.between(": ", "", |p| p.attr(ty));
        }
    },
};

fn global_type<'a>(global: &OpView<'a>) -> &'a Type {
    global.attr("global_type").and_then(Attr::as_type).expect("the verifier has seen its kind")
}

struct Global {
    op: OpId,
    name: Name,
    data: Data,
    is_constant: bool,
}

impl Global {
    /// Its address, and whether it has only now been allocated.
    fn address(&self, host: &mut Host) -> Result<(u64, bool), Fault> {
        if let Some(address) = host.globals.get(&self.name) {
            return Ok((address.unsigned()?, false));
        }
        let running = std::mem::replace(&mut host.cx.origin, self.op.origin());
        let address = host.allocate(self.data.size, Memory::Global);
        host.cx.origin = running;
        host.globals.insert(self.name.clone(), Value::pointer(address.clone()?));
        Ok((address?, true))
    }

    /// That happens before the program starts, so it races with nothing.
    fn initialize(&self, host: &mut Host, address: u64, value: &Value) -> Result<(), Fault> {
        atomically(host, Tracking::Off, |host| self.data.store(host, address, value))?;
        if self.is_constant { host.protect(address) } else { Ok(()) }
    }
}

fn address_of(op: &OpView) -> Result<Semantics> {
    let id = op.symbol("global_name")?;
    let (symbol, module) = (&op.env.module[id], op.env.module);
    let name: Name = symbol.symbol_name().unwrap_or_default().into();
    let ty = |attr| symbol.attrs.get(attr).and_then(Attr::as_type).cloned();
    if let Some(ty) = ty("function_type") {
        refuse_copies(op, symbol)?;
        return Ok(Semantics::effect(move |host, _| {
            Ok(vec![Value::pointer(host.address_of_function(&name, &ty)?)])
        }));
    }
    let (ty, definition) = ty("global_type")
        .zip(op.env.view(id))
        .ok_or_else(|| op.error(format!("needs @{name} to be an LLVM global or function")))?;
    let (data, is_constant) = (op.data(&ty)?, symbol.attrs.get("constant").is_some());
    let global = Global { op: id, name, data, is_constant };
    if module.children(id).next().is_some() {
        return Ok(Semantics::coroutine(async move |run, _| {
            let (address, is_new) = run.with(|host| global.address(host))?;
            if is_new {
                let value = run.call(global.name.clone(), Vec::new()).await;
                run.with(|host| global.initialize(host, address, &value[0]))?;
            }
            Ok(vec![Value::pointer(address)])
        }));
    }
    let value =
        symbol.attrs.get("value").map(|value| literal(&definition, value, &ty)).transpose()?;
    if value.is_none() && definition.word("linkage").starts_with("extern") {
        return Err(op.unsupported(format!("needs @{}, which is defined elsewhere", global.name)));
    }
    Ok(Semantics::effect(move |host, _| {
        let (address, is_new) = global.address(host)?;
        if let Some(value) = value.as_ref().filter(|_| is_new) {
            global.initialize(host, address, value)?;
        }
        Ok(vec![Value::pointer(address)])
    }))
}
