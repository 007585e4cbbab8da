//! The LAPACK routines that JAX calls on a CPU, as in `custom_call @lapack_sgetrf_ffi`.
//!
//! They give what LAPACK documents, in the operand's own precision. The algorithms differ, so the
//! last bits do, and so may the sign of an eigenvector or a singular vector.

use ulpwise_array::{Array, Canvas, Result as Drawn, require};
use ulpwise_diag::Result;
use ulpwise_ir::Attr;
use ulpwise_kernel::{Fault, Triangle};
use ulpwise_num::{Elem, Float};
use ulpwise_op::{OpView, Semantics};
use ulpwise_tensor::element_count;

/// An entry of the call's `backend_config`.
pub fn setting(op: &OpView, name: &str) -> Option<i64> {
    ["backend_config", "mhlo.backend_config"].into_iter().find_map(|key| match op.attr(key)? {
        Attr::Dict(settings) => settings.get(name)?.as_int(),
        _ => None,
    })
}

#[derive(Clone, Copy)]
struct Options {
    triangle: Triangle,
    /// The matrices of singular vectors are square.
    is_full: bool,
}

/// Gives each result with the batch as its first axis, and how many of its last axes it keeps.
type Routine = fn(&[Array], Options) -> Drawn<Vec<(Array, usize)>>;

/// The routine, its numbers of operands and results, and the letters that it needs.
fn routine(name: &str, is_real: bool) -> Option<(Routine, [usize; 2], &'static [&'static str])> {
    Some(match name {
        "getrf" => (lu, [1, 3], &[]),
        "potrf" => (cholesky, [1, 2], &["uplo"]),
        "trsm" => (solve, [2, 1], &["uplo", "side", "diag", "trans_x"]),
        "geqrf" if is_real => (qr, [1, 2], &[]),
        "orgqr" if is_real => (reflector_product, [2, 1], &[]),
        "syevd" if is_real => (eigen, [1, 3], &["uplo"]),
        "gesdd" | "gesvd" if is_real => (singular_values, [1, 5], &["mode"]),
        _ => return None,
    })
}

/// `None` if `target` is none of them.
pub fn call(op: &OpView, target: &str) -> Option<Result<Semantics>> {
    let (prefix, name) =
        target.strip_prefix("lapack_")?.strip_suffix("_ffi")?.split_at_checked(1)?;
    let elem = match prefix {
        "s" => Elem::F32,
        "d" => Elem::F64,
        "c" => Elem::Complex(Float::F32),
        "z" => Elem::Complex(Float::F64),
        _ => return None,
    };
    let (routine, counts, letters) = routine(name, !elem.is_complex())?;
    let letter = |name| setting(op, name).map_or(0, |code| code as u8);
    let outputs: Option<Vec<Elem>> = op.result_types().map(|ty| ty.elem()).collect();
    let fits = counts == [op.operands().len(), op.op.results.len()]
        && op.operand_types().all(|ty| ty.is_tensor() && ty.elem() == Some(elem))
        && letters.iter().all(|name| letter(name) != 0)
        && letter("mode") != b'O';
    let Some(outputs) = outputs.filter(|_| fits) else {
        return Some(Err(op.unsupported(format!("calls @{target} in a form that is not known"))));
    };
    let triangle = Triangle {
        lower: letter("uplo") == b'L',
        unit_diagonal: letter("diag") == b'U',
        transposed: letter("trans_x") != b'N',
        conjugated: letter("trans_x") == b'C',
        on_left: letter("side") == b'L',
    };
    let is_square =
        |ty: &ulpwise_ir::Type| matches!(ty.dims(), Some([.., rows, columns]) if rows == columns);
    let is_full = match letter("mode") {
        // The vectors are not asked for, but they still have their sizes.
        b'N' => op.result_types().skip(2).take(2).all(is_square),
        mode => mode == b'A',
    };
    let options = Options { triangle, is_full };
    Some(Ok(Semantics::graph_all(move |graph, inputs| {
        Canvas::draw(graph, inputs, &mut |canvas| {
            let given = Vec::from_iter((0..inputs.len()).map(|number| canvas.input(number, None)));
            let results = batched(&given, |matrices| routine(matrices, options))?;
            Ok(results.iter().zip(&outputs).map(|(result, &elem)| result.cast(elem)).collect())
        })
    })))
}

