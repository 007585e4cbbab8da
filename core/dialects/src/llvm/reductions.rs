//! The reductions of a vector, which run in the order of its lanes, and the matrix intrinsics.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Type};
use ulpwise_kernel::{Combine, Program, Reduce, Step};
use ulpwise_num::{Compare, Elem, Scalar};
use ulpwise_op::{Combiner, Constraint, Family, OpDef, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::{AttrKind, Era};
use ulpwise_tensor::Tensor;

use super::{BOOLS, FLOAT_CALL_FORMAT, INT, Shared, VECTOR, length};

pub fn ops() -> Family {
    let reduction = |def: OpDef, kind: &'static str| {
        def.operand("input", VECTOR)
            .result("res", Constraint::ANY)
            .element_of("res", "input")
            .rule(move |op| reduce(op, kind))
    };
    let integer = |name, kind| reduction(op(name), kind);
    let extreme = |name, kind| integer(name, kind).fastmath_flags().format(FLOAT_CALL_FORMAT);
    let started = |name, kind| {
        let def = op(name).operand("start", Constraint::ANY).same_type(&["start", "res"]);
        let def = reduction(def, kind).fastmath_flags().format(FLOAT_CALL_FORMAT);
        def.with_syntax(|syntax| syntax.custom_since = Era::Llvm24)
    };
    let predicated = |name, kind: &'static str| {
        op(name)
            .operand("start", Constraint::ANY)
            .operand("input", VECTOR)
            .operand("mask", BOOLS)
            .operand("length", INT)
            .result("res", Constraint::ANY)
            .same_type(&["start", "res"])
            .element_of("res", "input")
            .rule(move |op| reduce_selected(op, kind))
    };
    let matrix = |def: OpDef, sizes: &[&'static str]| {
        sizes.iter().fold(def.result("res", VECTOR), |def, size| def.attr(size, AttrKind::Int(32)))
    };
    family![
        /// The sum of the lanes, wrapping around.
        integer("llvm.intr.vector.reduce.add", "addi"),
        /// The product of the lanes, wrapping around.
        integer("llvm.intr.vector.reduce.mul", "muli"),
        /// The bitwise and of the lanes.
        integer("llvm.intr.vector.reduce.and", "andi"),
        /// The bitwise or of the lanes.
        integer("llvm.intr.vector.reduce.or", "ori"),
        /// The bitwise exclusive or of the lanes.
        integer("llvm.intr.vector.reduce.xor", "xori"),
        /// The greatest lane, read as signed.
        integer("llvm.intr.vector.reduce.smax", "maxs"),
        /// The least lane, read as signed.
        integer("llvm.intr.vector.reduce.smin", "mins"),
        /// The greatest lane, read as unsigned.
        integer("llvm.intr.vector.reduce.umax", "maxu"),
        /// The least lane, read as unsigned.
        integer("llvm.intr.vector.reduce.umin", "minu"),
        /// The greatest lane. A NaN loses to a number.
        extreme("llvm.intr.vector.reduce.fmax", "maxnumf"),
        /// The least lane. A NaN loses to a number.
        extreme("llvm.intr.vector.reduce.fmin", "minnumf"),
        /// The greatest lane. A NaN wins.
        extreme("llvm.intr.vector.reduce.fmaximum", "maximumf"),
        /// The least lane. A NaN wins.
        extreme("llvm.intr.vector.reduce.fminimum", "minimumf"),
        /// Adds the lanes to a float, in order.
        started("llvm.intr.vector.reduce.fadd", "addf"),
        /// Multiplies a float by the lanes, in order.
        started("llvm.intr.vector.reduce.fmul", "mulf"),
        /// The sum of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.add", "addi"),
        /// The product of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.mul", "muli"),
        /// The bitwise and of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.and", "andi"),
        /// The bitwise or of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.or", "ori"),
        /// The bitwise exclusive or of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.xor", "xori"),
        /// The signed maximum of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.smax", "maxs"),
        /// The signed minimum of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.smin", "mins"),
        /// The unsigned maximum of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.umax", "maxu"),
        /// The unsigned minimum of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.umin", "minu"),
        /// The sum, in order, of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.fadd", "addf"),
        /// The product, in order, of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.fmul", "mulf"),
        /// The greatest number of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.fmax", "maxnumf"),
        /// The least number of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.fmin", "minnumf"),
        /// The maximum, or any NaN, of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.fmaximum", "maximumf"),
        /// The minimum, or any NaN, of a start value and the selected lanes.
        predicated("llvm.intr.vp.reduce.fminimum", "minimumf"),
        /// Transposes a matrix that a vector holds column by column.
        matrix(op("llvm.intr.matrix.transpose").operand("matrix", VECTOR), &["rows", "columns"])
            .same_type(&["matrix", "res"])
            .format("$matrix attr-dict `:` type($matrix) `into` type($res)")
            .rule(|op| {
                let shape = columns(op, 0, "rows", "columns")?;
                Ok(Semantics::graph(move |graph, inputs| {
                    let matrix = graph.reshape(&inputs[0], &shape)?;
                    let transposed = graph.transpose(&matrix, &[1, 0]);
                    graph.reshape(&transposed, inputs[0].shape())
                }))
            }),
        /// Multiplies two matrices that vectors hold column by column.
        matrix(
            op("llvm.intr.matrix.multiply").operand("lhs", VECTOR).operand("rhs", VECTOR),
            &["lhs_rows", "lhs_columns", "rhs_columns"],
        )
        .format("$lhs `,` $rhs attr-dict `:` functional-type(operands, results)")
        .rule(multiply),
    ]
}

