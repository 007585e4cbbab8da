//! Attention, whose indexing maps say what each axis is. Narrow floats are computed in f32.

use std::f64::consts::LOG2_E;

use ulpwise_array::{Array, Canvas, Result as Drawn, einsum};
use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, Attr};
use ulpwise_kernel::Program;
use ulpwise_num::{Elem, Function};
use ulpwise_op::{Family, OpView, Semantics, family};
use ulpwise_syntax::{AttrKind, Directive};

use super::{ins_outs, operands, program, require_known, structured, with_region};

pub fn ops() -> Family {
    let attention = |name| {
        with_region(structured(name))
            .attr("indexing_maps", AttrKind::Array)
            .optional_attr("decomposition_config", AttrKind::Any)
            .format(concat!("custom<Properties>() ", ins_outs!("", "$body")))
            .directive(PROPERTIES)
    };
    family![
        /// The values, weighted by the softmax of the scaled products of the queries and the keys.
        attention("iree_linalg_ext.attention").rule(|op| rule(op, 1)),
        /// Updates the weighted sum, the greatest score and the total weight with some more keys.
        attention("iree_linalg_ext.online_attention").rule(|op| rule(op, 3)),
    ]
}

/// `<indexing_maps = […]>`. Until IREE 3.14, these were in the dictionary of attributes.
const PROPERTIES: Directive = Directive {
    name: "Properties",
    parse: |p| p.bracketed_attrs(),
    print: |p| {
        let names = ["indexing_maps", "decomposition_config"];
        let present =
            Vec::from_iter(names.into_iter().filter_map(|it| Some((it, p.take_attr(it)?))));
        p.between("<", ">", |p| {
            p.list(present, |p, (name, value)| {
                p.between(&format!("{name} = "), "", |p| p.attr(value))
            });
        });
    },
};

struct Attention {
    /// The axes of each operand, with a letter for each loop.
    labels: Vec<String>,
    /// Those of the scores, of which the first `rows` are not summed over.
    scores: String,
    rows: usize,
    inputs: usize,
    /// The region, which changes each score, and the type that it takes.
    modifier: (Program, Elem),
    /// The scores are exponents of 2 and not of e, as the region and the greatest score show.
    is_base_2: bool,
}

fn labels(map: &Attr) -> Option<String> {
    let letter = |expr: &AffineExpr| ('a'..='z').nth(expr.as_dim()?);
    map.as_affine_map()?.results.iter().map(letter).collect()
}

fn rule(op: &OpView, output_count: usize) -> Result<Semantics> {
    let [inputs, outputs] = operands(op)?;
    let maps = op.attr("indexing_maps").and_then(Attr::as_array).unwrap_or_default();
    let labels = Vec::from_iter(maps.iter().map_while(labels));
    let ranks = op.operand_types().map(|ty| ty.rank().unwrap_or(0));
    let fits = (4..=5).contains(&inputs.len())
        && outputs.len() == output_count
        && ranks.eq(labels.iter().map(String::len))
        && labels[3].is_empty()
        && inputs[..4].iter().chain(&outputs).all(|ty| ty.element().is_float());
    require_known(op, fits)?;
    let (query, key, value, output) = (&labels[0], &labels[1], &labels[2], &labels[inputs.len()]);
    let rows =
        String::from_iter(output.chars().filter(|&it| query.contains(it) || key.contains(it)));
    let columns = key.chars().filter(|&it| value.contains(it) && !output.contains(it));
    let scores = String::from_iter(rows.chars().chain(columns));
    let score = op.types(op.args(0)).next().filter(|ty| ty.is_float()).unwrap_or(inputs[3]);
    let is_base_2 = match op.attr("decomposition_config") {
        Some(Attr::Dict(config)) => config.get("use_exp2").and_then(Attr::as_int) != Some(0),
        _ => true,
    };
    let modifier = (program(op, &[score], &[score])?, op.elem(score)?);
    let attention =
        Attention { labels, scores, rows: rows.len(), inputs: inputs.len(), modifier, is_base_2 };
    let gpu = op.env.module.profile.gpu();
    Ok(Semantics::graph_all(move |graph, inputs| {
        Canvas::draw(graph, inputs, &mut |canvas| {
            canvas.multiply_on(gpu);
            attention
                .draw(&Vec::from_iter((0..inputs.len()).map(|number| canvas.input(number, None))))
        })
    }))
}

/// The array with the axes `to`, of which those that it lacks have size 1.
fn arranged(array: &Array, from: &str, to: &str) -> Drawn<Array> {
    let kept = String::from_iter(to.chars().filter(|&it| from.contains(it)));
    let added = (0..).zip(to.chars()).filter(|it| !from.contains(it.1)).map(|it| it.0);
    einsum(&format!("{from}->{kept}"), std::slice::from_ref(array))?
        .unsqueeze(&Vec::from_iter(added))
}

impl Attention {
    fn scores(&self, all: &[Array]) -> Drawn<Array> {
        let (labels, (modifier, elem)) = (&self.labels, &self.modifier);
        let wide = all[0].widened().elem();
        let unit = if self.is_base_2 { LOG2_E } else { 1.0 };
        let factors = [all[0].cast(wide) * (all[3].cast(wide) * unit), all[1].cast(wide)];
        let scores = einsum(&format!("{},{}->{}", labels[0], labels[1], self.scores), &factors)?;
        let scores = scores.cast(*elem);
        let scores = scores
            .kernel(|graph, it| graph.map(modifier.clone(), std::slice::from_ref(it), it.shape()));
        let scores = scores.cast(wide);
        if self.inputs == 4 {
            return Ok(scores);
        }
        let mask = arranged(&all[4], &labels[4], &self.scores)?;
        Ok(match mask.elem().is_any_int() {
            true => scores.or_else(&!mask.equal(0), f64::NEG_INFINITY),
            false => scores + mask.cast(wide) * unit,
        })
    }

    fn draw(&self, all: &[Array]) -> Drawn<Vec<Array>> {
        let (labels, outputs) = (&self.labels[self.inputs..], &all[self.inputs..]);
        let (scores, columns) = (self.scores(all)?, Vec::from_iter(self.rows..self.scores.len()));
        let (wide, rows) = (scores.elem(), &self.scores[..self.rows]);
        let weigh = |weights: Array| {
            let equation = format!("{},{}->{}", self.scores, self.labels[2], labels[0]);
            einsum(&equation, &[weights, all[2].cast(wide)])
        };
        let power = if self.is_base_2 { Function::Exp2 } else { Function::Exp };
        let [sums, greatest, total] = outputs else {
            let weights = (&scores - scores.max(&columns, true)).function(power);
            let weights = &weights / weights.sum(&columns, true);
            return Ok(vec![weigh(weights)?.cast(outputs[0].elem())]);
        };
        let old = arranged(greatest, &labels[1], rows)?.cast(wide);
        let new = scores.max(&columns, false).maximum(&old);
        let fade = (old - &new).function(power);
        let weights = (scores - arranged(&new, rows, &self.scores)?).function(power);
        let total =
            arranged(total, &labels[2], rows)?.cast(wide) * &fade + weights.sum(&columns, false);
        let sums = sums.cast(wide) * arranged(&fade, rows, &labels[0])? + weigh(weights)?;
        let results =
            [sums, arranged(&new, rows, &labels[1])?, arranged(&total, rows, &labels[2])?];
        Ok(results.iter().zip(outputs).map(|(result, output)| result.cast(output.elem())).collect())
    }
}
