//! Definitions and rules that the `tensor` and `memref` dialects share: casts, reshapes, element
//! access, `dim` and `rank`.

use ulpwise_diag::Result;
use ulpwise_ir::{Attr, Dim, Type};
use ulpwise_num::Elem;
use ulpwise_syntax::{AttrKind, Directive};
use ulpwise_tensor::{Shape, Tensor};

use super::{
    Action, Code, Constraint, Edit, Mixed, OpDef, OpView, Semantics, Term, Value, ensure, op,
};

impl OpDef {
    /// The type of `target` is the element type of `source`.
    pub fn element_of(self, target: &'static str, source: &'static str) -> Self {
        self.derived_type(target, source, |ty| ty.shaped().map(|shaped| shaped.element.clone()))
    }

    /// Its result is printed under the last word of its name, as in `%alloc`.
    pub fn named_after_op(self) -> Self {
        self.result_names(|_, op, _| op.name.rsplit('.').next().map(String::from))
    }

    /// Defines a cast, which gives its operand another type. Canonicalization removes a cast to the
    /// same type, and a pair of casts that returns to the original type.
    pub fn cast(name: &'static str, constraint: Constraint) -> Self {
        op(name)
            .operand("source", constraint)
            .result("dest", constraint)
            .format("$source attr-dict `:` type($source) `to` type($dest)")
            .named_after_op()
            .pure()
            .simplify("cast-to-same-type", |op| Some(op.operand(0).into()))
            .simplify("cast-undone", |op| Some(op.inner()?.operand(0).into()))
            .simplify("cast-of-cast", cast_of_cast)
    }

    /// A `reshape` op, whose rule starts with [`super::shape::check_reshape`].
    pub fn reshape(name: &'static str, container: Constraint) -> Self {
        op(name)
            .operand("source", container)
            .operand("shape", container)
            .result("result", container)
            .format("$source `(` $shape `)` attr-dict `:` functional-type(operands, results)")
            .named_after_op()
    }

    /// The attributes and the rule of a `prefetch` op. In a format they are `custom<Prefetch>()`.
    pub fn prefetch(self, indices: fn(&OpView) -> Result<Code>) -> Self {
        self.attr("isWrite", AttrKind::Bool)
            .inert("isWrite")
            .attr("localityHint", AttrKind::Int(32))
            .attr("isDataCache", AttrKind::Bool)
            .inert("isDataCache")
            .directive(PREFETCH)
            .rule(move |op| {
                indices(op)?;
                let locality = op.int("localityHint");
                let is_level = (0..=3).contains(&locality);
                ensure!(op, is_level, "needs a locality from 0 to 3, but got {locality}");
                Ok(Action::Nothing.into())
            })
    }

    /// A `dim` op: the size of one axis.
    pub fn dim(name: &'static str, source: Constraint) -> Self {
        op(name)
            .operand("source", source)
            .operand("index", Constraint::INDEX)
            .result("result", Constraint::INDEX)
            .format("attr-dict $source `,` $index `:` type($source)")
            .named_after_op()
            .pure()
            .rule(dim)
            .simplify("static-size", from_type)
            .simplify("given-size", given_size)
            .sees_through_casts()
    }

    /// A `rank` op: the number of axes.
    pub fn rank(name: &'static str, source: Constraint) -> Self {
        op(name)
            .operand("source", source)
            .result("result", Constraint::INDEX)
            .format("$source attr-dict `:` type($source)")
            .pure()
            .rule(|op| {
                let ty = op.operand_type(0);
                Ok(ty.rank().map_or_else(Semantics::pending, |rank| known_index(rank as i64)))
            })
            .simplify("static-rank", from_type)
    }
}

const ACCESSES: [&str; 2] = ["read", "write"];
const CACHES: [&str; 2] = ["instr", "data"];

/// `, read, locality<3>, data`.
const PREFETCH: Directive = Directive {
    name: "Prefetch",
    parse: |p| {
        let access = p.between(",", ",", |p| p.one_of(&ACCESSES))?;
        p.expect("locality")?;
        let locality = p.between("<", ">", |p| p.short_attr(AttrKind::Int(32)))?;
        let cache = p.expect(",").and_then(|()| p.one_of(&CACHES))?;
        p.set_attr("isWrite", Attr::bool(access == 1));
        p.set_attr("localityHint", locality);
        p.set_attr("isDataCache", Attr::bool(cache == 1));
        Ok(())
    },
    print: |p| {
        let [access, locality, cache] = ["isWrite", "localityHint", "isDataCache"]
            .map(|name| p.take_attr(name).and_then(Attr::as_int).unwrap_or(0));
        let (access, cache) = (ACCESSES[usize::from(access != 0)], CACHES[usize::from(cache != 0)]);
        p.show(format_args!(", {access}, locality<{locality}>, {cache}"));
    },
};

fn known_index(value: i64) -> Semantics {
    Semantics::from(Action::Constant(Tensor::scalar(Elem::I64, value as u64))).on([])
}

/// Merges two tensor casts in a row, unless the type between them asserts a size that neither end
/// does. `tensor<?xf32>` to `tensor<4xf32>` and back checks that the size is 4.
fn cast_of_cast(op: &OpView) -> Option<Edit> {
    let (source, between, result) =
        (op.inner()?.operand_type(0), op.operand_type(0), op.result_type(0));
    let is_implied = |(axis, &dim): (usize, &Dim)| {
        dim.is_dynamic() || dim == source.dim(axis) || dim == result.dim(axis)
    };
    let checks_nothing = between.dims().is_none_or(|dims| {
        source.rank().or(result.rank()).is_some() && dims.iter().enumerate().all(is_implied)
    });
    if source.is_tensor() && checks_nothing && source.shape_agrees(result) {
        op.skipping_inner()
    } else {
        None
    }
}

