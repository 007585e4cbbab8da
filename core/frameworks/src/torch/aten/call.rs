//! What the definition of a PyTorch operator sees of one use of it, and its type promotion.

use std::cell::Cell;
use std::ops::Range;

use ulpwise_array::{
    Array, Canvas, Fault, Priority, Result, category, checked_shape, invalid, require, result_elem,
};
use ulpwise_ir::{Type, ValueId};
use ulpwise_num::{Elem, Float};
use ulpwise_op::OpView;
use ulpwise_tensor::Shape;

use super::quantized;
use crate::Item;

/// PyTorch's numbers for element types. A quantized type is listed as the one that stores it.
pub const DTYPES: [(i64, Elem); 19] = [
    (0, Elem::UInt(8)),
    (1, Elem::I8),
    (2, Elem::I16),
    (3, Elem::I32),
    (4, Elem::I64),
    (5, Elem::F16),
    (6, Elem::F32),
    (7, Elem::F64),
    (9, Elem::Complex(Float::F32)),
    (10, Elem::Complex(Float::F64)),
    (11, Elem::BOOL),
    (12, Elem::I8),
    (13, Elem::UInt(8)),
    (14, Elem::I32),
    (15, Elem::BF16),
    (23, Elem::Float(Float::F8E5M2)),
    (24, Elem::Float(Float::F8E4M3FN)),
    (25, Elem::Float(Float::F8E5M2FNUZ)),
    (26, Elem::Float(Float::F8E4M3FNUZ)),
];

/// What is known of an op before it runs.
pub struct Site {
    name: &'static str,
    parameters: Vec<Parameter>,
    declared: Vec<Type>,
}

struct Parameter {
    name: &'static str,
    is_tensor: bool,
    /// For a quantized tensor, the inputs that hold its scale, its zero point and any axis.
    quantization: Option<Range<usize>>,
}

impl Site {
    /// Adds to `inputs` the scales and the zero points of the op's quantized operands.
    pub fn new(
        op: &OpView,
        name: &'static str,
        names: &[&'static str],
        inputs: &mut Vec<ValueId>,
    ) -> ulpwise_diag::Result<Self> {
        let mut parameters = Vec::new();
        for (&parameter, &operand) in names.iter().zip(op.operands()) {
            let (ty, start) = (op.ty(operand), inputs.len());
            inputs.extend(quantized::parameters(op, name, operand)?);
            let members = ty.torch_members("optional").unwrap_or_default();
            parameters.push(Parameter {
                name: parameter,
                is_tensor: members.first().unwrap_or(ty).is_torch_tensor(),
                quantization: (inputs.len() > start).then_some(start..inputs.len()),
            });
        }
        Ok(Self { name, parameters, declared: op.result_types().cloned().collect() })
    }
}

/// One use of an operator. Its operands are read by the names of their parameters.
pub struct Call<'a> {
    pub canvas: &'a Canvas,
    site: &'a Site,
    inputs: Vec<Item>,
    /// The type of the first operand that was widened, to which the results are rounded.
    narrow: Cell<Option<Elem>>,
    /// Whether an operand of rank 0 was given an axis, which the results must lose.
    has_added_axis: Cell<bool>,
}

impl<'a> Call<'a> {
    pub fn new(canvas: &'a Canvas, site: &'a Site, inputs: Vec<Item>) -> Self {
        Self { canvas, site, inputs, narrow: Cell::new(None), has_added_axis: Cell::new(false) }
    }

