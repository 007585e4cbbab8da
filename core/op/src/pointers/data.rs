//! How the values of an LLVM type lie in memory, and how the evaluator holds them.
//!
//! Sizes and alignments are those of a 64-bit little-endian target, such as x86-64.
//!
//! A struct or an array whose scalars all have one element type is *flat*: its value is one tensor
//! of rank 1. That covers memref descriptors and arrays of vectors, so reading a field of one is
//! a plain load of an element. Any other is a tuple of its members.
//!
//! ```text
//! !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>     a tensor of 5 i64
//! !llvm.struct<(i8, array<2 x f32>)>                                (an i8, a tensor of 2 f32)
//! ```

use ulpwise_diag::Result;
use ulpwise_ir::{Llvm, Type};
use ulpwise_kernel::{Context, Fault, eager};
use ulpwise_num::Elem;
use ulpwise_tensor::{IndexMap, Shape, Tensor, element_count};

use crate::{Host, OpView, PointerAccess, SliceAccess, Value};

/// The most members that a value may have, with those of its members, unless they are flat.
const MAX_MEMBERS: u64 = 1 << 16;

/// The bytes that a load or a store of a scalar or a vector touches.
pub(super) fn stored(elem: Elem, shape: &[u64]) -> u64 {
    element_count(shape).saturating_mul(elem.bits().into()).div_ceil(8)
}

#[derive(Clone, Debug)]
pub struct Data {
    /// The distance from one value to the next in an array, padding included.
    pub size: u64,
    pub alignment: u64,
    /// The element type and the shape of the tensor that holds a value, unless a tuple does.
    pub tensor: Option<(Elem, Shape)>,
    parts: Parts,
    /// How many members there are to visit, at all depths.
    weight: u64,
}

#[derive(Clone, Debug)]
enum Parts {
    /// A scalar or a vector.
    None,
    Array(u64, Box<Data>),
    /// Each member with its offset.
    Struct(Vec<(u64, Data)>),
}

impl OpView<'_> {
    /// The layout of a type that the op only measures.
    pub fn layout_of(&self, ty: &Type) -> Result<Data> {
        Data::of(ty).ok_or_else(|| self.unsupported(format!("cannot be evaluated on '{ty}'")))
    }

    /// The layout of a type of which the op handles values.
    pub fn data(&self, ty: &Type) -> Result<Data> {
        let data = self.layout_of(ty)?;
        if data.weight > MAX_MEMBERS {
            return Err(self.unsupported(format!("handles a value of over {MAX_MEMBERS} members")));
        }
        Ok(data)
    }
}

impl Data {
    /// `None` if the type has no size that is known here.
    pub fn of(ty: &Type) -> Option<Self> {
        let mut data = match ty.llvm() {
            Some(Llvm::Array(count, element)) => Self::array(count, Self::of(element)?)?,
            Some(Llvm::Struct { members, is_packed }) => Self::structure(members, is_packed)?,
            _ if ty.shaped().is_some() && (!ty.is_vector() || ty.rank() > Some(1)) => return None,
            _ => {
                let (elem, shape) = ty.elem().zip(ty.shape()).filter(|_| !ty.is_scalable())?;
                let size = stored(elem, &shape).checked_next_power_of_two()?;
                let tensor = Some((elem, shape));
                Self { size, alignment: size, tensor, parts: Parts::None, weight: 1 }
            }
        };
        if data.is_contiguous() {
            data.weight = 1;
        }
        (data.size < 1 << 60).then_some(data)
    }

    fn array(count: u64, element: Self) -> Option<Self> {
        let size = element.size.checked_mul(count)?;
        let scalars = element.scalars().filter(|_| count > 0);
        let tensor = scalars.map(|(elem, each)| flat(elem, each.saturating_mul(count)));
        let (alignment, weight) = (element.alignment, element.weight.max(1).saturating_mul(count));
        Some(Self { size, alignment, tensor, parts: Parts::Array(count, element.into()), weight })
    }

    fn structure(types: &[Type], is_packed: bool) -> Option<Self> {
        let (mut members, mut end, mut alignment) = (Vec::new(), 0u64, 1);
        for ty in types {
            let member = Self::of(ty)?;
            let own = if is_packed { 1 } else { member.alignment };
            let offset = end.checked_next_multiple_of(own)?;
            (end, alignment) = (offset.checked_add(member.size)?, alignment.max(own));
            members.push((offset, member));
        }
        let join = |a: Option<(Elem, u64)>, b: Option<(Elem, u64)>| {
            a.zip(b).filter(|(a, b)| a.0 == b.0).map(|(a, b)| (a.0, a.1.saturating_add(b.1)))
        };
        let scalars = members.iter().map(|(_, member)| member.scalars()).reduce(join).flatten();
        let tensor = scalars.map(|(elem, count)| flat(elem, count));
        let weight = members.iter().map(|(_, member)| member.weight).fold(1, u64::saturating_add);
        let size = end.checked_next_multiple_of(alignment)?;
        Some(Self { size, alignment, tensor, parts: Parts::Struct(members), weight })
    }

    /// The type and the number of its scalars, if they all have one type.
    fn scalars(&self) -> Option<(Elem, u64)> {
        self.tensor.as_ref().map(|(elem, shape)| (*elem, element_count(shape)))
    }

    /// Whether its tensor lies in memory as a vector would.
    fn is_contiguous(&self) -> bool {
        let is_dense = |(elem, count): (Elem, u64)| {
            elem.fills_its_bytes() && stored(elem, &[count]) == self.size
        };
        matches!(self.parts, Parts::None) || self.scalars().is_some_and(is_dense)
    }

