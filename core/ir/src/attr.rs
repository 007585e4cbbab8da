//! Attributes: the constant data on ops and in types.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use ulpwise_num::Elem;
use ulpwise_tensor::Tensor;

use super::{AffineMap, Body, Dim, Dims, IntegerSet, Location, Param, Type};

/// A shared piece of text.
pub type Name = Arc<str>;

/// An attribute. Cloning one copies no data.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Attr {
    Unit,
    /// The value as its type reads it (see [`Type::elem`]), so `true` is 1 and `255 : i8` is -1.
    /// A `ui128` above `i128::MAX` wraps.
    Int(i128, Type),
    /// The bits of a float.
    Float(u64, Type),
    Str(Name),
    Type(Type),
    Array(Arc<[Attr]>),
    Dict(Arc<Attrs>),
    /// `@outer::@inner`.
    Symbol(Arc<[Name]>),
    /// `dense<…>`, and a `dense_resource<…>` or `sparse<…>`.
    Dense(Arc<Dense>),
    /// `array<i64: 1, 2>`: the element type, and the integers or the bits of the floats.
    DenseArray(Type, Arc<[i64]>),
    AffineMap(Arc<AffineMap>),
    IntegerSet(Arc<IntegerSet>),
    /// `strided<[…], offset: …>`.
    Strided {
        strides: Arc<Dims>,
        offset: Dim,
    },
    /// `loc(…)`.
    Location(Location),
    /// `#name<body>`, as in `#tosa.nan_mode<IGNORE>`, `#stablehlo<precision HIGH>` and
    /// `#stablehlo.dot<…>`.
    Dialect {
        name: Name,
        body: Option<Body>,
        ty: Option<Type>,
    },
    /// A builtin attribute that is kept as it was written, since nothing here evaluates it: a
    /// string that is not UTF-8, an `i256` or an `f80`, `distinct[…]<…>`.
    Verbatim(Name, Option<Type>),
}

/// The elements of a shaped constant.
#[derive(Clone, Debug)]
pub struct Dense {
    /// For a block-scaled constant, the type without the list of scales: those are in the elements.
    pub ty: Type,
    /// `None` if the data was elided from the text.
    pub elements: Option<Tensor>,
    /// The spelling to print before the type, if it is not `dense<…>`: `dense_resource<name>`.
    pub spelling: Option<Name>,
}

impl PartialEq for Dense {
    fn eq(&self, other: &Self) -> bool {
        (&self.ty, &self.spelling) == (&other.ty, &other.spelling)
            && match (&self.elements, &other.elements) {
                (Some(ours), Some(theirs)) => ours.same_bits(theirs),
                // Two elided constants are not known to be equal.
                _ => std::ptr::eq(self, other),
            }
    }
}

impl Eq for Dense {}

impl Hash for Dense {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.ty, &self.spelling).hash(state);
        let Some(elements) = &self.elements else { return };
        let first = elements.bits().next();
        first.hash(state);
        // Masks and padded weights often start with a long run of one value, so hash the first
        // elements that differ from it, with their positions.
        if !elements.layout().is_splat() {
            let others = (0u64..).zip(elements.bits()).filter(|&(_, bits)| Some(bits) != first);
            others.take(16).for_each(|other| other.hash(state));
        }
    }
}

impl Attr {
    pub fn bool(value: bool) -> Self {
        Self::Int(value.into(), Type::int(1))
    }

    pub fn i32(value: i64) -> Self {
        Self::Int(value.into(), Type::int(32))
    }

    pub fn i64(value: i64) -> Self {
        Self::Int(value.into(), Type::int(64))
    }

    pub fn string(text: &str) -> Self {
        Self::Str(text.into())
    }

    /// `array<iN: …>`.
    pub fn int_array(bits: u32, values: &[i64]) -> Self {
        Self::DenseArray(Type::int(bits), values.into())
    }

    /// Whether a constant may have this shape: the product of its nonzero sizes must fit in an i64.
    pub fn can_be_dense(shape: &[u64]) -> bool {
        shape.iter().try_fold(1i64, |count, &size| count.checked_mul(size.max(1) as i64)).is_some()
    }

    pub fn dense(ty: Type, elements: Tensor) -> Self {
        Self::Dense(Arc::new(Dense { ty, elements: Some(elements), spelling: None }))
    }

    /// `dense<[…]> : tensor<Nxindex>`.
    pub fn index_list(values: &[i64]) -> Self {
        let ty = Type::tensor(&[Dim::from(values.len() as u64)], Type::index());
        Self::dense(ty, Tensor::from_ints(Elem::I64, values))
    }

    /// `#name<params>`.
    pub fn dialect(name: &str, params: impl IntoIterator<Item = Param>) -> Self {
        Self::with_body(name, Body::new(params))
    }

    /// `#name<body>`.
    pub fn with_body(name: impl Into<Name>, body: Body) -> Self {
        Self::Dialect { name: name.into(), body: Some(body), ty: None }
    }

    /// The attribute that holds `value` as a constant of type `ty`: dense, or a plain number.
    pub fn constant(ty: &Type, value: &Tensor) -> Self {
        match ty.shaped().is_none().then(|| value.get(&[])) {
            Some(bits) if ty.is_float() => Self::Float(bits as u64, ty.clone()),
            Some(bits) => Self::Int(value.elem().extend(bits), ty.clone()),
            None => Self::dense(ty.clone(), value.clone()),
        }
    }

