//! Scaled dot-product attention.

use ulpwise_array::{Array, Result, require};

use super::random::require_no_dropout;
use super::{Call, Table, gives_all, operators};

pub const OPERATORS: Table = operators![
    /// `softmax(query @ key.T * scale + mask) @ value`.
    gives_all(
        "scaled_dot_product_attention(query key value mask p is_causal | scale _) \
         _scaled_dot_product_flash_attention_for_cpu(query key value p is_causal mask scale)",
        attention,
    ),
];

/// The attended values, and for each query the logarithm of its softmax's denominator.
fn attention(call: &Call) -> Result<Vec<Array>> {
    require_no_dropout(call, true)?;
    let queries = call.wide("query")?;
    let (scale, mask) =
        (call.has("scale").then(|| call.float("scale")).transpose()?, call.optional("mask")?);
    let mut scores =
        queries.attention_scores(&shared(call, "key", &queries)?, scale, mask.as_ref())?;
    if call.flag("is_causal")? {
        scores = scores.or_else(&!scores.diagonal_offsets()?.greater(0), f64::NEG_INFINITY);
    }
    let (scores, last) = (scores.computed(), [scores.rank() - 1]);
    let mut results = vec![scores.safe_softmax(&last).matmul(&shared(call, "value", &queries)?)?];
    if call.result_count() > 1 {
        results.push(scores.log_sum_exp(&last).squeeze(&last)?);
    }
    Ok(results)
}

/// The keys or the values. If they have fewer heads than the queries, each serves a group of those.
fn shared(call: &Call, name: &str, queries: &Array) -> Result<Array> {
    let x = call.wide(name)?;
    x.require_rank_at_least(2)?;
    let (Ok(axis), Ok(theirs)) = (x.axis(-3), queries.axis(-3)) else { return Ok(x) };
    let (own, heads) = (x.size(axis), queries.size(theirs));
    if own < 2 || own >= heads {
        return Ok(x);
    }
    require!(heads.is_multiple_of(own), "cannot share {own} heads among {heads}");
    x.repeat_each(axis, heads / own)
}
