//! The loads and stores of vectors under a mask. A lane that is masked off touches no memory.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Fault, eager, require_defined};
use ulpwise_op::pointers::check_aligned;
use ulpwise_op::{
    Constraint, Effects, Family, OpDef, OpView, Semantics, SliceAccess, Value, ensure, family, op,
};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::Tensor;

use super::{BOOLS, POINTER, Shared, VECTOR, length};

const POINTER_VECTOR: Constraint =
    Constraint::new("a vector of pointers", |ty| (VECTOR.test)(ty) && ty.element().is_pointer());

/// Where the lanes lie.
#[derive(Clone, Copy)]
enum Placement {
    /// Lane `n` is the element `n` places after one pointer.
    Row,
    /// The lanes that are on follow one another.
    Compressed,
    /// Each lane has its own pointer.
    Scattered,
}

pub fn ops() -> Family {
    let aligned = |def: OpDef| def.attr("alignment", AttrKind::Int(32)).directive(OPERANDS);
    let packed = |def: OpDef| def.hints(&["arg_attrs", "res_attrs"]);
    let loads = |name, pointer, placement| {
        op(name)
            .operand("data", pointer)
            .operand("mask", BOOLS)
            .optional_operand("pass_thru", VECTOR)
            .result("res", VECTOR)
            .same_type(&["pass_thru", "res"])
            .has_effects(Effects::Read)
            .rule(move |op| load(op, placement))
    };
    let stores = |name, pointer, placement| {
        let def = op(name).operand("value", VECTOR).operand("data", pointer);
        def.operand("mask", BOOLS).rule(move |op| store(op, placement))
    };
    let load_format = "custom<Operands>($data, $mask, $pass_thru) attr-dict `:` functional-type(operands, results)";
    let store_format = "custom<Operands>($value, $data, $mask) attr-dict \
         `:` type($value) `,` type($mask) `into` type($data)";
    family![
        /// Reads the lanes of a vector that a mask selects.
        aligned(loads("llvm.intr.masked.load", POINTER, Placement::Row))
            .hints(&["nontemporal"])
            .format(load_format),
        /// Writes the lanes of a vector that a mask selects.
        aligned(stores("llvm.intr.masked.store", POINTER, Placement::Row)).format(store_format),
        /// Reads each selected lane through a pointer of its own.
        aligned(loads("llvm.intr.masked.gather", POINTER_VECTOR, Placement::Scattered))
            .format(load_format),
        /// Writes each selected lane through a pointer of its own, from the first to the last.
        aligned(stores("llvm.intr.masked.scatter", POINTER_VECTOR, Placement::Scattered))
            .format(store_format),
        /// Reads consecutive elements into the selected lanes.
        packed(loads("llvm.intr.masked.expandload", POINTER, Placement::Compressed)),
        /// Writes the selected lanes to consecutive elements.
        packed(stores("llvm.intr.masked.compressstore", POINTER, Placement::Compressed)),
    ]
}

/// `%a, %b, %c`, or since LLVM 24 `(%a, %b, %c), alignment(4)`. A load may lack the third.
const OPERANDS: Directive = Directive {
    name: "Operands",
    parse: |p| {
        let is_bracketed = p.at("(");
        let operands = if is_bracketed { p.operands_in("(", ")")? } else { p.operands()? };
        if !(2 + usize::from(p.arg(0) == "value")..=3).contains(&operands.len()) {
            return Err(p.error("has too few or too many operands"));
        }
        operands.into_iter().enumerate().for_each(|(at, it)| p.add_operands(p.arg(at), [it]));
        if is_bracketed {
            p.expect(",").and_then(|()| p.expect("alignment"))?;
            let alignment = p.between("(", ")", |p| p.short_attr(AttrKind::Int(32)))?;
            p.set_attr("alignment", alignment);
        }
        p.bracketed_attrs()
    },
    print: |p| p.values(&p.op.operands),
};

struct Lanes {
    placement: Placement,
    width: u64,
    alignment: u64,
}

impl Lanes {
    /// `first` is the number of the pointer operand, which the mask follows.
    fn of(op: &OpView, placement: Placement, vector: &Type, first: usize) -> Result<Self> {
        let (pointer, mask) = (op.operand_type(first), op.operand_type(first + 1));
        let fits = mask.dims() == vector.dims() && pointer.shape_agrees(vector);
        ensure!(op, fits, "needs as many lanes in its operands as in '{vector}'");
        let elem = op.elem(vector)?;
        if !elem.fills_its_bytes() {
            return Err(op.unsupported(format!("is not evaluated on the packed '{vector}'")));
        }
        Ok(Self { placement, width: elem.width() as u64, alignment: op.int("alignment") as u64 })
    }

    /// What a load does when every lane is on. `pointer` is as `first` in [`Self::of`].
    fn slice(&self, op: &OpView, vector: &Type, pointer: usize) -> Option<SliceAccess> {
        let alignment = self.alignment.max(1);
        let is_run = matches!(self.placement, Placement::Row) && alignment.is_power_of_two();
        let access = op.data(vector).ok()?.access(pointer, alignment).filter(|_| is_run)?;
        Some(SliceAccess { mask: Some(pointer + 1), ..access })
    }

    /// Each lane that is on, with its address.
    fn addresses(&self, pointer: &Value, mask: &Value) -> Result<Vec<(i64, u64)>, Fault> {
        require_defined(mask.tensor()?, "is masked by")?;
        let active = (0..).zip(mask.tensor()?.bits()).filter(|&(_, bit)| bit != 0);
        let address = |(rank, (lane, _)): (i64, (i64, u128))| {
            let (base, position) = match self.placement {
                Placement::Row => (pointer.unsigned()?, lane),
                Placement::Compressed => (pointer.unsigned()?, rank),
                Placement::Scattered => {
                    (Value::from(eager::pick(pointer.tensor()?, &[lane])?).unsigned()?, 0)
                }
            };
            check_aligned(base, self.alignment)?;
            Ok((lane, base.wrapping_add(position as u64 * self.width)))
        };
        (0..).zip(active).map(address).collect()
    }
}

fn load(op: &OpView, placement: Placement) -> Result<Semantics> {
    let ty = op.result_type(0);
    let (lanes, elem, count) = (Lanes::of(op, placement, ty, 0)?, op.elem(ty)?, length(ty));
    let slice = lanes.slice(op, ty, 0);
    let load = Semantics::effect(move |host, args| {
        host.cx.charge_steps(count.saturating_mul(8))?;
        let mut vector = match args.get(2) {
            Some(pass_thru) => pass_thru.tensor()?.clone(),
            None => Tensor::undefined(elem, &[count], host.cx.origin),
        };
        for (lane, address) in lanes.addresses(&args[0], &args[1])? {
            let element = host.load(address, elem, &[])?;
            vector = eager::put(&mut host.cx, vector, &[lane], &element)?;
        }
        Ok(vec![vector.into()])
    });
    Ok(load.with_slice_access(slice))
}

fn store(op: &OpView, placement: Placement) -> Result<Semantics> {
    let lanes = Lanes::of(op, placement, op.operand_type(0), 1)?;
    let slice = lanes.slice(op, op.operand_type(0), 1).map(|slice| slice.overwritten_by(0));
    let store = Semantics::effect(move |host, args| {
        host.cx.charge_steps(args[0].tensor()?.count().saturating_mul(8))?;
        for (lane, address) in lanes.addresses(&args[1], &args[2])? {
            host.store(address, &eager::pick(args[0].tensor()?, &[lane])?)?;
        }
        Ok(Vec::new())
    });
    Ok(store.with_slice_access(slice))
}
