//! The limits of level 8K. The level `none` is not checked, as in LLVM.

use std::fmt::Display;

use ulpwise_diag::{Diagnostic, Result};
use ulpwise_ir::{Dim, Type};

use super::target::{DRAFT, NO_LEVEL};
use super::{Check, declared_type, list_named, short_name};
use crate::tosa::types::shape_rank;

const MAX_RANK: usize = 6;
const MAX_BYTES: i64 = (1 << 31) - 1;
const MAX_NESTING: usize = 6;
const MAX_SHAPE_LEN: usize = 16;

/// A limit's name, and its value.
type Limit = (&'static str, i64);
const KERNEL: Limit = ("MAX_KERNEL", 8192);
const STRIDE: Limit = ("MAX_STRIDE", 8192);
const SCALE: Limit = ("MAX_SCALE", 256);
const LIST: Limit = ("MAX_TENSOR_LIST_SIZE", 64);

impl Check<'_> {
    pub(super) fn level(&self) -> Result<()> {
        let (op, name) = (self.op, short_name(self.op));
        if self.target & NO_LEVEL != 0 || matches!(name, "apply_scale" | "yield") {
            return Ok(());
        }
        let declared = declared_type(op);
        let operands = op.operand_types().map(|ty| ("operand", ty));
        let types = operands
            .chain(op.result_types().map(|ty| ("result", ty)))
            .chain(declared.iter().map(|ty| ("variable type", ty)));
        // What merely passes through an op may have any rank.
        let ranked = match name {
            "custom" | "while_loop" => 0,
            "cond_if" => 1,
            _ => usize::MAX,
        };
        types.clone().take(ranked).try_for_each(|(role, ty)| self.rank(role, ty))?;
        types.clone().try_for_each(|(role, ty)| self.size(role, ty))?;
        if name.ends_with("_shape") && name != "const_shape" {
            let too_long = |ty: &Type| shape_rank(ty).is_some_and(|rank| rank > MAX_SHAPE_LEN);
            if let Some((_, ty)) = types.clone().find(|(_, ty)| too_long(ty)) {
                let message =
                    format!("failed shape type level check: '{ty}' exceeds MAX_SHAPE_LEN");
                return Err(self.lacks(NO_LEVEL, format!("{message} ({MAX_SHAPE_LEN})")));
            }
        }
        self.windows(name)?;
        self.lists(name)
    }

    /// The limits on a type in a function's signature.
    pub(super) fn level_of(&self, role: &str, ty: &Type) -> Result<()> {
        if self.target & NO_LEVEL != 0 {
            return Ok(());
        }
        self.rank(role, ty).and_then(|()| self.size(role, ty))
    }

    fn beyond(&self, check: impl Display) -> Diagnostic {
        self.lacks(NO_LEVEL, format!("failed level check: {check}"))
    }

    fn rank(&self, role: &str, ty: &Type) -> Result<()> {
        match ty.rank() {
            Some(rank) if rank > MAX_RANK => Err(self
                .beyond(format!("{role} rank(shape) <= MAX_RANK"))
                .with_note(None, format!("'{ty}' has rank {rank}, and MAX_RANK is {MAX_RANK}"))),
            None if ty.shaped().is_some() => self.size(role, ty),
            _ => Ok(()),
        }
    }

    fn size(&self, role: &str, ty: &Type) -> Result<()> {
        let infer = "--tosa-infer-shapes may settle it";
        let Some(shaped) = ty.shaped() else { return Ok(()) };
        let Some(dims) = &shaped.dims else {
            return Err(self.beyond("unranked tensor").with_note(None, infer));
        };
        let width = ty.element().bit_width().map_or(1, |bits| (bits / 8).max(1));
        match (Dim::product(dims) * i64::from(width)).known() {
            None if self.target & DRAFT == 0 => {
                let message = format!(
                    "failed level check: {role} shape dimension cannot be dynamic when targeting \
                     TOSA specification version 1.0 or below"
                );
                Err(self.lacks(DRAFT, message).with_note(None, infer))
            }
            Some(bytes) if bytes > MAX_BYTES => Err(self
                .beyond(format!("{role} tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)"))
                .with_note(None, format!("'{ty}' has {bytes} bytes, and the most is {MAX_BYTES}"))),
            _ => Ok(()),
        }
    }

    fn at_most(&self, what: impl Display, value: Dim, (limit, most): Limit) -> Result<()> {
        match value.known() {
            Some(value) if value > most => {
                Err(self.beyond(format!("{what} <= {limit} ({most}), got {value}")))
            }
            _ => Ok(()),
        }
    }

    fn windows(&self, name: &str) -> Result<()> {
        let op = self.op;
        let each = |what: &str, list: &str, limit| {
            let values = list_named(op, list);
            values.into_iter().try_for_each(|value| self.at_most(what, value.into(), limit))
        };
        let dims = |whats: &[&str], operand: usize, first_axis: usize| {
            let dilation = list_named(op, "dilation");
            whats.iter().enumerate().try_for_each(|(at, what)| {
                let size = op.operand_type(operand).dim(first_axis + at);
                self.at_most(what, size * dilation.get(at).copied().unwrap_or(1), KERNEL)
            })
        };
        match name {
            "avg_pool2d" | "avg_pool2d_adaptive" | "max_pool2d" | "max_pool2d_adaptive" => {
                each("kernel", "kernel", KERNEL)?;
                each("stride", "stride", STRIDE)?;
                each("pad", "pad", KERNEL)
            }
            "conv2d" | "conv3d" | "depthwise_conv2d" => {
                each("dilation", "dilation", KERNEL)?;
                each("pad", "pad", KERNEL)?;
                each("stride", "stride", STRIDE)?;
                let reaches = ["dilation_d * KD", "dilation_y * KH", "dilation_x * KW"];
                let first_axis = usize::from(name != "depthwise_conv2d");
                dims(&reaches[usize::from(name != "conv3d")..], 1, first_axis)
            }
            // LLVM's labels for this op repeat the limit, and tests match on them.
            "conv2d_block_scaled" => {
                each("pad <= MAX_KERNEL", "pad", KERNEL)?;
                each("stride <= MAX_KERNEL", "stride", KERNEL)?;
                dims(&["dilation_y * KH <= MAX_KERNEL)", "dilation_x * KW <= MAX_KERNEL)"], 2, 1)
            }
            "transpose_conv2d" => {
                dims(&["KH", "KW"], 1, 1)?;
                each("pad", "out_pad", KERNEL)?;
                each("stride", "stride", STRIDE)
            }
            "fft2d" | "rfft2d" => {
                (0..op.operands().len()).try_for_each(|at| dims(&["H", "W"], at, 1))
            }
            "resize" => {
                let scale = list_named(op, "scale");
                let mut ratios = ["scale_y_n/scale_y_d", "scale_x_n/scale_x_d"]
                    .iter()
                    .zip(scale.chunks_exact(2));
                ratios.try_for_each(|(what, by)| self.at_most(what, Dim::new(by[0]) / by[1], SCALE))
            }
            _ => Ok(()),
        }
    }

    fn lists(&self, name: &str) -> Result<()> {
        let op = self.op;
        let inputs = op.operands().len() - usize::from(name == "cond_if");
        let lists: &[&str] = match name {
            "concat" => &["input1"],
            "concat_shape" => &["input"],
            "custom" => &["input_list", "output_list"],
            "cond_if" | "while_loop" => &["inputs", "outputs"],
            _ => &[],
        };
        for (list, length) in lists.iter().zip([inputs, op.op.results.len()]) {
            let what = format_args!("length(tensor_list_shape({list}))");
            self.at_most(what, Dim::from(length as u64), LIST)?;
        }
        if op.op.regions.is_empty() {
            return Ok(());
        }
        let module = op.env.module;
        let depth = module
            .enclosing(op.id)
            .take_while(|&id| !matches!(&*module[id].name, "func.func" | "builtin.module"))
            .count();
        if depth < MAX_NESTING {
            return Ok(());
        }
        Err(self.beyond(format!("tosa_nesting_depth < MAX_NESTING ({MAX_NESTING}), got {depth}")))
    }
}
