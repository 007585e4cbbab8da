//! `llvm`: the LLVM dialect, as MLIR's conversions emit it.
//!
//! Arithmetic is the scalar programs of `arith` and `math`, so lowering to it changes no bit. A
//! pointer is an address that keeps its provenance, and a struct or an array is a tensor or a tuple:
//! see `ulpwise_op::pointers`. So this is a scalar program and a load, which is a fault if it
//! leaves the allocation that `%base` came from:
//!
//! ```text
//! %p = llvm.getelementptr %base[%i] : (!llvm.ptr, i64) -> !llvm.ptr, f32
//! %x = llvm.load %p : !llvm.ptr -> f32
//! ```

mod addresses;
mod aggregates;
mod arithmetic;
mod atomics;
mod casts;
mod constants;
mod control;
mod floats;
mod functions;
mod globals;
mod hints;
mod integers;
mod masked;
mod memory;
mod reductions;
mod vectors;

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type};
use ulpwise_kernel::eager;
use ulpwise_op::{Action, Constraint, Dialect, OpDef, OpView, Semantics, Value, ensure, op};
use ulpwise_syntax::{AttrKind, Directive, Enum};

pub const DIALECT: Dialect = Dialect::new(
    &["llvm"],
    &[
        addresses::ops,
        aggregates::ops,
        arithmetic::ops,
        atomics::ops,
        casts::ops,
        constants::ops,
        control::ops,
        floats::ops,
        functions::ops,
        globals::ops,
        hints::ops,
        integers::ops,
        masked::ops,
        memory::ops,
        reductions::ops,
        vectors::ops,
    ],
);

/// Whether `ty` passes `test`, or is a vector of rank 1 of elements that do.
fn lanes(ty: &Type, test: fn(&Type) -> bool) -> bool {
    test(ty) || ty.is_vector() && ty.rank() == Some(1) && test(ty.element())
}

const INT: Constraint = Constraint::new("a signless integer", Type::is_signless);
const POINTER: Constraint = Constraint::new("an LLVM pointer", Type::is_pointer);
const VECTOR: Constraint =
    Constraint::new("a vector of rank 1", |ty| ty.is_vector() && ty.rank() == Some(1));
const INTS: Constraint =
    Constraint::new("a signless integer or a vector of them", |ty| lanes(ty, Type::is_signless));
const FLOATS: Constraint =
    Constraint::new("a float or a vector of them", |ty| lanes(ty, Type::is_float));
const BOOLS: Constraint =
    Constraint::new("i1 or a vector of i1", |ty| lanes(ty, Constraint::BOOL.test));
const POINTERS: Constraint =
    Constraint::new("an LLVM pointer or a vector of them", |ty| lanes(ty, Type::is_pointer));

