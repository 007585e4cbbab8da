//! How many iterations a counted loop has.

use ulpwise_kernel::Fault;
use ulpwise_num::Elem;

/// Describes the use of an undefined bound. The fault's message goes on with "an undefined value".
pub const UNDEFINED_BOUND: &str = "has a bound or a step that is";

/// `bounds` has the bits of the lower bound, the upper bound and the step, which are of type `elem`.
pub fn trip_count(bounds: [u64; 3], elem: Elem) -> Result<u64, Fault> {
    let [lower, upper, step] = bounds.map(|bits| elem.to_i128(bits));
    if step <= 0 {
        return Err(Fault::Invalid(format!("has a step of {step}, but it must be positive")));
    }
    let trips = ((upper - lower).max(0) as u64).div_ceil(step as u64);
    // A lowered loop adds the step once more before it compares, so that sum must not wrap.
    let end = lower + i128::from(trips) * step;
    if end > upper && end > elem.int_range().1 {
        return Err(Fault::Invalid(format!(
            "overflows its counter: the last step reaches {end}, which does not fit in {elem}"
        )));
    }
    Ok(trips)
}
