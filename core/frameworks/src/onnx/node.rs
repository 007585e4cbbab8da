//! How an ONNX operator is declared, and what its definition sees of one use of it.

use std::ops::Deref;
use std::sync::Arc;

use ulpwise_array::{Array, Canvas, Fault, Result, invalid};
use ulpwise_ir::Type;
use ulpwise_num::Elem;
use ulpwise_op::{Constraint, OpDef, OpView, Semantics, ensure, op};
use ulpwise_syntax::AttrKind;

use super::attributes::Attributes;
use crate::compose::is_none;
use crate::{Item, compose};

/// The number of inputs of an operator that takes any number.
pub const ANY: usize = usize::MAX;

/// An operator that still lacks its definition.
pub struct Operator {
    def: OpDef,
    max_inputs: usize,
    widens: bool,
}

/// Declares an operator that has up to `max_inputs` inputs and these attributes, in any opset.
#[inline(never)]
pub fn operator(name: &'static str, max_inputs: usize, attrs: &'static [&'static str]) -> Operator {
    let def = op(name).operands("inputs", Constraint::ANY).results("outputs", Constraint::ANY);
    let def =
        attrs.iter().fold(def, |def, name| def.hint(name, AttrKind::Any)).with_syntax(|syntax| {
            // Every release of onnx-mlir reads attributes from the dictionary.
            syntax.late_properties = attrs;
            syntax.wrapper = Some("torch.operator");
        });
    Operator { def, max_inputs, widens: false }
}

type Define = dyn Fn(&Node) -> Result<Vec<Item>> + Send + Sync;

impl Operator {
    /// Computes floats of under 32 bits in f32 and rounds each result once, as onnxruntime does on
    /// a CPU.
    pub fn in_f32(self) -> Self {
        Self { widens: true, ..self }
    }

    /// Defines an operator with one output.
    pub fn gives(self, define: impl Fn(&Node) -> Result<Array> + Send + Sync + 'static) -> OpDef {
        self.defined_by(Arc::new(move |node| define(node).map(one)))
    }

    /// Defines an operator with several outputs, of which an op may leave out the last.
    pub fn gives_all(
        self,
        define: impl Fn(&Node) -> Result<Vec<Array>> + Send + Sync + 'static,
    ) -> OpDef {
        self.defined_by(Arc::new(move |node| define(node).map(several)))
    }

    /// Defines an operator whose output may be a sequence, or absent.
    pub fn gives_item(self, define: fn(&Node) -> Result<Item>) -> OpDef {
        self.defined_by(Arc::new(move |node| Ok(vec![define(node)?])))
    }

    /// The declaration alone, for an operator that has a rule of its own.
    pub fn into_def(self) -> OpDef {
        self.def
    }

    #[inline(never)]
    fn defined_by(self, define: Arc<Define>) -> OpDef {
        let Self { def, max_inputs, widens } = self;
        def.rule(move |op| {
            let attributes = Attributes::of(op)?;
            let count = op.operands().len();
            ensure!(op, count <= max_inputs, "has {count} inputs, but takes at most {max_inputs}");
            Ok(semantics(op, attributes, widens, define.clone()))
        })
    }
}

#[inline(never)]
fn one(array: Array) -> Vec<Item> {
    vec![array.into()]
}

#[inline(never)]
fn several(arrays: Vec<Array>) -> Vec<Item> {
    arrays.into_iter().map(Item::Array).collect()
}

fn semantics(op: &OpView, attributes: Attributes, widens: bool, define: Arc<Define>) -> Semantics {
    let declared = Vec::from_iter(op.result_types().cloned());
    compose(op, move |canvas, inputs| {
        let node = Node { canvas, inputs, attributes: &attributes, declared: &declared, widens };
        let outputs = define(&node)?;
        if let Some(number) = (outputs.len()..declared.len()).find(|&number| node.wants(number)) {
            return Err(Fault::Unsupported(format!("cannot give output #{number}")));
        }
        Ok((0..).zip(outputs).map(|(number, output)| node.narrowed(number, output)).collect())
    })
}

/// One use of an operator. It has the methods of [`Attributes`] too.
pub struct Node<'a> {
    pub canvas: &'a Canvas,
    /// As they were given, which is never widened.
    pub inputs: Vec<Item>,
    attributes: &'a Attributes,
    declared: &'a [Type],
    widens: bool,
}