/// Runs `work` with the leading axes of the operands joined into one. A vector becomes one row.
fn batched(
    operands: &[Array],
    work: impl FnOnce(&[Array]) -> Drawn<Vec<(Array, usize)>>,
) -> Drawn<Vec<Array>> {
    operands[0].require_rank_at_least(2)?;
    let batch = &operands[0].shape()[..operands[0].rank() - 2];
    let matrices = operands.iter().map(|operand| match operand.shape().strip_prefix(batch) {
        _ if operand.count() == 0 => Err(Fault::Unsupported("is given an empty matrix".into())),
        Some(&[length]) => operand.reshape(&[element_count(batch), 1, length]),
        Some(&[rows, columns]) => operand.reshape(&[element_count(batch), rows, columns]),
        _ => Err(Fault::Invalid(format!("needs the batch {batch:?} in {operand}"))),
    });
    let results = work(&matrices.collect::<Drawn<Vec<_>>>()?)?.into_iter();
    results.map(|(it, kept)| it.reshape(&[batch, &it.shape()[3 - kept..]].concat())).collect()
}

fn require_square(a: &Array) -> Drawn<()> {
    require!(a.size(1) == a.size(2), "needs square matrices, but got {a}");
    Ok(())
}

/// The `info` of a routine that has succeeded.
fn success(a: &Array) -> Drawn<(Array, usize)> {
    Ok((a.canvas().zeros(Elem::I64, &[a.size(0), 1, 1])?, 0))
}

/// Whether each element is in the triangle that the call names.
fn is_stored(a: &Array, options: Options) -> Drawn<Array> {
    let offsets = a.diagonal_offsets()?;
    Ok(if options.triangle.lower { offsets.less(1) } else { offsets.greater(-1) })
}

fn lu(inputs: &[Array], _: Options) -> Drawn<Vec<(Array, usize)>> {
    let [factors, pivots] = inputs[0].lu()?;
    let info = factors.first_failed_pivot(false)?;
    Ok(vec![(factors, 2), (pivots + 1, 1), (info, 0)])
}

fn cholesky(inputs: &[Array], options: Options) -> Drawn<Vec<(Array, usize)>> {
    let a = &inputs[0];
    require_square(a)?;
    let factor = a.kernel(|graph, a| graph.cholesky(a, options.triangle.lower));
    Ok(vec![(factor.or_else(&is_stored(a, options)?, a), 2), (factor.first_failed_pivot(true)?, 0)])
}

fn solve(inputs: &[Array], Options { triangle, .. }: Options) -> Drawn<Vec<(Array, usize)>> {
    let (a, b) = (&inputs[0], &inputs[1]);
    require_square(a)?;
    require!(b.size(if triangle.on_left { 1 } else { 2 }) == a.size(1), "cannot solve {a} for {b}");
    let b = b.var();
    Ok(vec![(a.kernel(|graph, a| graph.solve(a, triangle, &b)), 2)])
}

fn qr(inputs: &[Array], _: Options) -> Drawn<Vec<(Array, usize)>> {
    inputs[0].qr().map(|[factors, taus]| vec![(factors, 2), (taus, 1)])
}

fn reflector_product(inputs: &[Array], _: Options) -> Drawn<Vec<(Array, usize)>> {
    let (a, taus) = (&inputs[0], &inputs[1]);
    let fits = taus.size(1) == 1 && taus.size(2) <= a.size(2) && a.size(2) <= a.size(1);
    require!(fits, "cannot take the reflectors {taus} from {a}");
    Ok(vec![(a.reflector_product(taus, a.size(2))?, 2)])
}

fn eigen(inputs: &[Array], options: Options) -> Drawn<Vec<(Array, usize)>> {
    let a = &inputs[0];
    require_square(a)?;
    let [vectors, values] =
        a.or_else(&is_stored(a, options)?, a.transposed()?).symmetric_eigen()?;
    Ok(vec![(vectors, 2), (values, 1), success(a)?])
}

fn singular_values(inputs: &[Array], options: Options) -> Drawn<Vec<(Array, usize)>> {
    let a = &inputs[0];
    let [u, values, v] = a.singular_values(options.is_full)?;
    Ok(vec![(a.clone(), 2), (values, 1), (u, 2), (v.transposed()?, 2), success(a)?])
}