    /// The form that is called, such as `add.Tensor`.
    pub fn name(&self) -> &'static str {
        self.site.name
    }

    /// The name without its overload, such as `add`.
    pub fn stem(&self) -> &'static str {
        self.name().split('.').next().unwrap_or_default()
    }

    /// The number of spatial axes in a name such as `max_pool2d`.
    pub fn spatial_rank(&self) -> usize {
        self.name().chars().find_map(|c| c.to_digit(10)).unwrap_or(0) as usize
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.site.parameters.iter().position(|parameter| parameter.name == name)
    }

    pub fn item(&self, name: &str) -> &Item {
        self.position(name).map_or(&Item::None, |at| &self.inputs[at])
    }

    /// Whether this form has the parameter, and it is not `None`.
    pub fn has(&self, name: &str) -> bool {
        !matches!(self.item(name), Item::None)
    }

    /// Whether the operand is a Python number.
    pub fn is_number(&self, name: &str) -> bool {
        self.position(name).is_some_and(|at| !self.site.parameters[at].is_tensor)
    }

    /// The scale, the zero point and any axis of an operand, if it is quantized.
    pub fn quantization(&self, name: &str) -> Option<&[Item]> {
        Some(&self.inputs[self.site.parameters[self.position(name)?].quantization.clone()?])
    }

    /// A tensor, a number or a list of numbers, as it was given. Only this form has a value to read.
    pub fn array(&self, name: &str) -> Result<Array> {
        match self.item(name) {
            Item::Array(array) => Ok(array.clone()),
            _ => Err(invalid!("needs a tensor or a number as its '{name}'")),
        }
    }

    pub fn optional(&self, name: &str) -> Result<Option<Array>> {
        self.has(name).then(|| self.array(name)).transpose()
    }

    /// Floats of under 32 bits as f32, which PyTorch computes them in. The results are rounded back.
    pub fn widen(&self, array: &Array) -> Array {
        self.narrow.set(self.narrow.get().or(Some(array.elem())));
        array.widened()
    }

    pub fn wide(&self, name: &str) -> Result<Array> {
        Ok(self.widen(&self.array(name)?))
    }

    /// An operand in the type of `other`.
    pub fn like(&self, name: &str, other: &Array) -> Result<Array> {
        Ok(self.array(name)?.cast(other.elem()))
    }

    pub fn optional_like(&self, name: &str, other: &Array) -> Result<Option<Array>> {
        self.has(name).then(|| self.like(name, other)).transpose()
    }

    /// The type in which these operands meet, which is at least of the category of `least`. The
    /// declared type of the result overrides PyTorch's rule, as it does in torch-mlir's lowerings,
    /// unless it is of a lower category.
    pub fn common(&self, names: &[&str], least: Elem) -> Result<Elem> {
        let mut operands = vec![(least, Priority::Number)];
        for name in names.iter().filter(|name| self.has(name)) {
            let array = self.array(name)?;
            let priority = match array.rank() {
                _ if self.is_number(name) => Priority::Number,
                0 => Priority::Scalar,
                _ => Priority::Tensor,
            };
            operands.push((array.elem(), priority));
        }
        let own =
            result_elem(&operands).ok_or_else(|| invalid!("has operands with no common type"))?;
        Ok(self.declared(0).filter(|&elem| category(elem) >= category(own)).unwrap_or(own))
    }

    /// An operand rounded to `elem`, and then [widened](Self::widen).
    pub fn promoted(&self, name: &str, elem: Elem) -> Result<Array> {
        Ok(self.widen(&self.array(name)?.cast(elem)))
    }

    /// `self` as floats or complex numbers, widened.
    pub fn real(&self) -> Result<Array> {
        self.promoted("self", self.common(&["self"], Elem::F32)?)
    }

    /// `self` and `other` in their [common](Self::common) type, widened.
    pub fn pair(&self, least: Elem) -> Result<[Array; 2]> {
        let elem = self.common(&["self", "other"], least)?;
        Ok([self.promoted("self", elem)?, self.promoted("other", elem)?])
    }

    pub fn int(&self, name: &str) -> Result<i64> {
        self.array(name)?.to_int()
    }

    pub fn int_or(&self, name: &str, default: i64) -> Result<i64> {
        if self.has(name) { self.int(name) } else { Ok(default) }
    }

    /// An integer that is not negative.
    pub fn size(&self, name: &str) -> Result<u64> {
        Ok(checked_shape(&[self.int(name)?])?[0])
    }

    /// A boolean, which is false if it is absent.
    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.int_or(name, 0)? != 0)
    }

    pub fn float(&self, name: &str) -> Result<f64> {
        self.array(name)?.to_float()
    }

    pub fn float_or(&self, name: &str, default: f64) -> Result<f64> {
        if self.has(name) { self.float(name) } else { Ok(default) }
    }

    /// One integer or a list of them, which is empty if it is absent.
    pub fn ints(&self, name: &str) -> Result<Vec<i64>> {
        if self.has(name) { self.array(name)?.to_ints() } else { Ok(Vec::new()) }
    }

    pub fn shape(&self, name: &str) -> Result<Shape> {
        checked_shape(&self.array(name)?.to_ints()?)
    }

    /// An integer of at least `least` for each of `count` axes. One may stand for all, and `least`
    /// does if there is none.
    pub fn per_axis(&self, name: &str, count: usize, least: i64) -> Result<Vec<i64>> {
        let values = match self.ints(name)? {
            values if values.len() < 2 => vec![*values.first().unwrap_or(&least); count],
            values => values,
        };
        let fits = values.len() == count && values.iter().all(|&value| value >= least);
        require!(
            fits,
            "needs {count} values of at least {least} as its '{name}', but got {values:?}"
        );
        Ok(values)
    }

    /// A string that is one of `cases`. The first is the default.
    pub fn choice(&self, name: &str, cases: &[&'static str]) -> Result<&'static str> {
        let word = if self.has(name) { self.item(name).text()? } else { cases[0] };
        let case = cases.iter().find(|case| **case == word).copied();
        case.ok_or_else(|| {
            Fault::Unsupported(format!("cannot be evaluated with '{name}' = {word:?}"))
        })
    }

    pub fn axis(&self, name: &str, array: &Array) -> Result<usize> {
        array.axis(self.int(name)?)
    }

    /// The axes to reduce, which are all if none are listed. A tensor of rank 0 may list one.
    pub fn axes(&self, name: &str, array: &Array) -> Result<Vec<usize>> {
        match &self.ints(name)?[..] {
            [] => Ok(array.axes_from(0)),
            [0 | -1] if array.rank() == 0 => Ok(Vec::new()),
            listed => array.axes(listed),
        }
    }

    /// `array` and its axis `dim`. A tensor of rank 0 counts as having one axis.
    pub fn along(&self, array: Array) -> Result<(Array, usize)> {
        self.has_added_axis.set(array.rank() == 0);
        let array = if array.rank() == 0 { array.ravel()? } else { array };
        let axis = self.axis("dim", &array)?;
        Ok((array, axis))
    }

    pub fn result_count(&self) -> usize {
        self.site.declared.len()
    }

    /// The element type that the op declares for a result.
    pub fn declared(&self, number: usize) -> Option<Elem> {
        self.site.declared.get(number)?.elem()
    }

    /// The type that `dtype` names, or else the declared one, or else `default`.
    pub fn dtype(&self, default: Elem) -> Result<Elem> {
        if !self.has("dtype") {
            return Ok(self.declared(0).unwrap_or(default));
        }
        // The later numbers differ between PyTorch and torch-mlir.
        let number = self.int("dtype")?;
        let listed = DTYPES.iter().find(|row| row.0 == number).map(|row| row.1);
        let elem = listed.or(self.declared(0));
        elem.ok_or_else(|| {
            Fault::Unsupported(format!("cannot be evaluated with 'dtype' = {number}"))
        })
    }

    /// Undefined elements for a result that only PyTorch's own backward pass can interpret.
    pub fn unspecified(&self, number: usize) -> Array {
        let shape = self.site.declared.get(number).and_then(Type::shape);
        let elem = self.declared(number).unwrap_or(Elem::I64);
        self.canvas.undefined(elem, shape.as_deref().unwrap_or(&[0]))
    }

    /// Gives a result its declared element type, or else the one that it was widened from. One
    /// element also takes its declared rank, since torch-mlir often writes `[1]` for `[]`.
    pub fn finish(&self, number: usize, mut result: Array) -> Result<Item> {
        let stated = self.site.declared.get(number).and_then(Type::shape);
        match stated.filter(|shape| shape.iter().all(|&size| size == 1)) {
            Some(shape) if result.count() == 1 => result = result.reshape(&shape)?,
            _ if result.count() == 1 && self.has_added_axis.get() => result = result.reshape(&[])?,
            _ => {}
        }
        let narrow = self.narrow.get().filter(|it| it.float().and(result.elem().float()).is_some());
        Ok(result.cast(self.declared(number).or(narrow).unwrap_or(result.elem())).into())
    }
}
