//! The resident values of one run of a loop's code, and the loan of their buffers.

use std::sync::Arc;

use ulpwise_kernel::{Contents, Context, Fault, MemRef, eager};
use ulpwise_num::Elem;
use ulpwise_op::Value;
use ulpwise_tensor::{Layout, Tensor};

use super::flow::Var;
use super::objects::Region;
use crate::optimized::code::Pc;
use crate::optimized::storage::Storage;

/// What code may assume about its settled registers and its residents.
#[derive(Clone, Default)]
pub struct Signature {
    pub views: Vec<View>,
    /// The bits of each settled register. Then for each view its offset in cells, its sizes and its
    /// strides. If it is the first of its buffer, the bytes in that and in its poison mask come
    /// before those. Last comes the address of each pointee. A number that differs from run to run
    /// is `None`, and the code reads it from the state.
    pub numbers: Vec<Option<i64>>,
}

#[derive(Clone, PartialEq)]
pub struct View {
    /// The first resident that has the same buffer.
    pub owner: usize,
    pub elem: Elem,
    /// The bytes for which the buffer's poison mask has one entry.
    pub cell_width: usize,
    pub rank: usize,
    /// Whether its accesses must be checked for races.
    pub is_tracked: bool,
    /// The alignment that its allocation states.
    pub alignment: Option<u64>,
    /// The position in `numbers` of its offset.
    pub first_number: usize,
}

impl View {
    /// The positions in `numbers` of the lengths of an owner's buffer and mask.
    pub fn lengths(&self) -> [usize; 2] {
        [self.first_number - 2, self.first_number - 1]
    }
}

impl Signature {
    pub fn admits(&self, found: &Self) -> bool {
        let mut numbers = self.numbers.iter().zip(&found.numbers);
        self.views == found.views && numbers.all(|(ours, found)| ours.is_none() || ours == found)
    }

    /// What holds for both, or just `found` if they have nothing in common.
    pub fn meet(&self, found: &Self) -> Self {
        let mut common = found.clone();
        if self.views == found.views {
            let numbers = common.numbers.iter_mut().zip(&self.numbers);
            numbers.for_each(|(found, ours)| *found = found.filter(|_| found == ours));
        }
        common
    }

    /// Each resident that is the first of its buffer, with its position.
    pub fn owners(&self) -> impl Iterator<Item = (usize, &View)> {
        self.views.iter().enumerate().filter(|(at, view)| view.owner == *at)
    }
}

pub struct Binding<'a> {
    pub region: &'a Region,
    values: Vec<Value>,
    /// The address of each pointee.
    addresses: Vec<u64>,
    /// For each resident, whether its buffer is written, through it or through a later one.
    is_written: Vec<bool>,
}

/// A buffer that has been taken out of its value.
pub struct Lent {
    pub contents: Contents,
    pub is_written: bool,
    /// For a tensor that is written, its type and layout, and how many elements are undefined.
    tensor: Option<(Elem, Layout, u64)>,
}

fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::MemRef(a), Value::MemRef(b)) => a.coincides(b) && a.elem() == b.elem(),
        (Value::Tensor(a), Value::Tensor(b)) => {
            let poison = |tensor: &Tensor| tensor.poison().map(std::ptr::from_ref);
            Arc::ptr_eq(a.buffer(), b.buffer())
                && (a.elem(), a.layout(), poison(a)) == (b.elem(), b.layout(), poison(b))
        }
        _ => false,
    }
}

impl<'a> Binding<'a> {
    /// Takes the residents other than the `pointees` from the objects that are live at `pc`. Gives
    /// `None`, having changed nothing, if the objects of one hold different values.
    pub fn take(
        region: &'a Region,
        storage: &mut Storage,
        pointees: Vec<(MemRef, u64)>,
        pc: Pc,
    ) -> Option<Self> {
        let mut values = Vec::with_capacity(region.residents.len());
        for resident in region.residents.iter().filter(|resident| resident.pointee.is_none()) {
            let live = resident.objects.iter().filter(|&&it| region.is_live(Var::Object(it), pc));
            let mut live = live.map(|&place| &storage.objects[place as usize]);
            let first = live.next().filter(|first| is_same(first, first))?;
            values.push(live.all(|other| is_same(first, other)).then(|| first.clone())?);
        }
        for &place in region.residents.iter().flat_map(|resident| &resident.objects) {
            if region.writes(Var::Object(place)) {
                storage.objects[place as usize] = Value::Token;
            }
        }
        let is_written = region.residents.iter().map(|resident| resident.is_written).collect();
        let addresses = pointees.iter().map(|pointee| pointee.1).collect();
        values.extend(pointees.into_iter().map(|pointee| Value::from(pointee.0)));
        Some(Self { region, values, addresses, is_written })
    }

    /// Gives the residents to the objects that are live at `pc`.
    pub fn put_back(self, storage: &mut Storage, pc: Pc) {
        for (resident, value) in self.region.residents.iter().zip(self.values) {
            for &place in &resident.objects {
                let var = Var::Object(place);
                if self.region.writes(var) && self.region.is_live(var, pc) {
                    storage.objects[place as usize] = value.clone();
                }
            }
        }
    }

