//! A small table that uses each feature of formats.

use std::sync::LazyLock;

use ulpwise_ir::{Attr, Type};
use ulpwise_num::Elem;
use ulpwise_tensor::Tensor;

use crate::*;

/// Slots from names, in which `?` marks an optional one and `*` a variadic one.
fn slots(names: &'static str) -> Vec<Slot> {
    let slot = |name: &'static str| Slot {
        name: name.trim_end_matches(['?', '*']),
        arity: match name.chars().last() {
            Some('?') => Arity::Optional,
            Some('*') => Arity::Variadic,
            _ => Arity::One,
        },
    };
    names.split_whitespace().map(slot).collect()
}

fn op(
    name: &'static str,
    operands: &'static str,
    results: &'static str,
    format: &'static str,
) -> OpSyntax {
    OpSyntax {
        name,
        operands: slots(operands),
        results: slots(results),
        format: Some(format),
        ..Default::default()
    }
}

fn attr(name: &'static str, kind: AttrKind) -> AttrSlot {
    AttrSlot { name, kind, required: false, default: None, inert: false }
}

fn flag(name: &'static str, kind: &'static Enum, default: &str) -> AttrSlot {
    AttrSlot { default: kind.attr(default), ..attr(name, AttrKind::Enum(kind)) }
}

const FASTMATH: Enum =
    Enum::Flags { name: "arith.fastmath", cases: &["nnan", "ninf"], separator: ",", all: None };
const PREDICATE: Enum = Enum::Int { bits: 64, cases: &["eq", "ne", "slt"] };
const NAN_MODE: Enum = Enum::Named { name: "tosa.nan_mode", cases: &["PROPAGATE", "IGNORE"] };
const TOSA: &str = "operands attr-list `:` functional-type(operands, results)";

fn shape_to_operand(upgrade: &mut Upgrade) -> ulpwise_diag::Result<()> {
    if let Some(sizes) = upgrade.op.attrs.remove("new_shape").and_then(|sizes| sizes.as_ints()) {
        let ty = Type::tensor(&[(sizes.len() as i64).into()], Type::int(64));
        let values = Attr::dense(ty.clone(), Tensor::from_ints(Elem::I64, &sizes));
        let shape = upgrade.builder.value("tosa.const", &[], &[("values", values)], ty);
        upgrade.op.operands.push(shape);
    }
    Ok(())
}

pub static TABLE: LazyLock<[OpSyntax; 15]> = LazyLock::new(|| {
    [
        OpSyntax {
            attrs: vec![attr("sym_name", AttrKind::SymbolName)],
            regions: slots("body"),
            isolated: true,
            default_dialect: Some("builtin"),
            ..op("builtin.module", "", "", "($sym_name^)? attr-dict-with-keyword $body")
        },
        OpSyntax {
            attrs: vec![attr("sym_name", AttrKind::Str), attr("function_type", AttrKind::Type)],
            regions: slots("body"),
            isolated: true,
            default_dialect: Some("func"),
            ..op("func.func", "", "", "custom<Function>()")
        },
        op("func.return", "operands*", "", "attr-dict ($operands^ `:` type($operands))?"),
        OpSyntax {
            attrs: vec![attr("value", AttrKind::Any)],
            type_rules: vec![TypeRule::Same(&["value", "result"])],
            result_name: Some(|_, _, _| Some("cst".into())),
            ..op("arith.constant", "", "result", "attr-dict $value")
        },
        OpSyntax {
            attrs: vec![flag("fastmath", &FASTMATH, "none")],
            type_rules: vec![TypeRule::Same(&["lhs", "rhs", "result"])],
            former_names: vec!["arith.minf"],
            ..op(
                "arith.minimumf",
                "lhs rhs",
                "result",
                "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
            )
        },
        OpSyntax {
            attrs: vec![attr("predicate", AttrKind::Enum(&PREDICATE))],
            type_rules: vec![
                TypeRule::Same(&["lhs", "rhs"]),
                TypeRule::Derived {
                    target: "result",
                    source: "lhs",
                    derive: |ty| Some(ty.with_element(Type::int(1))),
                },
            ],
            ..op(
                "arith.cmpi",
                "lhs rhs",
                "result",
                "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
            )
        },
        OpSyntax {
            successors: slots("dest"),
            ..op("cf.br", "args*", "", "$dest (`(` $args^ `:` type($args) `)`)? attr-dict")
        },
        OpSyntax {
            attrs: vec![attr("alignment", AttrKind::Int(64))],
            ..op(
                "memref.alloc",
                "sizes* symbols*",
                "memref",
                "`(` $sizes `)` (`` `[` $symbols^ `]`)? llvm24((`alignment` `=` $alignment^)?) attr-dict `:` type($memref)",
            )
        },
        OpSyntax {
            attrs: vec![
                attr("static", AttrKind::IntArray(64)),
                attr("a", AttrKind::Unit),
                attr("b", AttrKind::Index),
            ],
            ..op(
                "test.slice",
                "source at*",
                "",
                "$source `` custom<DynamicIndexList>($at, $static) oilist(`a` $a | `b` $b) attr-dict",
            )
        },
        OpSyntax {
            regions: slots("then else"),
            terminator: Some("scf.yield"),
            ..op("scf.if", "condition", "", "$condition $then (`else` $else^)? attr-dict")
        },
        op("scf.yield", "", "", "attr-dict"),
        OpSyntax {
            attrs: vec![attr("values", AttrKind::Dense)],
            custom_since: Era::Llvm24,
            ..op("tosa.const", "", "output", TOSA)
        },
        OpSyntax {
            attrs: vec![attr("axis", AttrKind::Int(32)), flag("nan_mode", &NAN_MODE, "PROPAGATE")],
            ..op("tosa.reduce_max", "input", "output", TOSA)
        },
        OpSyntax {
            attrs: vec![attr("perms", AttrKind::IntArray(32))],
            ..op("tosa.transpose", "input", "output", TOSA)
        },
        OpSyntax {
            upgrade: Some(shape_to_operand),
            ..op("tosa.reshape", "input shape", "output", TOSA)
        },
    ]
});
