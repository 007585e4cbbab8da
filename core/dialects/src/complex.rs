//! `complex`: arithmetic on complex scalars.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Type, TypeKind};
use ulpwise_num::{Compare, Elem, Float, Function, Scalar};
use ulpwise_op::scalar_ops::{FASTMATH, binary, read, unary};
use ulpwise_op::steps::{conjugate, parts, resize};
use ulpwise_op::{
    Action, Constraint, Dialect, Family, OpDef, OpView, Semantics, ensure, family, op,
};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::Tensor;

pub const DIALECT: Dialect = Dialect::new(&["complex"], &[ops]);

const COMPLEX: Constraint = Constraint::new("a complex number of floats", |ty| {
    part(ty).is_some_and(|part| part.is_float())
});
const FLOAT: Constraint = Constraint::new("a float", Type::is_float);

fn part(ty: &Type) -> Option<Type> {
    match ty.kind() {
        TypeKind::Complex(part) => Some(part.clone()),
        _ => None,
    }
}

fn ops() -> Family {
    let single = |name, scalar| unary(name, COMPLEX).fastmath().applies(scalar);
    let function = |name, function| single(name, Scalar::Function(function));
    let pair = |name, scalar| binary(name, COMPLEX).fastmath().applies(scalar);
    family![
        /// Adds complex numbers.
        pair("complex.add", Scalar::Add),
        /// Subtracts the second operand from the first.
        pair("complex.sub", Scalar::Sub),
        /// Multiplies complex numbers.
        pair("complex.mul", Scalar::Mul),
        /// Divides the first operand by the second.
        pair("complex.div", Scalar::Div),
        /// The first operand to the power of the second.
        pair("complex.pow", Scalar::Pow),
        /// The angle of the point whose y and x are the operands.
        pair("complex.atan2", Scalar::Atan2),
        /// Flips the sign.
        single("complex.neg", Scalar::Neg),
        /// The sign of each element, as a number.
        single("complex.sign", Scalar::Sign),
        /// The square root.
        single("complex.sqrt", Scalar::Sqrt),
        /// The cosine of an angle in radians.
        function("complex.cos", Function::Cos),
        /// e to the power of each element.
        function("complex.exp", Function::Exp),
        /// exp(x) - 1, accurate near zero.
        function("complex.expm1", Function::Expm1),
        /// The natural logarithm.
        function("complex.log", Function::Log),
        /// log(1 + x), accurate near zero.
        function("complex.log1p", Function::Log1p),
        /// One over the square root.
        function("complex.rsqrt", Function::Rsqrt),
        /// The sine of an angle in radians.
        function("complex.sin", Function::Sin),
        /// The tangent of an angle in radians.
        function("complex.tan", Function::Tan),
        /// The hyperbolic tangent.
        function("complex.tanh", Function::Tanh),
        /// The complex conjugate.
        unary("complex.conj", COMPLEX)
            .fastmath()
            .rule(|op| op.map(|program, z| Ok([conjugate(program, z[0])]))),
        /// The magnitude of each element.
        to_real("complex.abs").applies(Scalar::Abs),
        /// The real part.
        to_real("complex.re").applies(Scalar::Real),
        /// The imaginary part.
        to_real("complex.im").applies(Scalar::Imag),
        /// The argument of a complex number.
        to_real("complex.angle").rule(angle),
        /// Whether two values are equal.
        equality("complex.eq", Compare::EQ),
        /// Whether two values differ.
        equality("complex.neq", Compare::NE),
        /// A complex number from its real and imaginary parts.
        op("complex.create")
            .operand("real", FLOAT)
            .operand("imaginary", FLOAT)
            .result("result", COMPLEX)
            .derived_type("real", "result", part)
            .derived_type("imaginary", "result", part)
            .format("$real `,` $imaginary attr-dict `:` type($result)")
            .applies(Scalar::MakeComplex),
        /// A complex number to an integer power.
        op("complex.powi")
            .operand("lhs", COMPLEX)
            .operand("rhs", Constraint::new("a signless integer", Type::is_signless))
            .result("result", COMPLEX)
            .same_type(&["lhs", "result"])
            .hint("fastmath", AttrKind::Enum(&FASTMATH))
            .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)")
            .rule(integer_power),
        /// Reads the same bits as another type.
        op("complex.bitcast").bitcasting()
            .operand("operand", Constraint::ANY)
            .result("result", Constraint::ANY)
            .format("$operand attr-dict `:` type($operand) `to` type($result)")
            .rule(bitcast),
        /// A value that is written in the text.
        op("complex.constant")
            .attr("value", AttrKind::Array)
            .result("result", Constraint::new("a complex number", Type::is_complex))
            .format("$value attr-dict `:` type($result)")
            .with_syntax(|syntax| syntax.result_name = Some(|_, _, _| Some("cst".into())))
            .rule(constant),
    ]
}

fn to_real(name: &'static str) -> OpDef {
    op(name)
        .operand("operand", COMPLEX)
        .result("result", FLOAT)
        .derived_type("result", "operand", part)
        .fastmath()
        .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)")
}

/// The exponent goes through f64, since f32 would round an odd one above 2^24 to an even one.
fn integer_power(op: &OpView) -> Result<Semantics> {
    op.map(|program, inputs| {
        let args = read::<2>(program, Elem::signed, inputs)
            .map(|arg| resize(program, arg, Elem::Complex(Float::F64)));
        let power = program.apply(Scalar::Pow, &args);
        Ok([resize(program, power, program.elem(inputs[0]))])
    })
}

fn angle(op: &OpView) -> Result<Semantics> {
    op.map(|program, z| {
        let [real, imaginary] = parts(program, z[0]);
        Ok([program.apply(Scalar::Atan2, &[imaginary, real])])
    })
}

fn equality(name: &'static str, compare: Compare) -> OpDef {
    op(name)
        .operand("lhs", COMPLEX)
        .operand("rhs", COMPLEX)
        .result("result", Constraint::BOOL)
        .same_type(&["lhs", "rhs"])
        .format("$lhs `,` $rhs attr-dict `:` type($lhs)")
        .applies(Scalar::Compare(compare))
}

fn bitcast(op: &OpView) -> Result<Semantics> {
    let width =
        |ty: &Type| part(ty).map_or(ty.bit_width(), |part| part.bit_width().map(|bits| 2 * bits));
    let (from, to) = (op.operand_type(0), op.result_type(0));
    ensure!(
        op,
        width(from).is_some() && width(from) == width(to),
        "needs numbers of one width, but goes from '{from}' to '{to}'"
    );
    op.elementwise(Scalar::Bitcast)
}

fn constant(op: &OpView) -> Result<Semantics> {
    let (ty, parts) =
        (op.result_type(0), op.attr("value").and_then(Attr::as_array).unwrap_or_default());
    let fits = parts.len() == 2 && parts.iter().all(|value| value.ty() == part(ty).as_ref());
    ensure!(op, fits, "needs a real and an imaginary part of the element type of '{ty}'");
    let elem = op.result_elem(0)?;
    let bits = parts
        .iter()
        .rev()
        .filter_map(Attr::to_tensor)
        .fold(0, |bits, part| bits << (elem.bits() / 2) | part.get(&[]));
    Ok(Action::Constant(Tensor::splat(elem, &[], bits)).into())
}
