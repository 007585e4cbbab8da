//! The type that an input must have, and the `2x3xf16` notation in which an input may state its
//! own.

use std::fmt;

use ulpwise_diag::counted;
use ulpwise_ir::{Attr, Dim, Dims, Signedness, Type, TypeKind};
use ulpwise_kernel::Fault;
use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_tensor::{Shape, element_count};

use super::{dtype, misfit, quote};

/// The size of a dynamic axis when the input does not imply one. Links rely on this value.
const DEFAULT_SIZE: u64 = 4;

/// The most axes that an input may have. It is numpy's limit too.
pub const MAX_RANK: usize = 64;

#[derive(Clone)]
pub struct Wanted {
    pub elem: Elem,
    /// `None` if unranked.
    pub dims: Option<Dims>,
    /// The type is like `si8`, which unlike the signless `i8` has no unsigned reading.
    pub is_signed: bool,
}

impl Wanted {
    pub fn of(ty: &Type) -> Result<Self, Fault> {
        let elem = ty
            .elem()
            .ok_or_else(|| Fault::Unsupported(format!("is a {ty}, which cannot be evaluated")))?;
        let dims = match ty.shaped() {
            Some(shaped) => shaped.dims.clone(),
            None => ty.shape().map(|shape| Dim::from_shape(&shape)),
        };
        let is_signed = matches!(ty.element().kind(), TypeKind::Int(_, Signedness::Signed));
        Ok(Self { elem, dims, is_signed })
    }

    pub fn exactly(elem: Elem, shape: &[u64]) -> Self {
        Self { elem, dims: Some(Dim::from_shape(shape)), is_signed: false }
    }

    pub fn rank(&self) -> Option<usize> {
        self.dims.as_ref().map(|dims| dims.len())
    }

    pub fn is_static(&self) -> bool {
        self.dims.as_ref().is_some_and(|dims| !dims.contains(&Dim::DYNAMIC))
    }

    /// Narrows this to a spelled type such as `2x3xf16`, `f32`, `tensor<2xi8>` or `2xbfloat16`.
    pub fn spelled(&self, spelling: &str) -> Result<Self, Fault> {
        let inner = |name| spelling.strip_prefix(name)?.strip_suffix('>');
        let mut rest =
            ["tensor<", "memref<", "vector<"].into_iter().find_map(inner).unwrap_or(spelling);
        let mut shape = Shape::new();
        while let Some((size, after)) = rest.split_once('x')
            && let Ok(size) = size.parse()
        {
            shape.push(size);
            rest = after;
        }
        if !names(rest, self.elem) && !dtype::stores(rest, self) {
            return misfit(format!("has type {}, but `{self}` was expected", quote(spelling)));
        }
        self.check(&shape)?;
        Ok(Self { dims: Some(Dim::from_shape(&shape)), ..*self })
    }

    pub fn narrowed(&self, spelling: Option<&str>) -> Result<Self, Fault> {
        spelling.map_or_else(|| Ok(self.clone()), |spelling| self.spelled(spelling))
    }

    pub fn check(&self, shape: &[u64]) -> Result<(), Fault> {
        if shape.len() > MAX_RANK {
            let rank = shape.len();
            return Err(Fault::Limit(format!("has {rank} axes, past the limit of {MAX_RANK}")));
        }
        let found = Self::exactly(self.elem, shape);
        let fits = |dims: &Dims| {
            dims.len() == shape.len() && dims.iter().zip(shape).all(|(dim, &size)| dim.agrees(size))
        };
        if !self.dims.as_ref().is_none_or(fits) {
            return misfit(format!("is `{found}`, but `{self}` was expected"));
        }
        if shape.iter().any(|&size| i64::try_from(size).is_err()) {
            return Err(Fault::Limit("has a size that does not fit in 63 bits".into()));
        }
        // Every value can be written as a literal, so it has the limit of one.
        if !Attr::can_be_dense(shape) {
            return Err(Fault::Limit("has a shape past the limit of 2^63 elements".into()));
        }
        let whole_blocks = shape.last().is_some_and(|last| last % MxValue::BLOCK as u64 == 0);
        if matches!(self.elem, Elem::Scaled(_)) && !whole_blocks {
            return misfit(format!("is `{found}`, but its last size must be a multiple of 32"));
        }
        Ok(())
    }

    /// The shape for a generator or a single number, which can fill any shape. Dynamic axes get a
    /// default size.
    pub fn any_shape(&self) -> Result<Shape, Fault> {
        let dims = self.dims.as_deref().unwrap_or(&[Dim::DYNAMIC]);
        let size = |(axis, dim): (usize, &Dim)| match (dim.known(), self.elem) {
            (Some(size), _) => size as u64,
            (None, Elem::Scaled(_)) if axis + 1 == dims.len() => MxValue::BLOCK as u64,
            (None, _) => DEFAULT_SIZE,
        };
        let shape: Shape = dims.iter().enumerate().map(size).collect();
        self.check(&shape).map(|()| shape)
    }

    /// Infers the shape from the number of elements. At most one axis may be dynamic.
    pub fn shape_of(&self, count: u64) -> Result<Shape, Fault> {
        let dims = self.dims.as_deref().unwrap_or(&[Dim::DYNAMIC]);
        let found = counted(count, "element");
        if dims.iter().filter(|dim| dim.is_dynamic()).count() > 1 {
            return misfit(format!(
                "has {found} and no shape: write `{self}=` before it, with a size for each `?`"
            ));
        }
        let with = |free| dims.iter().map(|dim| dim.known().map_or(free, |n| n as u64)).collect();
        let fixed: Shape = with(1);
        let fixed = element_count(&fixed);
        let shape: Shape = with(count.checked_div(fixed).unwrap_or(0));
        if element_count(&shape) != count {
            let some = if dims.contains(&Dim::DYNAMIC) { "a multiple of " } else { "" };
            return misfit(format!("has {found}, but `{self}` needs {some}{fixed}"));
        }
        self.check(&shape).map(|()| shape)
    }
}

/// Whether `name` is a spelling of `elem`. As in IREE, integers agree if their widths do.
fn names(name: &str, elem: Elem) -> bool {
    let width = || name.strip_prefix(['s', 'u']).unwrap_or(name).strip_prefix('i')?.parse().ok();
    let name = name.replace(' ', "").replace("mxi8", "!tosa.mxint8");
    name == elem.to_string()
        || match elem {
            Elem::Int(bits) | Elem::UInt(bits) | Elem::WideInt(bits) | Elem::WideUInt(bits) => {
                width() == Some(bits) || bits == 64 && name == "index"
            }
            Elem::Scaled(value) => names(&name, value.elem()),
            _ => false,
        }
}

/// Whether `text` is a type and nothing else, which IREE takes to mean zeros.
pub fn is_spelling(text: &str) -> bool {
    let name = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x');
    let is_int = |bits| Type::int(bits).elem().is_some_and(|elem| names(name, elem));
    Float::from_name(name).is_some() && !text.starts_with("0x") || (1..=128).any(is_int)
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.dims {
            Some(dims) => dims.iter().try_for_each(|dim| write!(f, "{dim}x"))?,
            None => f.write_str("*x")?,
        }
        write!(f, "{}", self.elem)
    }
}
