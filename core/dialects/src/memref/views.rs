//! The ops that view a part of a memref, or the same memory under other strides.

use ulpwise_diag::Result;
use ulpwise_ir::{AffineExpr, AffineMap, Attr, Container, Dim, Dims, Module, Op, Shaped, Type};
use ulpwise_kernel::{MemRef, Memory};
use ulpwise_op::{
    Constraint, Family, Mixed, OpView, Semantics, Slice, SliceAccess, Strided, Value, ensure,
    family, op,
};
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::IndexMap;

use super::{
    STRIDED, check_layout, check_same_memory, check_space, derived_view, require_true_places,
    strided,
};

const BYTES: Constraint = Constraint::new("a memref of rank 1 that holds i8", |ty| {
    ty.is_memref() && ty.rank() == Some(1) && ty.element().is_i(8)
});

pub fn ops() -> Family {
    let view = |name, source| {
        op(name).operand("source", source).result("result", STRIDED).named_after_op().pure()
    };
    let inspection = |name, source| {
        op(name)
            .operand("source", source)
            .format("$source `:` type($source) `->` type(results) attr-dict")
            .pure()
    };
    family![
        /// A view of a strided box of a memref's elements.
        view("memref.subview", STRIDED)
            .slice_lists()
            .format("$source `` custom<Slice>() attr-dict `:` type($source) `to` type($result)")
            .rule(subview)
            .simplify("view-of-everything", |op| Slice::lists(op).ok()?.is_whole(op, op.operand_type(0)).then(|| op.operand(0).into())),
        /// A view of the same allocation under a new offset, sizes and strides.
        view("memref.reinterpret_cast", Constraint::MEMREF)
            .slice_lists()
            .format(
                "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `` `,` \
                 `sizes` `` `:` custom<DynamicIndexList>($sizes, $static_sizes) `` `,` \
                 `strides` `` `:` custom<DynamicIndexList>($strides, $static_strides) \
                 attr-dict `:` type($source) `to` type($result)",
            )
            .rule(reinterpret_cast),
        /// Reorders the axes.
        view("memref.transpose", STRIDED)
            .attr("permutation", AttrKind::AffineMap)
            .format("$source custom<BareMap>($permutation) attr-dict `:` type($source) `to` type($result)")
            .directive(BARE_MAP)
            .rule(transpose)
            .simplify("identity-permutation", |op| op.attr("permutation")?.as_affine_map()?.is_identity().then(|| op.operand(0).into())),
        /// A view of a buffer of bytes as elements of another type, from a byte offset.
        view("memref.view", BYTES)
            .operand("byte_shift", Constraint::INDEX)
            .operands("sizes", Constraint::INDEX)
            .format("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)")
            .rule(view_of_bytes),
        /// The base, offset, sizes and strides of a memref.
        inspection("memref.extract_strided_metadata", STRIDED)
            .result("base_buffer", STRIDED)
            .result("offset", Constraint::INDEX)
            .results("sizes", Constraint::INDEX)
            .results("strides", Constraint::INDEX)
            .result_names(metadata_name)
            .rule(strided_metadata),
        /// The address of a memref's elements.
        inspection("memref.extract_aligned_pointer_as_index", Constraint::MEMREF)
            .result("pointer", Constraint::INDEX)
            .result_names(|_, _, _| Some("intptr".into()))
            .rule(|_| {
                let semantics = Semantics::effect(|host, inputs| {
                    Ok(vec![Value::pointer(host.pointers.address_of(&mut host.cx, inputs[0].memref()?)?)])
                });
                Ok(semantics.for_any_shape())
            }),
    ]
}

/// `(i, j) -> (j, i)`: an affine map with no `affine_map<…>` around it.
const BARE_MAP: Directive = Directive {
    name: "BareMap",
    parse: |p| {
        let names = p.list("(", ")", |p| p.word())?;
        p.expect("->")?;
        let results = p.list("(", ")", |p| p.one_of(&names).map(AffineExpr::Dim))?;
        p.set_attr(
            "permutation",
            Attr::AffineMap(AffineMap { dims: names.len(), symbols: 0, results }.into()),
        );
        Ok(())
    },
    print: |p| {
        p.op.attrs
            .get("permutation")
            .and_then(Attr::as_affine_map)
            .into_iter()
            .for_each(|map| p.show(map))
    },
};

/// Multiplies two dims. Zero times a dynamic value is a static zero.
fn times(a: Dim, b: Dim) -> Dim {
    if [a, b].contains(&Dim::new(0)) { Dim::new(0) } else { a * b }
}

fn subview(op: &OpView) -> Result<Semantics> {
    check_same_memory(op)?;
    let (source, result) = (op.operand_type(0), op.result_type(0));
    let (slice, whole, declared) =
        (Slice::of(op, source)?, strided(op, source)?, strided(op, result)?);
    let scaled = |list: &Mixed| -> Dims {
        list.dims.iter().zip(&whole.strides).map(|(&a, &b)| times(a, b)).collect()
    };
    let offset = scaled(&slice.offsets).into_iter().fold(whole.offset, |sum, term| sum + term);
    let strides = scaled(&slice.strides);
    // Of several axes of size 1, the strides tell which are kept.
    let fits = |place: usize, axis: usize| {
        (declared.sizes[place], declared.strides[place]) == (slice.sizes.dims[axis], strides[axis])
    };
    let slice = match slice.keeping(declared.sizes.len(), fits) {
        Some(slice) => slice,
        None => slice.holding(op, result)?,
    };
    check_layout(
        op,
        &Strided {
            sizes: declared.sizes.clone(),
            strides: slice.kept.iter().map(|&axis| strides[axis]).collect(),
            offset,
        },
    )?;
    let cells = op.cells(result)?;
    let access = slice.access().map(|it| SliceAccess { map: cells.map(it.map), ..it });
    let view = derived_view(op, move |_, cells, memref, inputs| {
        memref.view(&cells.map(slice.map(inputs)?))
    });
    Ok(view?.with_slice_access(access))
}

