//! Turns a function on arrays into the action of an op.

use ulpwise_array::{Array, Canvas, Fault, Result, invalid, require};
use ulpwise_ir::{Name, Type, TypeKind, ValueId};
use ulpwise_num::Elem;
use ulpwise_op::{Action, Env, OpView, Semantics, Value};
use ulpwise_tensor::Tensor;

/// An operand or a result, as the definition of an op sees it.
#[derive(Clone)]
pub enum Item {
    /// `!torch.none`, an omitted operand of ONNX, or an optional value that is absent.
    None,
    /// A tensor, a scalar, or a list of scalars, which has rank 1.
    Array(Array),
    Text(Name),
    /// A list of anything but scalars.
    List(Vec<Item>),
    Tuple(Vec<Item>),
}

impl From<Array> for Item {
    fn from(array: Array) -> Self {
        Self::Array(array)
    }
}

impl From<Vec<Array>> for Item {
    fn from(arrays: Vec<Array>) -> Self {
        Self::List(arrays.into_iter().map(Self::Array).collect())
    }
}

impl Item {
    pub fn array(&self) -> Result<&Array> {
        match self {
            Self::Array(array) => Ok(array),
            _ => Err(self.is_not("a tensor")),
        }
    }

    /// The array, unless the item is `None`.
    pub fn optional(&self) -> Result<Option<&Array>> {
        if let Self::None = self { Ok(None) } else { self.array().map(Some) }
    }

    /// The members of a list of tensors.
    pub fn arrays(&self) -> Result<Vec<Array>> {
        match self {
            Self::List(items) => items.iter().map(|item| item.array().cloned()).collect(),
            _ => Err(self.is_not("a list of tensors")),
        }
    }

    pub fn text(&self) -> Result<&str> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(self.is_not("a string")),
        }
    }

    fn is_not(&self, wanted: &str) -> Fault {
        let found = match self {
            Self::None => "none".into(),
            Self::Array(array) => array.to_string(),
            Self::Text(_) => "a string".into(),
            Self::List(_) => "a list".into(),
            Self::Tuple(_) => "a tuple".into(),
        };
        invalid!("needs {wanted}, but got {found}")
    }

    /// The item for a value whose tensors are the canvas's inputs from number `next` on.
    fn of(value: &Value, canvas: &Canvas, next: &mut usize) -> Self {
        let mut all =
            |values: &[Value]| values.iter().map(|it| Self::of(it, canvas, next)).collect();
        match value {
            Value::List(values) => Self::List(all(values)),
            Value::Tuple(values) => Self::Tuple(all(values)),
            Value::Text(text) => Self::Text(text.clone()),
            Value::Tensor(_) => {
                *next += 1;
                Self::Array(canvas.input(*next - 1, None))
            }
            _ => Self::None,
        }
    }

    /// Adds the item's arrays to `arrays`, and gives the value with a blank for each.
    fn into_outline(self, arrays: &mut Vec<Array>) -> Value {
        let mut all =
            |items: Vec<Self>| items.into_iter().map(|it| it.into_outline(arrays)).collect();
        match self {
            Self::None => Value::Token,
            Self::Text(text) => Value::Text(text),
            Self::List(items) => Value::List(all(items)),
            Self::Tuple(items) => Value::Tuple(all(items)),
            Self::Array(array) => {
                let blank = Tensor::scalar(array.elem(), 0);
                arrays.push(array);
                blank.into()
            }
        }
    }
}

/// Visits each tensor in the values, in order.
fn each_tensor(values: &mut [Value], visit: &mut dyn FnMut(&mut Tensor)) {
    for value in values {
        match value {
            Value::Tensor(tensor) => visit(tensor),
            Value::List(members) | Value::Tuple(members) => each_tensor(members, visit),
            _ => {}
        }
    }
}

pub(crate) fn is_none(ty: &Type) -> bool {
    *ty.kind() == TypeKind::None || ty.torch_name() == Some("none")
}

/// Whether every value of this type is held as one tensor.
fn is_array(ty: &Type) -> bool {
    ty.is_tensor() || ty.elem().is_some() || ty.torch_name() == Some("number")
}

/// The elements of a constant, or of a list of constant scalars.
fn known(env: Env, value: ValueId) -> Option<Tensor> {
    let constant = |value| {
        let op = env.view(env.module.defining_op(value)?).filter(|op| op.operands().is_empty())?;
        let Action::Constant(tensor) = op.semantics().ok()?.action else { return None };
        Some(tensor)
    };
    let op = &env.module[env.module.defining_op(value)?];
    if &*op.name != "torch.prim.ListConstruct" {
        return constant(value);
    }
    let elem = env.module.ty(value).elem()?;
    let bits = op.operands.iter().map(|&member| constant(member)?.bits().next());
    Some(Tensor::from_bits(elem, &[op.operands.len() as u64], bits.collect::<Option<Vec<_>>>()?))
}

