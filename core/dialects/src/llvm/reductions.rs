//! The reductions of a vector, which run in the order of its lanes, and the matrix intrinsics.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Type};
use ulpwise_kernel::{Combine, Reduce};
use ulpwise_num::Scalar;
use ulpwise_op::{Combiner, Constraint, Family, OpDef, OpView, Semantics, ensure, family, op};
use ulpwise_syntax::AttrKind;
use ulpwise_tensor::Tensor;

use super::{CALL_FORMAT, Shared, VECTOR, length};

pub fn ops() -> Family {
    let reduction = |def: OpDef, kind: &'static str| {
        def.operand("input", VECTOR)
            .result("res", Constraint::ANY)
            .element_of("res", "input")
            .rule(move |op| reduce(op, kind))
    };
    let integer = |name, kind| reduction(op(name), kind);
    let extreme = |name, kind| integer(name, kind).fastmath_flags().format(CALL_FORMAT);
    let started = |name, kind| {
        let def = op(name).operand("start", Constraint::ANY).same_type(&["start", "res"]);
        reduction(def, kind).fastmath_flags()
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