const FASTMATH: Enum = Enum::Flags {
    name: "llvm.fastmath",
    cases: &["none", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc", "fast"],
    separator: ", ",
    all: Some("fast"),
};

const OVERFLOW: Enum = Enum::Flags {
    name: "llvm.overflow",
    cases: &["none", "nsw", "nuw"],
    separator: ", ",
    all: None,
};

/// The custom form of most intrinsics.
const CALL_FORMAT: &str = "`(` operands `)` attr-dict `:` functional-type(operands, results)";

/// The same for one that has fast-math flags.
const FLOAT_CALL_FORMAT: &str =
    "`(` operands `)` custom<Fastmath>() attr-dict `:` functional-type(operands, results)";

/// `fastmath<contract>`, as LLVM 24 writes the flags. They are printed with the other attributes.
const FASTMATH_CLAUSE: Directive = Directive {
    name: "Fastmath",
    parse: |p| {
        if p.eat("fastmath") {
            p.short_attr(AttrKind::Enum(&FASTMATH)).map(|it| p.set_attr("fastmathFlags", it))?;
        }
        Ok(())
    },
    print: |_| {},
};

/// An enum attribute as a bare word, which is left out if it is the default.
const WORD: Directive = Directive {
    name: "Word",
    parse: |p| {
        if let Some(kind @ AttrKind::Enum(cases)) = p.syntax().attr(p.arg(0)).map(|slot| slot.kind)
            && cases.cases().contains(&p.peek_word())
        {
            p.short_attr(kind).map(|case| p.set_attr(p.arg(0), case))?;
        }
        Ok(())
    },
    print: |p| {
        let slot = p.syntax().and_then(|syntax| syntax.attr(p.arg(0)));
        if let Some((slot, case)) = slot.zip(p.op.attrs.get(p.arg(0)))
            && let AttrKind::Enum(cases) = slot.kind
            && slot.default.as_ref() != Some(case)
        {
            p.text(cases.word(case).unwrap_or_default());
        }
    },
};

/// `<alignment = 4, nontemporal>`, as LLVM 24 writes some attributes. They are printed with the others.
const PROPERTIES: Directive =
    Directive { name: "Properties", parse: |p| p.bracketed_attrs(), print: |_| {} };

/// The attributes that many LLVM ops share.
trait Shared: Sized {
    /// Attributes of any kind that change no value.
    fn hints(self, names: &[&'static str]) -> Self;
    /// Fast-math flags, which only the judge reads.
    fn fastmath_flags(self) -> Self;
    fn overflow_flags(self) -> Self;
    /// What an access of memory tells alias analysis.
    fn alias_hints(self) -> Self {
        self.hints(&["access_groups", "alias_scopes", "noalias_scopes", "tbaa"])
    }
}

impl Shared for OpDef {
    fn hints(self, names: &[&'static str]) -> Self {
        names.iter().fold(self, |def, name| def.hint(name, AttrKind::Any))
    }

    fn fastmath_flags(self) -> Self {
        self.default_case("fastmathFlags", &FASTMATH, "none")
            .inert("fastmathFlags")
            .directive(FASTMATH_CLAUSE)
    }

    fn overflow_flags(self) -> Self {
        self.default_case("overflowFlags", &OVERFLOW, "none").upgrade(|old| {
            // LLVM's generic form has the flags as the bits of an integer.
            let bits = old.op.attrs.get("overflowFlags").and_then(Attr::as_int);
            let words = bits.and_then(|bits| ["none", "nsw", "nuw", "nsw, nuw"].get(bits as usize));
            if let Some(flags) = words.and_then(|words| OVERFLOW.attr(words)) {
                old.op.attrs.set("overflowFlags", flags);
            }
            Ok(())
        })
    }
}

/// An intrinsic whose `arity` operands and whose result all have one type.
fn intrinsic(name: &'static str, arity: usize, constraint: Constraint) -> OpDef {
    let names = &["res", "a", "b", "c"][..=arity];
    let def = names[1..].iter().fold(op(name), |def, name| def.operand(name, constraint));
    def.result("res", constraint).same_type(names)
}

/// Makes the outputs of a map the members of the op's one result, a struct of these types.
fn packed(op: &OpView, members: [Type; 2], map: Result<Semantics>) -> Result<Semantics> {
    let ty = op.result_type(0);
    let wanted = Type::llvm_struct(None, members.into(), false);
    ensure!(op, *ty == wanted, "gives '{wanted}', but its result is declared as '{ty}'");
    let (data, shape) = (op.data(ty)?, op.operand_type(0).shape().unwrap_or_default());
    let Action::Map(program) = map?.action else { unreachable!("the callers make maps") };
    Ok(Semantics::effect(move |host, inputs| {
        let outputs = eager::map(&mut host.cx, &program, &Value::tensors(&inputs)?, &shape)?;
        let members = (0..).zip(outputs).map(|(number, output)| {
            let declared = data.member(number).1.tensor.as_ref().map_or(output.elem(), |it| it.0);
            output.reinterpret(declared).into()
        });
        Ok(vec![data.assemble(&mut host.cx, members.collect())?])
    }))
}

/// The number of elements of a vector of rank 1, and 1 for a scalar.
fn length(ty: &Type) -> u64 {
    ty.dim(0).known().map_or(1, |count| count as u64)
}