/// Folds the `dim` of a newly created tensor or buffer to the operand that gave that dynamic size.
fn given_size(op: &OpView) -> Option<Edit> {
    const MAKERS: [&str; 5] =
        ["tensor.empty", "tensor.splat", "tensor.generate", "memref.alloc", "memref.alloca"];
    let source = op.producer(0).filter(|source| MAKERS.contains(&source.name()))?;
    let axis = usize::try_from(op.constant_int(1)?).ok()?;
    let (size, before) = op.operand_type(0).dims()?.get(..=axis)?.split_last()?;
    let number = before.iter().filter(|dim| dim.is_dynamic()).count();
    size.is_dynamic().then(|| source.group_values("sizes")[number].into())
}

/// Folds the op to a constant if its operand's type alone decides the result.
fn from_type(op: &OpView) -> Option<Edit> {
    let Action::Constant(value) = op.semantics().ok()?.action else { return None };
    Some(Term::Constant(Type::index(), value).into())
}

fn dim(op: &OpView) -> Result<Semantics> {
    let ty = op.operand_type(0);
    ensure!(op, ty.rank() != Some(0), "needs a value with at least one axis, but got '{ty}'");
    let axis = op.constant(1).and_then(|axis| usize::try_from(axis.ints().next()?).ok());
    if let Some(size) = axis.and_then(|axis| ty.dim(axis).known()) {
        return Ok(known_index(size));
    }
    let lanes = ty.element().rank().unwrap_or(0);
    let semantics = Semantics::effect(move |_, inputs| {
        let (shape, axis) = (inputs[0].shape().unwrap_or_default(), inputs[1].int()?);
        Ok(vec![Value::size(&shape[..shape.len().saturating_sub(lanes)], axis)?])
    });
    Ok(semantics.for_any_shape())
}

impl OpView<'_> {
    /// The operands of `group`, which must be one index for each axis of `ty`.
    pub fn indices(&self, group: &str, ty: &Type) -> Result<Code> {
        let indices = self.group_values(group);
        let (count, rank) = (indices.len(), ty.rank().unwrap_or(0));
        ensure!(self, count == rank, "has {count} indices, but needs {rank} for '{ty}'");
        Ok(Code::values(indices, Elem::I64))
    }

    /// Checks that `vector` can be read from or written to `memref`, either as one element or as a
    /// block of elements, and returns the vector's shape.
    pub fn block_of(&self, memref: &Type, vector: &Type) -> Result<Shape> {
        let element = memref.element();
        ensure!(
            self,
            element == vector || element == vector.element(),
            "needs one element type in '{memref}' and '{vector}'"
        );
        let rank = memref.rank().unwrap_or(0) + self.cells(memref)?.lanes.len();
        let fits = |shape: &Shape| shape.iter().rev().skip(rank).all(|&size| size == 1);
        let shape = vector.shape().filter(fits).filter(|_| !vector.is_scalable());
        shape.ok_or_else(|| self.unsupported(format!("cannot find '{vector}' in '{memref}'")))
    }

    /// The result whose elements, in row-major order, are the operands.
    pub fn packed_elements(&self) -> Result<Semantics> {
        let ty = self.result_type(0);
        let (count, wanted) = (self.operands().len(), Dim::product(ty.dims().unwrap_or_default()));
        ensure!(
            self,
            wanted.agrees(count as u64),
            "has {count} element(s), but '{ty}' needs {wanted}"
        );
        let (elem, shape) = (self.elem(ty)?, ty.shape().unwrap_or_default());
        Ok(Semantics::graph(move |graph, inputs| {
            if inputs.is_empty() {
                return Ok(graph.constant(Tensor::splat(elem, &shape, 0)));
            }
            let parts =
                Vec::from_iter(inputs.iter().map(|input| graph.broadcast(input, &[1], &[])));
            let all = graph.concat(&parts, 0)?;
            graph.reshape(&all, &shape)
        }))
    }

    /// A tensor of undefined elements, whose dynamic sizes are the operands of `sizes`. A sparse one
    /// stores no element yet, so it is all zeros.
    pub fn uninitialized(&self, sizes: &str) -> Result<Semantics> {
        let (sizes, elem) =
            (Mixed::sizes_of(self, sizes, self.result_type(0))?, self.result_elem(0)?);
        let is_sparse = matches!(
            self.result_type(0).shaped().map(|shaped| &shaped.container),
            Some(ulpwise_ir::Container::Tensor { encoding: Some(encoding) })
                if encoding.params_of("sparse_tensor.encoding").is_some()
        );
        Ok(Semantics::graph(move |graph, _| {
            let shape = sizes.shape(graph)?;
            Ok(match is_sparse {
                true => graph.constant(ulpwise_tensor::Tensor::splat(elem, &shape, 0)),
                false => graph.undefined(elem, &shape),
            })
        }))
    }

    /// A tensor that repeats the first operand, with the dynamic sizes that `sizes` gives.
    pub fn splat(&self, sizes: &str) -> Result<Semantics> {
        let sizes = Mixed::sizes_of(self, sizes, self.result_type(0))?;
        self.result_elem(0)?;
        Ok(Semantics::graph(move |graph, inputs| {
            Ok(graph.broadcast(&inputs[0], &sizes.shape(graph)?, &[]))
        }))
    }
}
