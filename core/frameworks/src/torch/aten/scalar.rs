//! Python's numbers, strings and lists, and the sizes of tensors.

use ulpwise_array::{Array, Fault, Result, concat, invalid, require};
use ulpwise_num::{Elem, Rounding, Scalar};

use super::binary::{floor_divide, predicate};
use super::call::DTYPES;
use super::{Call, Table, gives, gives_all, gives_item, operators};
use crate::Item;

pub const OPERATORS: Table = operators![
    /// The sum of two numbers.
    gives("add add.int add.float add.float_int(a b)", |call| numbers(call).map(|[a, b]| a + b)),
    /// The difference of two numbers.
    gives("sub sub.int sub.float(a b)", |call| numbers(call).map(|[a, b]| a - b)),
    /// The product of two numbers.
    gives("mul mul.int mul.float mul.int_float mul.float_int(a b)", |call| numbers(call).map(|[a, b]| a * b)),
    /// The quotient of two numbers, as a float.
    gives("div div.int div.float(a b)", |call| Ok(float(call, "a")? / float(call, "b")?)),
    /// The quotient of two integers, rounded down.
    gives("floordiv.int(a b)", |call| numbers(call).map(|[a, b]| floor_divide(&a, &b))),
    /// The remainder of two integers, with the sign of the divisor.
    gives("remainder.int(a b)", |call| numbers(call).map(|[a, b]| a.modulo(b))),
    /// A power of a number, as a float.
    gives("pow.int_float(a b)", |call| Ok(float(call, "a")?.pow(float(call, "b")?))),
    /// The greater of two integers.
    gives("prim.max.int(a b)", |call| numbers(call).map(|[a, b]| a.maximum(b))),
    /// The lesser of two integers.
    gives("prim.min.int(a b)", |call| numbers(call).map(|[a, b]| a.minimum(b))),
    /// Compares two numbers.
    gives(
        "eq.int ne.int lt.int le.int gt.int ge.int eq.float lt.float gt.float ge.float eq.bool ne.bool \
         ne.float_int lt.float_int gt.float_int ge.float_int(a b)",
        |call| numbers(call).map(|[a, b]| a.compare(predicate(call), b)),
    ),
    /// The negation of a number.
    gives("neg.int neg.float(a)", |call| Ok(-call.array("a")?)),
    /// The magnitude of a number.
    gives("prim.abs.Scalar(a)", |call| Ok(call.array("a")?.abs())),
    /// The square root of an integer.
    gives("sqrt.int(a)", |call| Ok(float(call, "a")?.sqrt())),
    /// The natural logarithm of an integer.
    gives("log.int(a)", |call| Ok(float(call, "a")?.log())),
    /// The least integer that is not below a number.
    gives("ceil.float ceil.Scalar(a)", |call| Ok(call.array("a")?.round(Rounding::Up).cast(Elem::I64))),
    /// Python's `not`.
    gives("__not__(a)", |call| Ok(!call.array("a")?)),
    /// A number, or a tensor's one element, as an integer.
    gives("Int.Tensor Int.Scalar Int.float Int.bool IntImplicit(a)", |call| only(call, Elem::I64)),
    /// A number, or a tensor's one element, as a float.
    gives("Float.Tensor Float.Scalar FloatImplicit(a)", |call| only(call, Elem::F64)),
    /// Whether a number, or a tensor's one element, is not zero.
    gives("Bool.Tensor Bool.int Bool.float(a)", |call| only(call, Elem::BOOL)),
    /// A tensor's one element, as a number.
    gives("item _local_scalar_dense ScalarImplicit(a)", |call| {
        let own = match call.array("a")?.elem() {
            Elem::BOOL => Elem::BOOL,
            elem if elem.is_int() => Elem::I64,
            _ => Elem::F64,
        };
        only(call, call.declared(0).unwrap_or(own))
    }),
    /// The sizes of a tensor.
    gives("size _shape_as_tensor(self)", |call| Ok(call.canvas.ints(&call.array("self")?.signed_sizes()))),
    /// The size of a tensor along an axis, which is by default the first.
    gives("size.int sym_size.int(self dim) len.Tensor(self)", |call| {
        let x = call.array("self")?;
        Ok(int(call, x.size(x.axis(call.int_or("dim", 0)?)?)))
    }),
    /// The rank of a tensor.
    gives("dim(self)", |call| Ok(int(call, call.array("self")?.rank() as u64))),
    /// The number of elements of a tensor.
    gives("numel sym_numel(self)", |call| Ok(int(call, call.array("self")?.count()))),
    /// The number of a tensor's element type.
    gives("prim.dtype(self)", |call| {
        let elem = call.array("self")?.elem();
        let row = DTYPES.iter().find(|row| row.1 == elem);
        Ok(int(call, row.ok_or_else(|| Fault::Unsupported(format!("has no number for {elem}")))?.0 as u64))
    }),
    /// The layout of a tensor, which is always the strided one.
    gives("prim.layout(self)", |call| Ok(int(call, 0))),
    /// The device of a tensor, which is always the CPU.
    gives_item("prim.device(self)", |_| Ok(Item::Text("cpu".into()))),
    /// Whether a tensor holds floats.
    gives("is_floating_point(self)", |call| Ok(truth(call, call.array("self")?.elem().float().is_some()))),
    /// The same value, with a more precise type.
    gives_item("prim.unchecked_cast list.t(self)", |call| Ok(call.item("self").clone())),
    /// Compares a value with `None`.
    gives("__is__ __isnot__(a b)", |call| match (call.has("a"), call.has("b")) {
        (true, true) => Err(Fault::Unsupported("is evaluated only for a comparison with None".into())),
        (a, b) => Ok(truth(call, (a == b) == (call.name() == "__is__"))),
    }),
    /// Compares two strings.
    gives("eq.str ne.str eq.device(a b)", |call| {
        Ok(truth(call, (call.item("a").text()? == call.item("b").text()?) == (call.stem() == "eq")))
    }),
    /// Compares two lists of integers.
    gives("eq.int_list ne.int_list(a b)", |call| {
        Ok(truth(call, (call.ints("a")? == call.ints("b")?) == (call.stem() == "eq")))
    }),
    /// Whether a list holds an integer.
    gives("__contains__.int_list(list item)", |call| Ok(truth(call, call.ints("list")?.contains(&call.int("item")?)))),
    /// The length of a list.
    gives("len.t(list)", |call| Ok(int(call, length(call)?))),
    /// One member of a list or a tuple. A negative index counts from the end.
    gives_item("__getitem__.t prim.TupleIndex(list index)", |call| {
        let (index, length) = (call.int("index")?, length(call)? as i64);
        require!((-length..length).contains(&index), "has no index {index} among {length} members");
        match call.item("list") {
            Item::List(members) | Item::Tuple(members) => Ok(members[index.rem_euclid(length) as usize].clone()),
            numbers => Ok(numbers.array()?.pick(0, index.rem_euclid(length) as u64)?.into()),
        }
    }),
    /// A range of the members of a list of numbers.
    gives("slice.t(list start end step)", |call| {
        let (Item::Array(list), step @ 1..) = (call.item("list"), call.int("step")?) else {
            return Err(Fault::Unsupported("is evaluated only forward, on a list of numbers".into()));
        };
        list.slice(list.axis(0)?, call.int_or("start", 0)?, call.int_or("end", i64::MAX)?, step)
    }),
    /// One list after another.
    gives_item("add.t(a b)", |call| match (call.item("a"), call.item("b")) {
        (Item::List(a), Item::List(b)) => Ok(Item::List([&a[..], b].concat())),
        _ => Ok(concat(&[call.array("a")?, call.array("b")?], 0)?.into()),
    }),
    /// The length of Python's `range(a, b, step)`.
    gives("__range_length(a b step)", |call| {
        let [start, end] = numbers(call)?;
        Ok((end - start).binary(Scalar::CeilDiv, call.array("step")?.divisor()).maximum(0))
    }),
    /// `start + index * step`.
    gives("__derive_index(index start step)", |call| Ok(call.array("index")? * call.array("step")? + call.array("start")?)),
    /// Fails with a message unless a condition holds.
    gives_all("_assert_scalar _assert_async.msg(condition message)", |call| {
        require!(call.float("condition")? != 0.0, "fails: {}", call.item("message").text()?);
        Ok(Vec::new())
    }),
    /// Fails unless a size lies in a range.
    gives_all("sym_constrain_range sym_constrain_range_for_size(size min max)", |call| {
        let lowest = if call.name() == "sym_constrain_range" { i64::MIN } else { 0 };
        let (size, range) = (call.int("size")?, call.int_or("min", lowest)?..=call.int_or("max", i64::MAX)?);
        require!(range.contains(&size), "finds {size} outside {range:?}");
        Ok(Vec::new())
    }),
    /// Fails with a message.
    gives_all("prim.RaiseException(message | _)", |call| Err(invalid!("raises: {}", call.item("message").text()?))),
];

/// Two numbers, as floats if either is one, and otherwise as integers.
fn numbers(call: &Call) -> Result<[Array; 2]> {
    let (a, b) = (call.array("a")?, call.array("b")?);
    let elem = if a.elem().is_int() && b.elem().is_int() { Elem::I64 } else { Elem::F64 };
    Ok([a.cast(elem), b.cast(elem)])
}

fn float(call: &Call, name: &str) -> Result<Array> {
    Ok(call.array(name)?.cast(Elem::F64))
}

fn only(call: &Call, elem: Elem) -> Result<Array> {
    let x = call.array("a")?;
    require!(x.count() == 1, "needs one element, but got {x}");
    Ok(x.reshape(&[])?.cast(elem))
}

fn int(call: &Call, value: u64) -> Array {
    call.canvas.int(Elem::I64, value as i64)
}

fn truth(call: &Call, holds: bool) -> Array {
    call.canvas.int(Elem::BOOL, holds.into())
}

fn length(call: &Call) -> Result<u64> {
    match call.item("list") {
        Item::List(members) | Item::Tuple(members) => Ok(members.len() as u64),
        numbers => Ok(numbers.array()?.sizes::<1>()?[0]),
    }
}
