//! Shrinks shapes by making one size smaller wherever it appears.
//!
//! Ops relate the sizes of their operands in too many ways to track, but related sizes are nearly
//! always equal. So a size changes at once in types, constants, inputs and shape attributes.

use std::collections::BTreeSet;

use ulpwise_ir::{Attr, Dim, Dims, Type, TypeKind};
use ulpwise_num::{Elem, MxValue};
use ulpwise_tensor::{IndexMap, Tensor};

use super::draft::Draft;

#[derive(Clone, Copy)]
pub struct Cut {
    old: i64,
    new: i64,
    /// Where the part of the data that is kept starts.
    start: i64,
    /// The one axis to change, counted from the last. With none, it is every axis of the old size.
    axis: Option<usize>,
}

/// The possible cuts. The largest come last, since sites are tried from the end.
pub fn cuts(draft: &Draft) -> Vec<Cut> {
    let module = &draft.module;
    let values =
        module.all_ops().flat_map(|op| module[op].operands.iter().chain(&module[op].results));
    let (mut sizes, mut blocked) = (BTreeSet::new(), BTreeSet::new());
    for ty in values.map(|&value| module.ty(value)) {
        let dims = ty.dims().unwrap_or_default().iter().rev().enumerate();
        for (axis, old) in
            dims.filter_map(|(axis, dim)| Some((axis, dim.known().filter(|&old| old > 1)?)))
        {
            sizes.extend([(false, old, Some(axis)), (true, old, None)]);
            blocked
                .extend((axis == 0 && matches!(ty.elem(), Some(Elem::Scaled(_)))).then_some(old));
        }
    }
    let cuts = |(_, old, axis): (bool, i64, Option<usize>)| {
        let half = old - old / 2;
        let unit = if blocked.contains(&old) { MxValue::BLOCK as i64 } else { 1 };
        [(old - 1, 1), (old - 1, 0), (half, old - half), (half, 0), (unit, 0)]
            .into_iter()
            // Only short axes shrink by one element, which on a long axis would take too many
            // tests.
            .filter(move |&(new, _)| new < old && new <= half.max(8) && new % unit == 0)
            .map(move |(new, start)| Cut { old, new, start, axis })
    };
    sizes.into_iter().flat_map(cuts).collect()
}

impl Cut {
    fn sizes(self, sizes: &[i64]) -> Vec<i64> {
        let is_cut = |at: usize| {
            sizes[at] == self.old && self.axis.is_none_or(|axis| at + axis + 1 == sizes.len())
        };
        (0..sizes.len()).map(|at| if is_cut(at) { self.new } else { sizes[at] }).collect()
    }

    fn ty(self, ty: &Type) -> Type {
        if let Some((inputs, results)) = ty.signature() {
            let [inputs, results] =
                [inputs, results].map(|types| types.iter().map(|ty| self.ty(ty)).collect());
            return Type::function(inputs, results);
        }
        let sizes: Vec<_> = ty.dims().unwrap_or_default().iter().map(|dim| dim.raw()).collect();
        let dims: Dims = self.sizes(&sizes).into_iter().map(Dim::new).collect();
        if dims.is_empty() { ty.clone() } else { ty.with_dims(&dims) }
    }

    fn data(self, tensor: &Tensor) -> Tensor {
        let old: Vec<_> = tensor.shape().iter().map(|&size| size as i64).collect();
        let new = self.sizes(&old);
        let start: Vec<_> = old
            .iter()
            .zip(&new)
            .map(|(old, new)| if old == new { 0 } else { self.start })
            .collect();
        let shape: Vec<_> = new.iter().map(|&size| size as u64).collect();
        tensor.view(&IndexMap::slice(&start, &shape, &vec![1; shape.len()]))
    }

    fn attr(self, key: &str, attr: &Attr) -> Option<Attr> {
        let is_shape = ["size", "shape", "limit"].iter().any(|word| key.contains(word));
        Some(match attr {
            Attr::Type(ty) => Attr::Type(self.ty(ty)),
            Attr::DenseArray(ty, sizes) if is_shape => {
                Attr::DenseArray(ty.clone(), self.sizes(sizes).into())
            }
            Attr::Int(value, ty) if ty.is_index() && *value == i128::from(self.old) => {
                Attr::Int(self.new.into(), ty.clone())
            }
            Attr::Dense(dense) => {
                let elements = dense.elements.as_ref()?;
                match (dense.ty.element().kind(), elements.shape()) {
                    (TypeKind::Index, [..=64]) => {
                        let sizes = self.sizes(&elements.ints().collect::<Vec<_>>());
                        Attr::dense(dense.ty.clone(), Tensor::from_ints(Elem::I64, &sizes))
                    }
                    _ => Attr::dense(self.ty(&dense.ty), self.data(elements)),
                }
            }
            _ => return None,
        })
    }

    pub fn apply(self, draft: &mut Draft) {
        let module = &mut draft.module;
        for op in module.all_ops().collect::<Vec<_>>() {
            for value in module.defined_by(op).collect::<Vec<_>>() {
                module.set_type(value, self.ty(module.ty(value)));
            }
            for (key, attr) in module[op].attrs.clone().iter() {
                if let Some(new) = self.attr(key, attr) {
                    module[op].attrs.set(key.clone(), new);
                }
            }
        }
        for (&value, data) in &mut draft.values {
            if module.ty(value).shaped().is_some() {
                *data = self.data(data);
            }
        }
    }
}