    /// The type of a number or of a shaped constant.
    pub fn ty(&self) -> Option<&Type> {
        match self {
            Self::Int(_, ty) | Self::Float(_, ty) => Some(ty),
            Self::Dense(dense) => Some(&dense.ty),
            Self::Dialect { ty, .. } | Self::Verbatim(_, ty) => ty.as_ref(),
            _ => None,
        }
    }

    /// The elements of a shaped constant, or a number as a tensor of rank 0.
    pub fn to_tensor(&self) -> Option<Tensor> {
        match self {
            Self::Int(value, ty) => {
                ty.elem().map(|elem| Tensor::splat(elem, &[], elem.wrap_wide(*value)))
            }
            Self::Float(bits, ty) => Some(Tensor::scalar(ty.elem()?, *bits)),
            Self::Dense(dense) => dense.elements.clone(),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match self {
            Self::Int(value, ty) if ty.bit_width() > Some(64) => (*value).try_into().ok(),
            Self::Int(value, _) => Some(*value as i64),
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Str(text) => Some(text),
            _ => None,
        }
    }

    /// The name in a symbol reference that is not nested.
    pub fn as_symbol(&self) -> Option<&str> {
        match self {
            Self::Symbol(path) if path.len() == 1 => Some(&path[0]),
            _ => None,
        }
    }

    pub fn as_type(&self) -> Option<&Type> {
        match self {
            Self::Type(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn as_array(&self) -> Option<&[Self]> {
        match self {
            Self::Array(items) => Some(items),
            _ => None,
        }
    }

    pub fn as_affine_map(&self) -> Option<&AffineMap> {
        match self {
            Self::AffineMap(map) => Some(map),
            _ => None,
        }
    }

    /// The body of any dialect's attribute.
    pub fn body(&self) -> Option<&Body> {
        match self {
            Self::Dialect { body, .. } => body.as_ref(),
            _ => None,
        }
    }

    /// The parameters of `#wanted<…>`.
    pub fn params_of(&self, wanted: &str) -> Option<&[Param]> {
        match self {
            Self::Dialect { name, body: Some(body), .. } if **name == *wanted => {
                Some(body.params())
            }
            _ => None,
        }
    }

    /// The word in `#wanted<word>`.
    pub fn keyword_of(&self, wanted: &str) -> Option<&str> {
        match self.params_of(wanted)? {
            [only] => only.as_keyword(),
            _ => None,
        }
    }

    /// A list of integers in any of its spellings: `array<i64: …>`, `[…]` or `dense<[…]>`.
    pub fn as_ints(&self) -> Option<Vec<i64>> {
        /// A longer list cannot be one of sizes or axes, and may be a huge splat that is costly to
        /// expand.
        const MAX_LEN: u64 = 1 << 20;
        match self {
            Self::DenseArray(ty, values) if !ty.is_float() => Some(values.to_vec()),
            Self::Array(items) => items.iter().map(Self::as_int).collect(),
            Self::Dense(dense) => {
                let elements = dense.elements.as_ref()?;
                (elements.elem().is_int() && elements.count() <= MAX_LEN)
                    .then(|| elements.ints().collect())
            }
            _ => None,
        }
    }
}

/// Named attributes, sorted by name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attrs(Vec<(Name, Attr)>);

impl Attrs {
    fn search(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(key, _)| (**key).cmp(name))
    }

    pub fn get(&self, name: &str) -> Option<&Attr> {
        // A linear search is faster for a few names, since comparing the lengths rules out most.
        if self.0.len() <= 8 {
            return self.0.iter().find(|(key, _)| **key == *name).map(|(_, value)| value);
        }
        self.search(name).ok().map(|at| &self.0[at].1)
    }

    /// Gives the attribute that was replaced, if any.
    pub fn set(&mut self, name: impl Into<Name>, value: Attr) -> Option<Attr> {
        let name = name.into();
        match self.search(&name) {
            Ok(at) => Some(std::mem::replace(&mut self.0[at].1, value)),
            Err(at) => {
                // Most ops have one or two attributes, and a vector would start with room for four.
                self.0.reserve_exact((self.0.len() < 4).into());
                self.0.insert(at, (name, value));
                None
            }
        }
    }

    pub fn remove(&mut self, name: &str) -> Option<Attr> {
        self.search(name).ok().map(|at| self.0.remove(at).1)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Attr)> {
        self.0.iter().map(|(name, value)| (name, value))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<N: Into<Name>> FromIterator<(N, Attr)> for Attrs {
    fn from_iter<I: IntoIterator<Item = (N, Attr)>>(entries: I) -> Self {
        let entries = entries.into_iter();
        let mut attrs = Self(Vec::with_capacity(entries.size_hint().0));
        for (name, value) in entries {
            attrs.set(name, value);
        }
        attrs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constants_that_start_alike_hash_apart() {
        use std::hash::BuildHasher;
        let hash = |hot: i64, spelling: Option<&str>| {
            let values = Vec::from_iter((0..100).map(|at| i64::from(at == hot)));
            let elements = Some(Tensor::from_ints(ulpwise_num::Elem::I64, &values));
            let dense = Dense { ty: Type::int(64), elements, spelling: spelling.map(Into::into) };
            rustc_hash::FxBuildHasher.hash_one(dense)
        };
        assert_eq!(hash(50, None), hash(50, None));
        assert_ne!(hash(50, None), hash(51, None));
        assert_ne!(hash(50, Some("dense_resource<a>")), hash(50, Some("dense_resource<b>")));
    }
}