    /// The member with this number, which must exist, and its offset in bytes.
    pub fn member(&self, number: u64) -> (u64, &Self) {
        match &self.parts {
            Parts::Array(_, element) => (number.wrapping_mul(element.size), element),
            Parts::Struct(members) => (members[number as usize].0, &members[number as usize].1),
            Parts::None => (0, self),
        }
    }

    fn members(&self) -> impl Iterator<Item = (u64, &Self)> {
        let count = match &self.parts {
            Parts::None => 0,
            Parts::Array(count, _) => *count,
            Parts::Struct(members) => members.len() as u64,
        };
        (0..count).map(|number| self.member(number))
    }

    /// Where the member at `path` lies in the tensor of a flat aggregate.
    pub fn slice(&self, path: &[i64]) -> IndexMap {
        let count = |data: &Self| data.scalars().map_or(0, |(_, count)| count);
        let (start, member) = path.iter().fold((0, self), |(start, data), &number| {
            let before = match &data.parts {
                Parts::Array(_, element) => number as u64 * count(element),
                _ => data.members().take(number as usize).map(|(_, it)| count(it)).sum(),
            };
            (start + before, data.member(number as u64).1)
        });
        IndexMap::block(1, &[start as i64], member.tensor.as_ref().map_or(&[], |it| &it.1))
    }

    /// A value whose every tensor is made by `make`, from its element type and its shape.
    pub fn filled(&self, make: &impl Fn(Elem, &[u64]) -> Tensor) -> Value {
        match &self.tensor {
            Some((elem, shape)) => make(*elem, shape).into(),
            None => Value::Tuple(self.members().map(|(_, member)| member.filled(make)).collect()),
        }
    }

    /// The aggregate that has these members.
    pub fn assemble(&self, cx: &mut Context, members: Vec<Value>) -> Result<Value, Fault> {
        let Some((elem, _)) = self.tensor else { return Ok(Value::Tuple(members)) };
        let whole = cx.compute(Value::tensors(&members)?, |graph, members| {
            let mut parts = Vec::new();
            for member in members {
                let member = graph.reinterpret(member, elem);
                parts.push(graph.reshape(&member, &[member.count()])?);
            }
            graph.concat(&parts, 0)
        });
        whole.map(Value::from)
    }

    /// The member of `value` at a path that the type has.
    pub fn extract(&self, cx: &mut Context, value: &Value, path: &[i64]) -> Result<Value, Fault> {
        match (value, path) {
            (_, []) => Ok(value.clone()),
            (Value::Tuple(members), [first, rest @ ..]) => {
                self.member(*first as u64).1.extract(cx, &members[*first as usize], rest)
            }
            _ => eager::view(cx, value.tensor()?, &self.slice(path)).map(Value::from),
        }
    }

    /// `value` with another member at a path that the type has.
    pub fn insert(
        &self,
        cx: &mut Context,
        value: Value,
        path: &[i64],
        new: Value,
    ) -> Result<Value, Fault> {
        match (value, path) {
            (Value::Tuple(mut members), &[first, ref rest @ ..]) => {
                let (data, old) = (self.member(first as u64).1, &mut members[first as usize]);
                *old = data.insert(cx, std::mem::take(old), rest, new)?;
                cx.charge_steps(members.len() as u64).map(|()| Value::Tuple(members))
            }
            (Value::Tensor(tensor), [_, ..]) => {
                eager::insert(cx, tensor, &self.slice(path), new.tensor()?).map(Value::from)
            }
            _ => Ok(new),
        }
    }

    /// [`Self::load`] from the address in input `pointer`, if that just reads a run of elements.
    pub fn access(&self, pointer: usize, alignment: u64) -> Option<SliceAccess> {
        let &(elem, ref shape) = self.tensor.as_ref().filter(|_| self.is_contiguous())?;
        let access = SliceAccess::at(pointer, 0..0, IndexMap::block(1, &[0], shape));
        let pointer = Some(PointerAccess { elem, alignment });
        (shape.is_empty() || elem.fills_its_bytes()).then_some(SliceAccess { pointer, ..access })
    }

    /// [`Self::extract`] from the first input, if the aggregate is flat.
    pub fn member_access(&self, path: &[i64]) -> Option<SliceAccess> {
        let is_flat = self.tensor.is_some() && !path.is_empty();
        is_flat.then(|| SliceAccess::at(0, 0..0, self.slice(path)))
    }

    pub fn load(&self, host: &mut Host, address: u64) -> Result<Value, Fault> {
        if let Some((elem, shape)) = self.tensor.as_ref().filter(|_| self.is_contiguous()) {
            return host.load(address, *elem, shape).map(Value::from);
        }
        let mut members = Vec::new();
        for (offset, member) in self.members() {
            host.cx.charge_steps(8)?;
            members.push(member.load(host, address.wrapping_add(offset))?);
        }
        self.assemble(&mut host.cx, members)
    }

    pub fn store(&self, host: &mut Host, address: u64, value: &Value) -> Result<(), Fault> {
        if self.is_contiguous() {
            return host.store(address, value.tensor()?);
        }
        for (number, (offset, member)) in (0..).zip(self.members()) {
            host.cx.charge_steps(8)?;
            let value = self.extract(&mut host.cx, value, &[number])?;
            member.store(host, address.wrapping_add(offset), &value)?;
        }
        Ok(())
    }
}

fn flat(elem: Elem, count: u64) -> (Elem, Shape) {
    (elem, Shape::from_slice(&[count]))
}
