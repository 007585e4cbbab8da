//! Types.
//!
//! A type is a shared, immutable tree. The parser interns them, so equal types are nearly always
//! one allocation, and a shape rule can still make a new one without touching the module.

use std::sync::Arc;

use ulpwise_num::{Elem, Float, MxValue};
use ulpwise_tensor::Shape;

use super::{Attr, Body, Dim, Dims, Name, Param};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Type(Arc<TypeKind>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Int(u32, Signedness),
    Index,
    Float(Float),
    /// f80 or f128, by width. They are read and printed, but not evaluated.
    WideFloat(u32),
    None,
    /// The builtin `token`, which is read and printed, but not evaluated.
    Token,
    Complex(Type),
    Shaped(Shaped),
    Tuple(Vec<Type>),
    Function {
        inputs: Vec<Type>,
        results: Vec<Type>,
    },
    /// `!tosa.shape<rank>`.
    TosaShape(u32),
    /// `!tosa.mxint8`.
    MxInt8,
    /// `!tosa.block_scaled<…>`, in blocks of 32. The type of a constant also lists the bits of its
    /// scales.
    BlockScaled {
        scale: Type,
        value: Type,
        scales: Option<Arc<[u8]>>,
    },
    /// `!quant.uniform<…>`.
    Quantized(Box<Quantized>),
    /// Any other `!name<body>`.
    Dialect {
        name: Name,
        body: Option<Body>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    Signless,
    Signed,
    Unsigned,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shaped {
    pub container: Container,
    /// `None` if unranked.
    pub dims: Option<Dims>,
    pub element: Type,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    Tensor {
        encoding: Option<Attr>,
    },
    /// The identity layout and the default memory space are `None`.
    MemRef {
        layout: Option<Attr>,
        space: Option<Attr>,
    },
    /// Bit `d` of `scalable` is set if axis `d` is scalable.
    Vector {
        scalable: u64,
    },
    /// `!torch.vtensor`, or the mutable `!torch.tensor`.
    Torch {
        is_mutable: bool,
        encoding: Option<Attr>,
    },
}

/// A uniform quantization: a stored integer `q` stands for `(q - zero_point) * scale`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quantized {
    /// `Elem::Int` or `Elem::UInt`.
    pub storage: Elem,
    /// The least and the greatest stored value.
    pub range: (i64, i64),
    pub expressed: Type,
    /// The axis along which the parameters vary, if they do.
    pub axis: Option<usize>,
    /// The bits of each f64 scale, with its zero point.
    pub parameters: Vec<(u64, i64)>,
}

impl Quantized {
    /// The storage type that a word such as `i8` or `u4` names.
    pub fn storage_named(word: &str) -> Option<Elem> {
        match word.trim_start_matches(['s', 'u', 'i']).parse() {
            Ok(bits @ 1..=32) if word.starts_with('u') => Some(Elem::UInt(bits)),
            Ok(bits @ 1..=32) => Some(Elem::Int(bits)),
            _ => None,
        }
    }

    /// The least and the greatest value of a storage type of at most 32 bits.
    pub fn full_range(storage: Elem) -> (i64, i64) {
        let greatest = storage.wrap(-1) as i64;
        if storage == storage.signed() { (!(greatest >> 1), greatest >> 1) } else { (0, greatest) }
    }
}

impl From<TypeKind> for Type {
    fn from(kind: TypeKind) -> Self {
        Self(Arc::new(kind))
    }
}

impl From<Shaped> for Type {
    fn from(shaped: Shaped) -> Self {
        TypeKind::Shaped(shaped).into()
    }
}

impl From<Elem> for Type {
    fn from(elem: Elem) -> Self {
        match elem {
            Elem::BOOL => Self::int(1),
            Elem::Int(bits) | Elem::WideInt(bits) => Self::int(bits.into()),
            Elem::UInt(bits) | Elem::WideUInt(bits) => {
                TypeKind::Int(bits.into(), Signedness::Unsigned).into()
            }
            Elem::Float(format) => TypeKind::Float(format).into(),
            Elem::MxInt8 => TypeKind::MxInt8.into(),
            Elem::Complex(format) => TypeKind::Complex(Elem::Float(format).into()).into(),
            Elem::Scaled(value) => {
                let scale = Elem::Float(Float::F8E8M0FNU).into();
                TypeKind::BlockScaled { scale, value: value.elem().into(), scales: None }.into()
            }
        }
    }
}

impl Type {
    /// A signless integer.
    pub fn int(bits: u32) -> Self {
        TypeKind::Int(bits, Signedness::Signless).into()
    }

    pub fn index() -> Self {
        TypeKind::Index.into()
    }

    pub fn tensor(dims: &[Dim], element: Self) -> Self {
        let container = Container::Tensor { encoding: None };
        Shaped { container, dims: Some(dims.into()), element }.into()
    }

    pub fn vector(dims: &[Dim], element: Self) -> Self {
        let container = Container::Vector { scalable: 0 };
        Shaped { container, dims: Some(dims.into()), element }.into()
    }

    pub fn unranked_tensor(element: Self) -> Self {
        Shaped { container: Container::Tensor { encoding: None }, dims: None, element }.into()
    }

    pub fn function(inputs: Vec<Self>, results: Vec<Self>) -> Self {
        TypeKind::Function { inputs, results }.into()
    }

    /// A dialect's type that has no parameters, such as `!hal.fence`.
    pub fn bare(name: &str) -> Self {
        TypeKind::Dialect { name: name.into(), body: None }.into()
    }

    /// The tensor type that has the shape and the elements of `value`.
    pub fn of_tensor(value: &ulpwise_tensor::Tensor) -> Self {
        Self::tensor(&Dim::from_shape(value.shape()), value.elem().into())
    }

    /// `!name<params>`.
    pub fn dialect(name: &str, params: impl IntoIterator<Item = Param>) -> Self {
        TypeKind::Dialect { name: name.into(), body: Some(Body::new(params)) }.into()
    }

    /// The parameters of `!wanted<…>`.
    pub fn params_of(&self, wanted: &str) -> Option<&[Param]> {
        match self.kind() {
            TypeKind::Dialect { name, body: Some(body) } if **name == *wanted => {
                Some(body.params())
            }
            _ => None,
        }
    }

    pub fn kind(&self) -> &TypeKind {
        &self.0
    }

    pub fn shaped(&self) -> Option<&Shaped> {
        match self.kind() {
            TypeKind::Shaped(shaped) => Some(shaped),
            _ => None,
        }
    }

    pub fn signature(&self) -> Option<(&[Self], &[Self])> {
        match self.kind() {
            TypeKind::Function { inputs, results } => Some((inputs, results)),
            _ => None,
        }
    }

    pub fn is_tensor(&self) -> bool {
        matches!(self.shaped(), Some(Shaped { container: Container::Tensor { .. }, .. }))
            || self.is_torch_tensor()
    }

    pub fn is_memref(&self) -> bool {
        matches!(self.shaped(), Some(Shaped { container: Container::MemRef { .. }, .. }))
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.shaped(), Some(Shaped { container: Container::Vector { .. }, .. }))
    }

    pub fn is_scalable(&self) -> bool {
        matches!(self.shaped(), Some(Shaped { container: Container::Vector { scalable: 1.. }, .. }))
    }

    pub fn is_index(&self) -> bool {
        matches!(self.kind(), TypeKind::Index)
    }

    /// Whether this is an integer of any width and signedness. `index` is not one.
    pub fn is_int(&self) -> bool {
        matches!(self.kind(), TypeKind::Int(..))
    }

    pub fn is_signless(&self) -> bool {
        matches!(self.kind(), TypeKind::Int(_, Signedness::Signless))
    }

    /// Whether this is the signless integer of this width.
    pub fn is_i(&self, bits: u32) -> bool {
        *self.kind() == TypeKind::Int(bits, Signedness::Signless)
    }

    pub fn is_float(&self) -> bool {
        matches!(self.kind(), TypeKind::Float(_) | TypeKind::WideFloat(_))
    }

    pub fn is_complex(&self) -> bool {
        matches!(self.kind(), TypeKind::Complex(_))
    }

    /// `container` is `tensor`, `memref` or `vector`.
    pub fn can_be_element_of(&self, container: &str) -> bool {
        match self.kind() {
            TypeKind::Shaped(_) if self.is_memref() => container == "memref",
            TypeKind::Shaped(_) => self.is_vector() && container != "vector",
            TypeKind::Complex(_) => container != "vector",
            TypeKind::None | TypeKind::Token | TypeKind::Tuple(_) | TypeKind::Function { .. } => {
                false
            }
            _ => true,
        }
    }

    pub fn is_token(&self) -> bool {
        matches!(self.kind(), TypeKind::Dialect { name, .. } if matches!(&**name, "stablehlo.token" | "torch.none" | "hal.fence"))
    }

    /// Replaces each tuple type by its members, recursively, and drops the token types. Torch's
    /// types become [builtin](Self::builtin) ones.
    pub fn flatten(types: &[Self]) -> Vec<Self> {
        let leaves = |ty: &Self| match ty.kind() {
            TypeKind::Tuple(members) => Self::flatten(members),
            _ if let Some(members) = ty.torch_members("tuple") => Self::flatten(&members),
            _ => Vec::from_iter((!ty.is_token()).then(|| ty.builtin())),
        };
        types.iter().flat_map(leaves).collect()
    }

    /// The width of an integer or a float.
    pub fn bit_width(&self) -> Option<u32> {
        match *self.kind() {
            TypeKind::Int(bits, _) | TypeKind::WideFloat(bits) => Some(bits),
            TypeKind::Float(format) => Some(format.bits()),
            _ => None,
        }
    }

    /// The element type of a tensor, memref or vector. Any other type is its own.
    pub fn element(&self) -> &Self {
        self.shaped().map_or(self, |shaped| &shaped.element)
    }

    /// The dims of a ranked tensor, memref or vector.
    pub fn dims(&self) -> Option<&[Dim]> {
        self.shaped()?.dims.as_deref()
    }

    pub fn rank(&self) -> Option<usize> {
        self.dims().map(<[Dim]>::len)
    }

    /// The layout of a memref, unless it is the identity.
    pub fn layout(&self) -> Option<&Attr> {
        match &self.shaped()?.container {
            Container::MemRef { layout, .. } => layout.as_ref(),
            _ => None,
        }
    }

    /// The memory space of a memref, unless it is the default.
    pub fn memory_space(&self) -> Option<&Attr> {
        match &self.shaped()?.container {
            Container::MemRef { space, .. } => space.as_ref(),
            _ => None,
        }
    }

    /// The size along `axis`, or `?` if there is no such axis or the type is unranked.
    pub fn dim(&self, axis: usize) -> Dim {
        self.dims().and_then(|dims| dims.get(axis).copied()).unwrap_or(Dim::DYNAMIC)
    }

    /// The shape of this type's values, if it is static. That of a scalar is empty.
    pub fn shape(&self) -> Option<Shape> {
        match self.kind() {
            _ if self.may_hide_rank() || self.torch_name() == Some("list") => None,
            TypeKind::Shaped(shaped) => {
                shaped.dims.as_ref()?.iter().map(|dim| dim.known()?.try_into().ok()).collect()
            }
            &TypeKind::TosaShape(rank) => Some(Shape::from_slice(&[rank.into()])),
            _ => Some(Shape::new()),
        }
    }

    /// The same container with other dims. A type that is not shaped is unchanged.
    pub fn with_dims(&self, dims: &[Dim]) -> Self {
        match self.shaped() {
            Some(shaped) if shaped.dims.as_deref() != Some(dims) => {
                Shaped { dims: Some(dims.into()), ..shaped.clone() }.into()
            }
            _ => self.clone(),
        }
    }

    /// The same container and dims with another element type.
    pub fn with_element(&self, element: Self) -> Self {
        match self.shaped() {
            Some(shaped) if shaped.element == element => self.clone(),
            Some(shaped) => Shaped { element, ..shaped.clone() }.into(),
            None => element,
        }
    }

    /// Whether values of both types could have the same shape.
    pub fn shape_agrees(&self, other: &Self) -> bool {
        self.dims().zip(other.dims()).is_none_or(|(ours, theirs)| {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, &b)| a.agrees(b))
        })
    }

    /// The element type, if this type holds exactly one element: a scalar, or a tensor or vector of
    /// rank 0.
    pub fn single(&self) -> Option<Elem> {
        let elem = self.elem()?;
        let is_single = !self.is_memref() && self.shape().is_some_and(|shape| shape.is_empty());
        is_single.then_some(elem)
    }

    /// The element type that the evaluator uses for this type, or `None` if it cannot be evaluated.
    ///
    /// A signless integer is read as signed, except that `i1` is a boolean. `index` has 64 bits,
    /// and so has a pointer.
    pub fn elem(&self) -> Option<Elem> {
        Some(match self.element().kind() {
            TypeKind::Int(1, Signedness::Signless) => Elem::BOOL,
            &TypeKind::Int(bits @ 1..=64, Signedness::Unsigned) => Elem::UInt(bits as u8),
            &TypeKind::Int(bits @ 1..=64, _) => Elem::Int(bits as u8),
            &TypeKind::Int(bits @ 65..=128, Signedness::Unsigned) => Elem::WideUInt(bits as u8),
            &TypeKind::Int(bits @ 65..=128, _) => Elem::WideInt(bits as u8),
            TypeKind::Index | TypeKind::TosaShape(_) => Elem::I64,
            &TypeKind::Float(format) => Elem::Float(format),
            TypeKind::MxInt8 => Elem::MxInt8,
            TypeKind::Complex(part) => match part.elem()? {
                Elem::Float(format @ (Float::F32 | Float::F64)) => Elem::Complex(format),
                _ => return None,
            },
            TypeKind::BlockScaled { scale, value, .. } => match (scale.elem()?, value.elem()?) {
                (Elem::Float(Float::F8E8M0FNU), Elem::MxInt8) => Elem::Scaled(MxValue::Int8),
                (Elem::Float(Float::F8E8M0FNU), Elem::Float(format))
                    if format.bits() <= 8 && format.spec().signed =>
                {
                    Elem::Scaled(MxValue::Float(format))
                }
                _ => return None,
            },
            _ if self.element().is_pointer() || self.element().is_triton_pointer() => Elem::I64,
            _ => return self.quantized_storage().or_else(|| self.torch_elem()),
        })
    }

    /// The integer that stores this type's elements, if they are quantized. That includes
    /// `!quant.any`, and `!quant.uniform` with a scale for each block, which start with that type.
    pub fn quantized_storage(&self) -> Option<Elem> {
        match self.element().kind() {
            TypeKind::Quantized(quantized) => Some(quantized.storage),
            TypeKind::Dialect { name, body }
                if matches!(&**name, "quant.any" | "quant.uniform") =>
            {
                let storage = body.as_ref()?.params().first()?.terms().first()?.as_type()?;
                storage.elem().filter(|elem| elem.is_int())
            }
            _ => None,
        }
    }
}