    /// Makes the buffers ready to be lent, and describes them. `None` if one cannot be.
    pub fn prepare(&mut self, cx: &mut Context, storage: &Storage) -> Option<Signature> {
        let owner = |(at, value): (usize, &Value)| {
            let aliases = |other: &Value| match (value, other) {
                (Value::MemRef(ours), Value::MemRef(theirs)) => ours.aliases(theirs),
                _ => false,
            };
            self.values[..at].iter().position(aliases).unwrap_or(at)
        };
        let owners = Vec::from_iter(self.values.iter().enumerate().map(owner));
        (0..owners.len()).for_each(|at| self.is_written[owners[at]] |= self.is_written[at]);
        let settled = self.region.settled.iter().map(|&place| storage.cells[place as usize].bits);
        let numbers = settled.map(|bits| Some(bits as i64)).collect();
        let mut found = Signature { views: Vec::new(), numbers };
        for (at, (value, owner)) in self.values.iter_mut().zip(owners).enumerate() {
            let (is_tracked, alignment) = match value {
                Value::MemRef(memref) if self.region.residents[at].pointee.is_some() => {
                    (memref.is_tracked(cx), None)
                }
                Value::MemRef(memref) => (memref.is_tracked(cx), memref.alignment()),
                _ => (false, None),
            };
            let (elem, layout, (cell_width, offset), (length, has_mask)) = match value {
                Value::MemRef(memref) => {
                    let buffer = memref.prepare_loan(cx, self.is_written[at])?;
                    (memref.elem(), memref.layout(), memref.placement(), buffer)
                }
                Value::Tensor(tensor) => {
                    prepare_tensor(cx, tensor, self.is_written[at])?;
                    let buffer = (tensor.buffer().bytes().len(), tensor.poison().is_some());
                    let placement = (tensor.elem().width(), tensor.layout().offset);
                    (tensor.elem(), tensor.layout(), placement, buffer)
                }
                _ => return None,
            };
            // Addresses are computed in 32 bits.
            let lengths = [length as u64, u64::from(has_mask) * 4 * (length / cell_width) as u64];
            if !elem.fits_register() || lengths.iter().any(|&it| it > i32::MAX as u64) {
                return None;
            }
            if owner == at {
                found.numbers.extend(lengths.map(|length| Some(length as i64)));
            }
            let (rank, first_number) = (layout.shape.len(), found.numbers.len());
            found.views.push(View {
                owner,
                elem,
                cell_width,
                rank,
                is_tracked,
                alignment,
                first_number,
            });
            let sizes = layout.shape.iter().map(|&size| size as i64);
            let numbers = [offset].into_iter().chain(sizes).chain(layout.strides.iter().copied());
            found.numbers.extend(numbers.map(Some));
        }
        found.numbers.extend(self.addresses.iter().map(|&address| Some(address as i64)));
        Some(found)
    }

    /// A resident's value. While its buffer is lent to be written, it has no elements.
    pub fn value(&self, at: usize) -> &Value {
        &self.values[at]
    }

    /// Takes out the buffer of a resident, which must then be [given back](Self::take_back).
    pub fn lend(&mut self, at: usize) -> Lent {
        let is_written = self.is_written[at];
        let (contents, tensor) = match &mut self.values[at] {
            Value::MemRef(memref) => (memref.lend(), None),
            Value::Tensor(tensor) => {
                let origins = tensor.poison().map(|poison| poison.buffer().clone());
                let contents = Contents { data: tensor.buffer().clone(), origins };
                let parts = is_written.then(|| {
                    let undefined = tensor.poison_mut().map_or(0, |mask| mask.undefined);
                    (tensor.elem(), tensor.layout().clone(), undefined)
                });
                (contents, parts)
            }
            _ => unreachable!("a resident is a memref or a tensor"),
        };
        if tensor.is_some() {
            self.values[at] = Value::Token;
        }
        Lent { contents, is_written, tensor }
    }

    /// Ends a loan, in which `cleared` cells became defined.
    pub fn take_back(
        &mut self,
        cx: &mut Context,
        at: usize,
        Lent { contents, tensor, .. }: Lent,
        cleared: u64,
    ) -> Result<(), Fault> {
        if let Value::MemRef(memref) = &self.values[at] {
            return memref.take_back(cx, contents, cleared);
        }
        if let Some((elem, layout, undefined)) = tensor {
            let origins = contents.origins.filter(|_| undefined > cleared);
            let poison = origins.map(|it| Tensor::strided(Tensor::ORIGIN_ELEM, layout.clone(), it));
            let mut tensor = Tensor::strided(elem, layout, contents.data).with_poison(poison);
            tensor.poison_mut().into_iter().for_each(|mask| mask.undefined = undefined - cleared);
            self.values[at] = tensor.into();
        }
        Ok(())
    }
}

/// Requires a tensor's poison mask to be laid out as the tensor is. If the tensor `is_written`, it
/// gets dense storage of its own, and its undefined elements are counted.
fn prepare_tensor(cx: &mut Context, tensor: &mut Tensor, is_written: bool) -> Option<()> {
    let is_parallel = |tensor: &Tensor| {
        let cells = |it: &Tensor| it.buffer().bytes().len() / it.elem().width();
        tensor
            .poison()
            .is_none_or(|it| it.layout() == tensor.layout() && cells(it) == cells(tensor))
    };
    if !is_written {
        return is_parallel(tensor).then_some(());
    }
    let owns_mask = tensor.poison().is_none()
        || tensor.poison_mut().is_some_and(|mask| mask.origins.buffer_mut().is_some());
    if !(owns_mask
        && tensor.buffer_mut().is_some()
        && tensor.layout().is_dense()
        && is_parallel(tensor))
    {
        *tensor = eager::detached(cx, tensor).ok()?;
    }
    if let Some(mask) = tensor.poison_mut().filter(|mask| mask.undefined == 0) {
        cx.charge(mask.origins.count()).ok()?;
        mask.undefined = mask.origins.bits().filter(|&origin| origin != 0).count() as u64;
    }
    Some(())
}
