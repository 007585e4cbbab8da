//! Compares results with what was expected, bit for bit, except that any NaN matches any NaN.

use ulpwise_diag::{Diagnostic, Kind, counted};
use ulpwise_ir::{Dim, Type};
use ulpwise_kernel::eager::dense;
use ulpwise_kernel::{Context, Fault};
use ulpwise_num::{Random, Tolerance};
use ulpwise_tensor::{Tensor, unravel};

use super::input::read;
use super::wanted::Wanted;
use super::{Input, blame, quote, raw};

const PYTORCH_ROUNDS: &str = "PyTorch prints only 4 decimals unless `torch.set_printoptions` asks \
    for more, so the expected value may have lost digits";

/// Returns an error for each result that meets none of the `bounds` around its expected value. If
/// `expected` is empty, nothing is checked.
pub fn check_expected(
    expected: &[Input],
    types: &[Type],
    results: &[Tensor],
    bounds: &[Tolerance],
    seed: u64,
    context: &mut Context,
) -> Vec<Diagnostic> {
    if !expected.is_empty() && expected.len() != results.len() {
        let wanted = counted(results.len(), "result");
        let found = counted(expected.len(), "expected output");
        return vec![Diagnostic::usage(format!(
            "the entry has {wanted}, but got {found}: give one for each, or `(ignored)` to skip it"
        ))];
    }
    let check = |(index, ((input, ty), result)): (usize, ((&Input, &Type), &Tensor))| {
        if input.spec == "(ignored)" {
            return None;
        }
        let mut read = |wanted: &Wanted| read(input, wanted, Random::new(seed, index), context);
        // Try the actual result's size for each `?` first. If the expected value does not fit that,
        // read it against the declared type, so that the two shapes can be reported.
        let expected = Wanted::of(ty).and_then(|declared| {
            let declared = Wanted { elem: result.elem(), ..declared };
            let dims = Some(Dim::from_shape(result.shape()));
            read(&Wanted { dims, ..declared }).or_else(|_| read(&declared))
        });
        match expected.and_then(|expected| difference(result, &expected, bounds, context)) {
            Ok(found) => found.map(|found| {
                let error = Diagnostic::new(Kind::Invalid, None, format!("result {index} {found}"));
                if input.spec.contains("tensor(") && !result.elem().is_any_int() {
                    return error.with_note(None, PYTORCH_ROUNDS);
                }
                error
            }),
            Err(fault) => {
                Some(blame(&format!("expected output {index} ({})", quote(&input.spec)), fault))
            }
        }
    };
    expected.iter().zip(types).zip(results).enumerate().filter_map(check).collect()
}

/// Describes how `found` differs from `expected`, which must have the same element type. The text
/// completes a sentence that starts "result 0", as in "is 1.0, but 2.0 was expected".
pub fn difference(
    found: &Tensor,
    expected: &Tensor,
    bounds: &[Tolerance],
    context: &mut Context,
) -> Result<Option<String>, Fault> {
    let (elem, count) = (found.elem(), found.count());
    if found.shape() != expected.shape() {
        let [found, expected] = [found, expected].map(|side| Wanted::exactly(elem, side.shape()));
        return Ok(Some(format!("is `{found}`, but `{expected}` was expected")));
    }
    let splats = found.layout().is_splat() && expected.layout().is_splat();
    let [found, expected] = match splats {
        true => [found.clone(), expected.clone()],
        false => [dense(context, found)?, dense(context, expected)?],
    };
    if !splats && raw::bytes(&found) == raw::bytes(&expected) {
        return Ok(None);
    }
    let pairs = found.bits().zip(expected.bits()).take(if splats { 1 } else { usize::MAX });
    let mut differing =
        (0..).zip(pairs).filter(|&(_, (a, b))| Tolerance::first_miss(bounds, elem, a, b).is_some());
    let Some((position, (a, b))) = differing.next() else { return Ok(None) };
    let distance = elem.float().and_then(|format| format.ulp_distance(a as u64, b as u64));
    let distance =
        distance.map_or_else(String::new, |ulps| format!(" ({} away)", counted(ulps, "ULP")));
    let values = format!("{}, but {} was expected{distance}", elem.show(a), elem.show(b));
    if found.rank() == 0 {
        return Ok(Some(format!("is {values}")));
    }
    let total = if splats { count } else { 1 + differing.count() as u64 };
    let index = unravel(position, found.shape());
    let count = counted(count, "element");
    Ok(Some(format!("differs in {total} of {count}, first at {index:?}: it is {values}")))
}