fn reinterpret_cast(op: &OpView) -> Result<Semantics> {
    check_same_memory(op)?;
    let (result, Slice { offsets, sizes, strides, .. }) = (op.result_type(0), Slice::lists(op)?);
    let declared = strided(op, result)?;
    for (what, list, wanted) in [
        ("offset", &offsets, &[declared.offset][..]),
        ("sizes", &sizes, &declared.sizes),
        ("strides", &strides, &declared.strides),
    ] {
        let fits = |(wanted, found): (&Dim, &Dim)| wanted.is_dynamic() || wanted == found;
        ensure!(
            op,
            list.dims.len() == wanted.len() && wanted.iter().zip(&list.dims).all(fits),
            "has the {what} {:?}, but '{result}' needs {wanted:?}",
            list.dims
        );
    }
    require_true_places(op, op.operand_type(0))?;
    derived_view(op, move |_, cells, memref, inputs| {
        let strides = strides.resolve(inputs)?.into_iter().map(Dim::new).collect();
        let offset = Dim::new(offsets.resolve(inputs)?[0]);
        cells.relayout(
            memref,
            &Strided { sizes: Dim::from_shape(&sizes.shape(inputs)?), strides, offset },
        )
    })
}

fn transpose(op: &OpView) -> Result<Semantics> {
    check_same_memory(op)?;
    let source = strided(op, op.operand_type(0))?;
    let rank = source.sizes.len();
    let axes =
        op.attr("permutation").and_then(Attr::as_affine_map).and_then(AffineMap::as_permutation);
    let axes = axes
        .filter(|axes| axes.len() == rank)
        .ok_or_else(|| op.error(format!("needs a map that permutes {rank} axes")))?;
    let [sizes, strides] =
        [source.sizes, source.strides].map(|list| axes.iter().map(|&axis| list[axis]).collect());
    check_layout(op, &Strided { sizes, strides, offset: source.offset })?;
    derived_view(op, move |_, cells, memref, _| {
        memref.view(&cells.map(IndexMap::transpose(cells.sizes(memref.shape()), &axes)))
    })
}

fn view_of_bytes(op: &OpView) -> Result<Semantics> {
    check_space(op)?;
    let result = op.result_type(0);
    for ty in [op.operand_type(0), result] {
        ensure!(op, ty.layout().is_none(), "needs the identity layout, but got '{ty}'");
    }
    let sizes = Mixed::sizes_of(op, "sizes", result)?;
    let cells = op.cells(result)?;
    if cells.lanes.last().is_some_and(|lanes| !lanes.is_power_of_two() || cells.elem.bits() < 8) {
        return Err(op.unsupported(format!(
            "views bytes as '{}', whose size in memory depends on the target",
            result.element()
        )));
    }
    derived_view(op, move |_, cells, memref, inputs| {
        memref.reinterpret(cells.elem, inputs[1].int()?, &cells.shape(&sizes.shape(inputs)?))
    })
}

fn metadata_name(_: &Module, op: &Op, number: usize) -> Option<String> {
    let names =
        [(0, "base_buffer"), (1, "offset"), (2, "sizes"), (op.results.len() / 2 + 1, "strides")];
    names.into_iter().find(|&(first, _)| first == number).map(|(_, name)| name.into())
}

fn strided_metadata(op: &OpView) -> Result<Semantics> {
    let ty = op.operand_type(0);
    let container = Container::MemRef { layout: None, space: ty.memory_space().cloned() };
    let base =
        Type::from(Shaped { container, dims: Some(Dims::new()), element: ty.element().clone() });
    ensure!(
        op,
        *op.result_type(0) == base,
        "needs '{base}' for its first result, but got '{}'",
        op.result_type(0)
    );
    let (wanted, found) = (2 + 2 * ty.rank().unwrap_or(0), op.op.results.len());
    ensure!(op, found == wanted, "has {found} results, but needs {wanted} for '{ty}'");
    let cells = op.cells(ty)?;
    let semantics = Semantics::effect(move |host, inputs| {
        let memref = inputs[0].memref()?;
        // An allocation with no elements has no first one for the base to view.
        let base = cells
            .relayout(memref, &Strided::dense(&[]))
            .or_else(|_| MemRef::alloc(&mut host.cx, cells.elem, &cells.lanes, Memory::Heap))?;
        let Strided { sizes, strides, offset } = cells.describe(memref);
        let numbers = [offset]
            .into_iter()
            .chain(sizes)
            .chain(strides)
            .map(|number| Value::index(number.raw()));
        Ok([base.into()].into_iter().chain(numbers).collect())
    });
    Ok(semantics.for_any_shape())
}
