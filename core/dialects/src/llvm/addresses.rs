//! `getelementptr`: the arithmetic of pointers.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Llvm, Type};
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::pointers::REACH;
use ulpwise_op::scalar_ops::read;
use ulpwise_op::steps::{resize, with_int};
use ulpwise_op::{Family, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Directive};

use super::{INTS, POINTERS};

const INDICES: &str = "rawConstantIndices";
const FLAGS: &str = "noWrapFlags";

/// Stands in the list of indices for one that is an operand.
const DYNAMIC: i64 = i32::MIN as i64;

/// The words of the flags, with their bits. `inbounds` includes `nusw`.
const FLAG_BITS: [(&str, i64); 3] = [("inbounds", 3), ("nusw", 2), ("nuw", NUW)];
const NUW: i64 = 4;

pub fn ops() -> Family {
    family![
        /// The address of an element of an array, or of a member of a struct.
        op("llvm.getelementptr")
            .operand("base", POINTERS)
            .operands("indices", INTS)
            .attr(INDICES, AttrKind::IntArray(32))
            .attr("elem_type", AttrKind::Type)
            .default_attr(FLAGS, AttrKind::Int(32), Attr::i32(0))
            .result("res", POINTERS)
            .format(
                "custom<Flags>($noWrapFlags) $base `` custom<Indices>($rawConstantIndices) attr-dict \
                 `:` functional-type(operands, results) `,` $elem_type",
            )
            .directive(FLAG_WORDS)
            .directive(INDEX_LIST)
            .upgrade(|old| {
                // Up to LLVM 20, `inbounds` was the only flag.
                if old.op.attrs.remove("inbounds").is_some() {
                    old.op.attrs.set(FLAGS, Attr::i32(FLAG_BITS[0].1));
                }
                Ok(())
            })
            .blame("made the pointer poison")
            .rule(element_pointer),
    ]
}

/// `inbounds|nuw`, or nothing.
const FLAG_WORDS: Directive = Directive {
    name: "Flags",
    parse: |p| {
        let mut flags = 0;
        while !p.at_operand() && (flags == 0 || p.eat("|")) {
            flags |= FLAG_BITS[p.one_of(&FLAG_BITS.map(|(word, _)| word))?].1;
        }
        p.set_attr(FLAGS, Attr::i32(flags));
        Ok(())
    },
    print: |p| {
        let mut left = p.op.attrs.get(FLAGS).and_then(Attr::as_int).unwrap_or(0);
        let mut words = Vec::new();
        for (word, bits) in FLAG_BITS {
            if left & bits == bits {
                left &= !bits;
                words.push(word);
            }
        }
        p.text(&words.join("|"));
    },
};

/// `[%i, 1]`.
const INDEX_LIST: Directive = Directive {
    name: "Indices",
    parse: |p| {
        let (values, list) = p.index_list("[", "]")?;
        if list.iter().any(|&index| index != i64::MIN && index.unsigned_abs() >= 1 << 31) {
            return Err(p.error("a constant index must fit in 32 bits"));
        }
        let list = Vec::from_iter(list.into_iter().map(|index| index.max(DYNAMIC)));
        p.add_operands("indices", values);
        p.set_attr(INDICES, Attr::int_array(32, &list));
        Ok(())
    },
    print: |p| {
        let list = p.take_ints(INDICES).into_iter();
        let list = Vec::from_iter(list.map(|it| if it == DYNAMIC { i64::MIN } else { it }));
        p.between("[", "]", |p| p.index_list(p.group("indices"), &list));
    },
};

/// The bytes that the constant indices add, and the stride of each other index.
fn offsets(op: &OpView) -> Result<(i64, Vec<u64>)> {
    let mut ty = op.attr("elem_type").and_then(Attr::as_type).unwrap_or(op.operand_type(0));
    let (mut constant, mut strides) = (0i64, Vec::new());
    for (number, index) in op.ints(INDICES).into_iter().enumerate() {
        match ty.llvm() {
            _ if number == 0 => {}
            Some(Llvm::Array(_, element)) => ty = element,
            _ if ty.is_vector() => ty = ty.element(),
            _ => {
                let member = ty.member(&[index]).ok_or_else(|| {
                    op.error(format!("needs index #{number} to name a member of '{ty}'"))
                })?;
                let offset = op.layout_of(ty)?.member(index as u64).0;
                (constant, ty) = (constant.saturating_add_unsigned(offset), member);
                continue;
            }
        }
        match (index, op.layout_of(ty)?.size) {
            (DYNAMIC, stride) => strides.push(stride),
            (_, stride) => constant = constant.saturating_add(index.saturating_mul(stride as i64)),
        }
    }
    Ok((constant, strides))
}

/// An index that would take the pointer out of [`REACH`] of its allocation gives poison, so that it
/// never reaches another. With `nuw`, so does a negative index.
fn element_pointer(op: &OpView) -> Result<Semantics> {
    let dynamic = op.ints(INDICES).into_iter().filter(|&index| index == DYNAMIC).count();
    let given = op.operands().len() - 1;
    ensure!(op, dynamic == given, "has {given} index operand(s), but its list needs {dynamic}");
    let ty = op.result_type(0);
    let mut vectors = op.operand_types().filter(|ty| ty.is_vector()).map(Type::dims).peekable();
    let fits = vectors.peek().is_some() == ty.is_vector() && vectors.all(|dims| dims == ty.dims());
    ensure!(op, fits, "needs '{ty}' to have as many lanes as each operand that is a vector");
    let (is_unsigned, (constant, strides)) = (op.int(FLAGS) & NUW != 0, offsets(op)?);
    // An offset from null is how a size is computed, and has no provenance to lose.
    let is_size = op.producer(0).is_some_and(|base| base.name() == "llvm.mlir.zero");
    op.map(|program, inputs| {
        let mut address = inputs[0];
        if constant != 0 {
            address = with_int(program, Scalar::Add, address, constant);
        }
        if !is_size && (constant.unsigned_abs() >= REACH || is_unsigned && constant < 0) {
            let always = program.int(Elem::BOOL, 1);
            address = program.poison_if(address, always);
        }
        for (&index, stride) in inputs[1..].iter().zip(strides) {
            let [index] = read(program, Elem::signed, &[index]);
            let index = resize(program, index, Elem::I64);
            let offset = with_int(program, Scalar::Mul, index, stride as i64);
            address = program.apply(Scalar::Add, &[address, offset]);
            if !is_size && stride > 0 {
                let limit = REACH.div_ceil(stride) as i64;
                let is_lost =
                    is_outside(program, index, if is_unsigned { 0 } else { -limit }, limit);
                address = program.poison_if(address, is_lost);
            }
        }
        Ok([address])
    })
}

/// Whether `index` is not in `low..high`.
fn is_outside(program: &mut Program, index: Reg, low: i64, high: i64) -> Reg {
    let index = if low == 0 { index } else { with_int(program, Scalar::Sub, index, low) };
    let [index] = read(program, Elem::unsigned, &[index]);
    with_int(program, Scalar::Compare(Compare::GE), index, high - low)
}