/// An operand whose kind is known before the op runs.
enum Fixed {
    None,
    Text(Name),
    /// The graph's next input, with its value if that is a constant.
    Input(Option<Tensor>),
}

fn fixed(env: Env, value: ValueId) -> Option<Fixed> {
    let ty = env.module.ty(value);
    if is_none(ty) {
        return Some(Fixed::None);
    } else if is_array(ty) {
        return Some(Fixed::Input(known(env, value)));
    }
    let constant = env
        .view(env.module.defining_op(value)?)
        .filter(|it| it.name().starts_with("torch.constant."))?;
    Some(Fixed::Text(constant.attr("value")?.as_str()?.into()))
}

type Draw = dyn Fn(&Canvas, Vec<Item>) -> Result<Vec<Item>>;

/// The action that computes what `draw` makes of the op's operands. Any results beyond those that
/// the op declares are dropped. It is a fault if one has another element type than was declared.
///
/// If only tensors, scalars, `none` and constant strings are involved, the action is a graph, which
/// is drawn once for each set of shapes. An op on lists of tensors is drawn each time that it runs.
pub fn compose(
    op: &OpView,
    draw: impl Fn(&Canvas, Vec<Item>) -> Result<Vec<Item>> + 'static,
) -> Semantics {
    compose_on(op, op.operands(), Box::new(draw))
}

/// Like [`compose`], on any values in place of the op's operands.
pub(crate) fn compose_on(op: &OpView, inputs: &[ValueId], draw: Box<Draw>) -> Semantics {
    let declared = Vec::from_iter(op.result_types().cloned());
    let gpu = op.env.module.profile.gpu();
    let checked = move |canvas: &Canvas, operands| {
        canvas.multiply_on(gpu);
        check_results(draw(canvas, operands)?, &declared)
    };
    action(op, inputs, Box::new(checked)).for_any_shape()
}

fn action(op: &OpView, inputs: &[ValueId], draw: Box<Draw>) -> Semantics {
    let operands = inputs.iter().map(|&value| fixed(op.env, value)).collect::<Option<Vec<_>>>();
    match operands {
        Some(operands)
            if op.result_types().all(|ty| is_array(ty) || *ty.kind() == TypeKind::None) =>
        {
            let inputs = inputs.iter().copied().filter(|&value| is_array(op.ty(value)));
            as_graph(operands, draw).on(inputs)
        }
        _ => as_effect(draw).on(inputs.iter().copied()),
    }
}

fn as_graph(operands: Vec<Fixed>, draw: Box<Draw>) -> Semantics {
    Semantics::graph_all(move |graph, inputs| {
        Canvas::draw(graph, inputs, &mut |canvas| {
            let mut numbers = 0..;
            let items = operands.iter().map(|operand| match operand {
                Fixed::None => Item::None,
                Fixed::Text(text) => Item::Text(text.clone()),
                Fixed::Input(known) => {
                    canvas.input(numbers.next().unwrap_or(0), known.clone()).into()
                }
            });
            // A graph gives a tensor even for a result of type `none`, which nothing reads.
            let unused = || canvas.int(Elem::BOOL, 0);
            let results = draw(canvas, items.collect())?;
            results
                .iter()
                .map(|result| Ok(result.optional()?.cloned().unwrap_or_else(unused)))
                .collect()
        })
    })
}

fn as_effect(draw: Box<Draw>) -> Semantics {
    Semantics::effect(move |host, mut operands| {
        let (mut inputs, mut results) = (Vec::new(), Vec::new());
        each_tensor(&mut operands, &mut |tensor| inputs.push(tensor.clone()));
        let outputs = host.cx.compute_all(inputs, |graph, inputs| {
            Canvas::draw(graph, inputs, &mut |canvas| {
                let (mut next, mut arrays) = (0, Vec::new());
                let items = operands.iter().map(|value| Item::of(value, canvas, &mut next));
                let items = draw(canvas, items.collect())?;
                results.extend(items.into_iter().map(|item| item.into_outline(&mut arrays)));
                Ok(arrays)
            })
        })?;
        let mut outputs = outputs.into_iter();
        each_tensor(&mut results, &mut |blank| {
            *blank = outputs.next().expect("one for each blank")
        });
        Ok(results)
    })
}

fn check_results(mut results: Vec<Item>, declared: &[Type]) -> Result<Vec<Item>> {
    let count = results.len();
    results.resize(declared.len(), Item::None);
    for (number, (result, ty)) in results.iter_mut().zip(declared).enumerate() {
        if is_none(ty) {
            *result = Item::None;
            continue;
        }
        require!(number < count, "gives {count} result(s), but declares {}", declared.len());
        if is_array(ty) {
            let array = result.array()?;
            let rank = ty.builtin().rank().unwrap_or(0);
            let fits = ty.elem().is_none_or(|elem| elem == array.elem())
                && (ty.is_tensor() || array.rank() == rank);
            require!(fits, "gives {array}, but result #{number} is declared as '{ty}'");
        }
    }
    Ok(results)
}