fn reduce(op: &OpView, kind: &str) -> Result<Semantics> {
    let combiner = Combiner::named(op, kind, op.result_type(0))?;
    Ok(Semantics::graph(move |graph, inputs| {
        let start = match inputs {
            [start, _] => start.clone(),
            _ => graph.constant(Tensor::splat(combiner.elem, &[], combiner.identity())),
        };
        let lanes = graph.reinterpret(&inputs[inputs.len() - 1], combiner.elem);
        let reduce = Reduce { axes: vec![0], combine: Combine::Op(combiner.scalar) };
        Ok(graph.reduce(reduce, &lanes, &start))
    }))
}

/// A lane is selected if its mask is set and it comes before the given length.
fn reduce_selected(op: &OpView, kind: &str) -> Result<Semantics> {
    let (lanes, mask) = (op.operand_type(1), op.operand_type(2));
    ensure!(op, lanes.dims() == mask.dims(), "needs one length in '{lanes}' and '{mask}'");
    let combiner = Combiner::named(op, kind, op.result_type(0))?;
    let (elem, mut program) = (combiner.elem, Program::default());
    let [start, lane] = [0, 1].map(|number| program.input(number, elem));
    let (is_set, length) = (program.input(2, Elem::BOOL), program.input(3, Elem::I64));
    let position = program.push(Step::Index(0), &[], Elem::I64);
    let is_early = program.apply(Scalar::Compare(Compare::LT), &[position, length]);
    let is_selected = program.apply(Scalar::And, &[is_set, is_early]);
    let neutral = match combiner.scalar {
        Scalar::Max(_) | Scalar::Min(_) => start,
        Scalar::Add => program.constant(elem, elem.from_f64(-0.0)),
        _ => program.constant(elem, combiner.identity() as u64),
    };
    let term = program.apply(Scalar::Select, &[is_selected, lane, neutral]);
    let program = program.returning(&[term]);
    Ok(Semantics::graph(move |graph, inputs| {
        let (start, shape) = (graph.reinterpret(&inputs[0], elem), inputs[1].shape());
        let length = graph.convert(&inputs[3], Elem::I64);
        let [starts, lengths] = [&start, &length].map(|it| graph.broadcast(it, shape, &[]));
        let operands = [starts, graph.reinterpret(&inputs[1], elem), inputs[2].clone(), lengths];
        let terms = graph.map(program.clone(), &operands, shape);
        let reduce = Reduce { axes: vec![0], combine: Combine::Op(combiner.scalar) };
        Ok(graph.reduce(reduce, &terms, &start))
    }))
}

/// The numbers of columns and of rows of an operand, from the attributes with these names.
fn columns(op: &OpView, operand: usize, rows: &str, columns: &str) -> Result<[u64; 2]> {
    let (ty, rows, columns) = (op.operand_type(operand), op.int(rows), op.int(columns));
    let fits = rows > 0 && rows * columns == length(ty) as i64;
    ensure!(op, fits, "cannot read '{ty}' as a matrix of {rows} by {columns}");
    op.elem(ty).map(|_| [columns as u64, rows as u64])
}

fn multiply(op: &OpView) -> Result<Semantics> {
    let (lhs, rhs) = (op.operand_type(0), op.operand_type(1));
    ensure!(op, lhs.element() == rhs.element(), "needs one element type in '{lhs}' and '{rhs}'");
    let [inner, rows] = columns(op, 0, "lhs_rows", "lhs_columns")?;
    let [outer, _] = columns(op, 1, "lhs_columns", "rhs_columns")?;
    let (ty, elem) =
        (Type::vector(&[Dim::from(rows * outer)], lhs.element().clone()), op.elem(lhs)?);
    let semantics = Semantics::graph(move |graph, inputs| {
        let (lhs, rhs) = (
            graph.reshape(&inputs[0], &[inner, rows])?,
            graph.reshape(&inputs[1], &[outer, inner])?,
        );
        let space = [outer, inner, rows];
        let (lhs, rhs) =
            (graph.broadcast(&lhs, &space, &[1, 2]), graph.broadcast(&rhs, &space, &[0, 1]));
        let products = graph.apply(Scalar::Mul, &[&lhs, &rhs]);
        // A sum that starts from its first term is one that starts from -0.
        let start = graph.scalar(elem, elem.from_f64(-0.0));
        let sum = Reduce { axes: vec![1], combine: Combine::Op(Scalar::Add) };
        let sums = graph.reduce(sum, &products, &start);
        graph.reshape(&sums, &[rows * outer])
    });
    Ok(semantics.typed(ty))
}
