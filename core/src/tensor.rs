//! The values that go into a function and come out of it.

use std::fmt;
use std::str::FromStr;

use ulpwise_ir::Type;
use ulpwise_kernel::eager::dense;
use ulpwise_kernel::{Context, Fault, Limits};
use ulpwise_num::Elem;
use ulpwise_tensor::Tensor as Array;
use ulpwise_values::{self as values, Bytes, Data, Form, Input, Output, untyped};

use crate::{Element, ElementType, Error, Result};

/// An immutable array of numbers. Cloning it copies no elements.
///
/// It stands for any argument or result: a scalar has rank 0, and a vector or a memref is its
/// elements. Elements are always given and taken in row-major order. Two tensors are equal if their
/// element types, shapes and bits are, so a NaN equals itself and -0 differs from 0.
///
/// ```
/// use ulpwise_core::{ElementType, Tensor};
///
/// let matrix = Tensor::from_slice(&[1i32, 2, 3, 4], [2, 2])?;
/// assert_eq!(matrix.to_string(), "dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>");
/// assert_eq!(matrix, "2x2xi32=1 2 3 4".parse()?);
///
/// // Rust has no f16, so its values are given as f64, or as bits.
/// let halves = Tensor::from_f64(ElementType::F16, &[1.0, 2049.0], [2])?;
/// assert_eq!(halves.to_f64()?, [1.0, 2048.0]);
/// assert!(halves.bits().eq([0x3C00, 0x6800]));
/// # Ok::<(), ulpwise_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Tensor {
    /// The type that it is printed with: for a result, the one in the function's signature.
    ty: Type,
    /// Every element is defined, and none has a shadow value.
    array: Array,
}

impl Tensor {
    pub(crate) fn typed(ty: &Type, array: Array) -> Self {
        Self { ty: ty.clone(), array: array.with_shadow_value(None) }
    }

    pub(crate) fn array(&self) -> &Array {
        &self.array
    }

    fn new(array: Array) -> Self {
        Self { ty: Type::of_tensor(&array), array }
    }

    /// A copy of `elements`, of which there must be as many as `shape` holds.
    pub fn from_slice<T: Element>(elements: &[T], shape: impl AsRef<[u64]>) -> Result<Self> {
        let (elem, shape) = (T::TYPE.0, shape.as_ref());
        untyped::check_shape(elem, shape, elements.len() as u64).map_err(blame("the slice"))?;
        let mut buffer = unlimited().allocate_unfilled(elem, shape).map_err(blame("the slice"))?;
        for (bytes, element) in buffer.bytes_mut().chunks_exact_mut(size_of::<T>()).zip(elements) {
            element.write(bytes);
        }
        Ok(Self::new(Array::new(elem, shape, buffer)))
    }

    /// A tensor of rank 0, which is also what an argument such as `i32` or `index` takes.
    pub fn scalar<T: Element>(value: T) -> Self {
        Self::from_slice(&[value], []).expect("rank 0 holds one element")
    }

    /// Rounds each of `numbers` to the float type `ty`, to nearest even.
    pub fn from_f64(ty: ElementType, numbers: &[f64], shape: impl AsRef<[u64]>) -> Result<Self> {
        let Some(format) = ty.0.float() else {
            return Err(Error::input(format!(
                "expected a float type to round to, found {ty}: use `from_slice` or `from_bits`"
            )));
        };
        Self::from_bits(ty, numbers.iter().map(|&number| format.from_f64(number)), shape)
    }

    /// A tensor from the bit pattern of each element, as [`bits`](Self::bits) gives them.
    pub fn from_bits<Bits: Into<u128>>(
        ty: ElementType,
        patterns: impl IntoIterator<Item = Bits, IntoIter: ExactSizeIterator>,
        shape: impl AsRef<[u64]>,
    ) -> Result<Self> {
        let (patterns, shape) = (patterns.into_iter(), shape.as_ref());
        untyped::check_shape(ty.0, shape, patterns.len() as u64).map_err(blame("the list"))?;
        let mut buffer = unlimited().allocate(ty.0, shape).map_err(blame("the list"))?;
        for (position, bits) in patterns.map(Into::into).enumerate() {
            if u128::BITS - bits.leading_zeros() > ty.bits() {
                return Err(Error::input(format!(
                    "element {position} is {bits:#X}, which has more bits than the {} of {ty}",
                    ty.bits()
                )));
            }
            buffer.store_wide(ty.size(), position, bits);
        }
        Ok(Self::new(Array::new(ty.0, shape, buffer)))
    }

    /// Reads elements as numpy and `ml_dtypes` hold them: little-endian, and at least a byte each.
    pub fn from_bytes(ty: ElementType, bytes: &[u8], shape: impl AsRef<[u64]>) -> Result<Self> {
        let array = untyped::read_bin(&file(bytes), ty.0, shape.as_ref(), &mut unlimited());
        array.map(Self::new).map_err(blame("the data"))
    }

    /// Reads the contents of a `.npy` file whose element type is one of numpy's own.
    pub fn from_npy(bytes: &[u8]) -> Result<Self> {
        let array = untyped::read_npy(&file(bytes), None, &mut unlimited());
        array.map(Self::new).map_err(blame("the file"))
    }