impl Deref for Node<'_> {
    type Target = Attributes;

    fn deref(&self) -> &Attributes {
        self.attributes
    }
}

impl Node<'_> {
    pub fn item(&self, number: usize) -> &Item {
        self.inputs.get(number).unwrap_or(&Item::None)
    }

    /// A required input in its own type, even if the operator computes [in f32](Operator::in_f32).
    /// Only this form has a value to read.
    pub fn raw(&self, number: usize) -> Result<&Array> {
        self.item(number).optional()?.ok_or_else(|| invalid!("requires input #{number}"))
    }

    pub fn input(&self, number: usize) -> Result<Array> {
        self.raw(number).map(|array| if self.widens { array.widened() } else { array.clone() })
    }

    pub fn optional(&self, number: usize) -> Result<Option<Array>> {
        self.item(number).optional()?.map(|_| self.input(number)).transpose()
    }

    /// Every input, of which there must be at least one.
    pub fn all_inputs(&self) -> Result<Vec<Array>> {
        (0..self.inputs.len().max(1)).map(|number| self.input(number)).collect()
    }

    /// The value of an optional input that is one integer.
    pub fn int_input(&self, number: usize) -> Result<Option<i64>> {
        self.item(number).optional()?.map(Array::to_int).transpose()
    }

    /// The value of an optional input that is one number.
    pub fn float_input(&self, number: usize) -> Result<Option<f64>> {
        self.item(number).optional()?.map(Array::to_float).transpose()
    }

    /// A list of integers that is an input in later opsets, and was an attribute in earlier ones.
    pub fn list(&self, number: usize, former_name: &str) -> Result<Option<Vec<i64>>> {
        match self.item(number).optional()? {
            Some(input) => input.to_ints().map(Some),
            None => self.ints(former_name),
        }
    }

    pub fn required_list(&self, number: usize, former_name: &str) -> Result<Vec<i64>> {
        self.list(number, former_name)?.ok_or_else(|| invalid!("requires its {former_name}"))
    }

    /// The attribute `axis`, as an axis of `array`.
    pub fn axis_of(&self, array: &Array, default: i64) -> Result<usize> {
        array.axis(self.int("axis", default)?)
    }

    pub fn output_count(&self) -> usize {
        self.declared.len()
    }

    /// Whether the op has this output.
    pub fn wants(&self, number: usize) -> bool {
        self.declared.get(number).is_some_and(|ty| !is_none(ty))
    }

    /// The element type that the op declares for an output.
    pub fn declared_elem(&self, number: usize) -> Option<Elem> {
        self.declared.get(number)?.elem()
    }

    /// Rounds an output that was computed in f32 to the narrow type that it shares with an input.
    fn narrowed(&self, number: usize, output: Item) -> Item {
        let mut given = self.inputs.iter().filter_map(|input| Some(input.array().ok()?.elem()));
        let declared = self.declared_elem(number);
        let narrow = given.find(|&elem| declared.is_none_or(|declared| declared == elem));
        match (output, narrow) {
            (Item::Array(wide), Some(elem @ Elem::Float(format)))
                if self.widens && wide.elem() == Elem::F32 && format.bits() < 32 =>
            {
                wide.cast(elem).into()
            }
            (output, _) => output,
        }
    }
}

/// Computes a function of real numbers on any array. Integers go through f64, and are truncated.
pub fn as_real(array: &Array, function: impl FnOnce(&Array) -> Result<Array>) -> Result<Array> {
    let real = if array.elem().is_int() { array.cast(Elem::F64) } else { array.clone() };
    Ok(function(&real)?.cast(array.elem()))
}
