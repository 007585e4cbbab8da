//! Einstein summation, as in `einsum("bij,bjk->bik", a, b)`.

use std::collections::BTreeMap;

use ulpwise_tensor::{IndexMap, Shape};

use crate::{Array, Result, checked_shape, invalid, require};

/// Names an axis. Those of an ellipsis sort first, from left to right, and are numbered from its end.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Label {
    Ellipsis(i32),
    Letter(char),
}

/// The labels of one term, whose ellipsis, if it has one, stands for `hidden` axes.
fn labels(term: &str, hidden: usize) -> Result<Vec<Label>> {
    let (before, after, hidden) = match term.split_once("...") {
        Some((before, after)) => (before, after, hidden as i32),
        None => (term, "", 0),
    };
    let is_word = before.chars().chain(after.chars()).all(|c| c.is_ascii_alphabetic());
    require!(is_word, "has the term '{term}', which is not letters and one '...'");
    let (before, after) = (before.chars().map(Label::Letter), after.chars().map(Label::Letter));
    Ok(before.chain((-hidden..0).map(Label::Ellipsis)).chain(after).collect())
}

/// An array with a label on each axis.
struct Term(Array, Vec<Label>);

impl Term {
    /// The view that has one axis for each of `labels`. A repeated label becomes a diagonal.
    fn spread(&self, labels: &[Label], sizes: &BTreeMap<Label, u64>) -> Result<Array> {
        let Self(array, own) = self;
        let shape = checked_shape(&Shape::from_iter(labels.iter().map(|label| sizes[label])))?;
        let varying = (0..own.len()).filter(|&axis| array.size(axis) != 1);
        let step = |axis| Some((labels.iter().position(|&label| label == own[axis])?, axis, 1));
        let (start, steps) = (own.iter().map(|_| 0).collect(), varying.filter_map(step).collect());
        Ok(array.view(IndexMap { shape, start, steps }))
    }
}

/// The sum of products that `equation` describes. Operands are contracted from left to right.
pub fn einsum(equation: &str, operands: &[Array]) -> Result<Array> {
    let equation = equation.replace(' ', "");
    let (inputs, output) =
        equation.split_once("->").map_or((&*equation, None), |(a, b)| (a, Some(b)));
    let count = operands.len();
    require!(inputs.split(',').count() == count, "has {count} operand(s) for '{equation}'");
    let (mut terms, mut sizes) = (Vec::new(), BTreeMap::new());
    for (text, operand) in inputs.split(',').zip(operands) {
        let labels = labels(text, (operand.rank() + 3).saturating_sub(text.len()))?;
        require!(labels.len() == operand.rank(), "cannot label {operand} as '{text}'");
        require!(operand.elem() == operands[0].elem(), "needs operands of one element type");
        for (&label, &size) in labels.iter().zip(operand.shape()) {
            let known = sizes.entry(label).or_insert(size);
            require!(
                *known == size || *known == 1 || size == 1,
                "pairs the sizes {known} and {size}"
            );
            *known = if size == 1 { *known } else { size };
        }
        terms.push(Term(operand.clone(), labels));
    }
    let is_hidden = |label: &Label| matches!(label, Label::Ellipsis(_));
    let uses =
        |label: &Label| terms.iter().flat_map(|term| &term.1).filter(|it| *it == label).count();
    let output = match output {
        Some(text) => labels(text, sizes.keys().copied().filter(is_hidden).count())?,
        None => {
            sizes.keys().copied().filter(|label| is_hidden(label) || uses(label) == 1).collect()
        }
    };
    for (at, label) in output.iter().enumerate() {
        let is_sound = sizes.contains_key(label) && !output[..at].contains(label);
        require!(is_sound, "has an unknown or repeated label in the result of '{equation}'");
    }
    contract(terms, &output, &sizes)
}

fn contract(terms: Vec<Term>, output: &[Label], sizes: &BTreeMap<Label, u64>) -> Result<Array> {
    let last_use = |label: &Label| match output.contains(label) {
        true => terms.len(),
        false => terms.iter().rposition(|term| term.1.contains(label)).unwrap_or(0),
    };
    let last_uses = BTreeMap::from_iter(sizes.keys().map(|label| (*label, last_use(label))));
    let mut terms = terms.into_iter();
    let mut total = terms.next().ok_or_else(|| invalid!("needs an operand"))?;
    for (number, next) in (1..).zip(terms) {
        let present =
            sizes.keys().filter(|label| total.1.contains(label) || next.1.contains(label));
        let (kept, summed): (Vec<Label>, Vec<Label>) =
            present.partition(|label| last_uses[label] > number);
        let all = [&kept[..], &summed].concat();
        let (left, right) = (total.spread(&all, sizes)?, next.spread(&all, sizes)?.var());
        let sums = left.canvas().accumulator(left.elem(), [&left.var(), &right])?;
        let product = left
            .kernel(|graph, left| graph.sum_products([left, &right], summed.len(), None, &sums));
        total = Term(product, kept);
    }
    let summed = sizes.keys().filter(|label| total.1.contains(label) && !output.contains(label));
    let spread = total.spread(&Vec::from_iter(output.iter().chain(summed).copied()), sizes)?;
    Ok(match spread.axes_from(output.len()) {
        axes if axes.is_empty() => spread,
        axes => spread.sum(&axes, false),
    })
}