    /// Reads a `.npy` file as elements of `ty`. Types that numpy lacks, such as bf16, may be stored
    /// as `ml_dtypes` does it, or as integers that hold their bits.
    pub fn from_npy_as(ty: ElementType, bytes: &[u8]) -> Result<Self> {
        let array = untyped::read_npy(&file(bytes), Some(ty.0), &mut unlimited());
        array.map(Self::new).map_err(blame("the file"))
    }

    /// The type of the elements.
    pub fn element_type(&self) -> ElementType {
        ElementType(self.array.elem())
    }

    /// The size of each axis.
    pub fn shape(&self) -> &[u64] {
        self.array.shape()
    }

    /// How many elements there are.
    pub fn count(&self) -> u64 {
        self.array.count()
    }

    /// The bit pattern of each element. A complex number has its real part in the low half.
    pub fn bits(&self) -> impl Iterator<Item = u128> + '_ {
        self.array.bits()
    }

    /// The elements, which must be of type `T`. MLIR's integers have no sign, so an `i8` can be read
    /// as `i8` or as `u8`.
    pub fn to_vec<T: Element>(&self) -> Result<Vec<T>> {
        if self.array.elem().unsigned() != T::TYPE.0.unsigned() {
            return Err(Error::input(format!(
                "the elements are {}, but {} was asked for: use `to_f64` or `bits`",
                self.element_type(),
                T::TYPE
            )));
        }
        let array = self.expanded()?;
        let bytes = array.dense_bytes().expect("the array was made dense");
        Ok(bytes.chunks_exact(size_of::<T>()).map(T::read).collect())
    }

    /// The value of each element, which must be real and have at most 64 bits. Only integers beyond
    /// 2^53 are rounded.
    pub fn to_f64(&self) -> Result<Vec<f64>> {
        let elem = self.array.elem();
        if !elem.fits_register() {
            return Err(Error::input(format!("an f64 cannot hold a {elem}: use `bits`")));
        }
        Ok(self.expanded()?.bits().map(|bits| elem.to_f64(bits as u64)).collect())
    }

    /// The elements as [`from_bytes`](Self::from_bytes) reads them. Most tensors share these bytes.
    pub fn to_bytes(&self) -> Result<Bytes> {
        self.single_file(Form::Bin)
    }

    /// The contents of a `.npy` file.
    pub fn to_npy(&self) -> Result<Bytes> {
        self.single_file(Form::Npy)
    }

    /// An MLIR literal that parses back to the same bits. `Display` cuts a long one short.
    pub fn to_literal(&self) -> Result<String> {
        match self.to_output(Form::Literal)? {
            Output::Text(literal) => Ok(literal),
            Output::File(_) => unreachable!("a literal is text"),
        }
    }

    /// The tensor in any form. A block-scaled one makes two files, and only this gives both.
    pub fn to_output(&self, form: Form) -> Result<Output> {
        self.output_within(form, &mut Context::default())
    }

    /// The tensor as an input of a [link](crate::link) or of a [search](crate::compare::Search).
    pub fn to_input(&self) -> Result<Input> {
        let inputs = values::spell(std::slice::from_ref(&self.array), &mut Context::default());
        Ok(inputs.map_err(Error::unlocated)?.remove(0))
    }

    pub(crate) fn output_within(&self, form: Form, context: &mut Context) -> Result<Output> {
        values::output(form, &self.ty, &self.array, context).map_err(Error::unlocated)
    }

    /// A splat stands for any number of elements, so writing them out is held to a memory limit.
    fn expanded(&self) -> Result<Array> {
        dense(&mut Context::default(), &self.array).map_err(blame("the tensor"))
    }

    fn single_file(&self, form: Form) -> Result<Bytes> {
        if let Elem::Scaled(_) = self.array.elem() {
            let message = "a block-scaled tensor is stored as values and scales: use `to_output`";
            return Err(Error::input(message.into()));
        }
        match self.to_output(form)? {
            Output::File(data) => Ok(data.bytes),
            Output::Text(_) => unreachable!("the form is that of a file"),
        }
    }
}

/// For copies of data that the caller already holds.
fn unlimited() -> Context {
    Context::new(Limits { steps: u64::MAX, memory: u64::MAX })
}

fn file(bytes: &[u8]) -> Data {
    Data { bytes: ulpwise_tensor::Buffer::from_bytes(bytes).into(), scales: None }
}

fn blame(subject: &str) -> impl Fn(Fault) -> Error {
    move |fault| Error::unlocated(values::blame(subject, fault))
}

/// Parses an MLIR literal, such as `dense<[1.0, 2.0]> : tensor<2xf16>` or `7 : i32`, or what
/// `runner` takes after `--input=` if that names its type, such as `2xf16=1 2` or `64xf32=normal`.
impl FromStr for Tensor {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (ty, array) =
            untyped::parse(text, &mut Context::default()).map_err(Error::unlocated)?;
        Ok(Self { ty, array })
    }
}

/// Writes an MLIR literal, cut short after 256 elements.
impl fmt::Display for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_output(Form::Preview) {
            Ok(Output::Text(literal)) => f.write_str(&literal),
            _ => unreachable!("a preview is text, and needs no memory"),
        }
    }
}

impl fmt::Debug for Tensor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Tensor {
    fn eq(&self, other: &Self) -> bool {
        self.array.same_bits(&other.array)
    }
}

impl Eq for Tensor {}
