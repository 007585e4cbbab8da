//! `pack` and `unpack`, which cut some axes into tiles and put the tiles' own axes last.
//!
//! For example, packing a `tensor<8x6xf32>` with tiles of `[4, 2]` gives a `tensor<2x3x4x2xf32>`.
//! The unpacked value is called *plain* here.

use ulpwise_diag::Result;
use ulpwise_ir::{Dim, Dims, Type};
use ulpwise_kernel::{Fault, GraphBuilder, Padding, Var};
use ulpwise_op::{
    Constraint, Edit, Family, Mixed, OpDef, OpView, Semantics, ensure, family, op, shape,
};
use ulpwise_syntax::{AttrKind, Upgrade};
use ulpwise_tensor::{IndexMap, Shape};

use super::run::into_output;
use super::structured::SHAPED;

macro_rules! format_with {
    ($padding:literal) => {
        concat!(
            "$source ",
            $padding,
            "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos \
             `inner_tiles` `=` custom<DynamicIndexList>($inner_tiles, $static_inner_tiles) \
             `into` $dest attr-dict `:` type($source) `->` type($dest)"
        )
    };
}

fn definitions([pack_name, unpack_name]: [&'static str; 2]) -> [OpDef; 2] {
    let start = |name| op(name).operand("source", SHAPED).operand("dest", SHAPED);
    let finish = |def: OpDef| {
        def.operands("inner_tiles", Constraint::INDEX)
            .optional_attr("outer_dims_perm", AttrKind::IntArray(64))
            .attr("inner_dims_pos", AttrKind::IntArray(64))
            .attr("static_inner_tiles", AttrKind::IntArray(64))
            .optional_result("result", Constraint::RANKED_TENSOR)
            .named_after_op()
            .upgrade(upgrade)
    };
    [
        finish(start(pack_name).optional_operand("padding_value", Constraint::ANY)).format(
            format_with!("(`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? "),
        ),
        finish(start(unpack_name)).format(format_with!("")),
    ]
}

pub fn ops() -> Family {
    let [pack_def, unpack_def] = definitions(["linalg.pack", "linalg.unpack"]);
    family![
        /// Rearranges a tensor into tiles.
        pack_def.rule(pack).simplify("pack-of-unpack", |op| {
            // Padding would overwrite what the unpack cut off.
            if op.group("padding_value").is_empty() { undone(op, "linalg.unpack") } else { None }
        }),
        /// Undoes a rearrangement into tiles.
        unpack_def.rule(unpack).simplify("unpack-of-pack", |op| {
            // With dynamic sizes, the unpack may cut off more or less than the padding.
            if op.operand_type(1).shape().is_some() { undone(op, "linalg.pack") } else { None }
        }),
    ]
}

pub fn former_ops() -> Family {
    let [pack_def, unpack_def] = definitions(["tensor.pack", "tensor.unpack"]);
    family![
        /// The former name of `linalg.pack`.
        pack_def,
        /// The former name of `linalg.unpack`.
        unpack_def,
    ]
}

/// Gives the op today's name, and the result that its custom form only implies.
fn upgrade(up: &mut Upgrade) -> Result<()> {
    if let Some(name) = up.written_name.strip_prefix("tensor.") {
        up.rename_op(&format!("linalg.{name}"));
    }
    if up.results.is_empty() {
        up.results.extend(up.operand_type(1).filter(Type::is_tensor));
    }
    Ok(())
}

/// Removes a pack of an unpack, or an unpack of a pack, if both use the same tiling.
fn undone(op: &OpView, inverse: &str) -> Option<Edit> {
    let first = op.producer_named(0, inverse)?;
    let lists = ["outer_dims_perm", "inner_dims_pos", "static_inner_tiles"];
    let is_inverse = lists.iter().all(|list| op.ints(list) == first.ints(list))
        && op.group_values("inner_tiles") == first.group_values("inner_tiles");
    is_inverse.then(|| first.operand(0).into())
}

struct Tiling {
    /// For each leading axis of the packed value, the plain axis whose tiles it counts.
    outer: Vec<usize>,
    /// For each trailing axis of the packed value, the plain axis that it runs along within a tile.
    inner: Vec<usize>,
    tiles: Mixed,
}

impl Tiling {
    fn of(op: &OpView, is_exact: bool, plain: &Type, packed: &Type) -> Result<Self> {
        let (dims, order) = (plain.dims().unwrap_or_default(), op.ints("outer_dims_perm"));
        let outer = match order[..] {
            [] => (0..dims.len()).collect(),
            _ => shape::permutation(op, "'outer_dims_perm'", &order, plain.rank())?,
        };
        let inner = shape::axes(op, "'inner_dims_pos'", &op.ints("inner_dims_pos"), plain.rank())?;
        let tiles = Mixed::of(op, "inner_tiles", "static_inner_tiles")?;
        let (count, wanted) = (tiles.dims.len(), inner.len());
        ensure!(op, count == wanted, "has {count} tile size(s) for {wanted} tiled axes");
        ensure!(
            op,
            plain.is_tensor() == packed.is_tensor() && plain.element() == packed.element(),
            "needs one kind of container and one element type in '{plain}' and '{packed}'"
        );
        let results = op.types(&op.operands()[1..2]).filter(|ty| ty.is_tensor());
        shape::pairwise(op, ("result", op.result_types()), ("tensor output", results), Type::eq)?;
        let tiling = Self { outer, inner, tiles };
        let packed = packed.dims().unwrap_or_default();
        tiling
            .check(is_exact, dims, &tiling.tiles.dims, packed)
            .map_err(|message| op.error(message))?;
        Ok(tiling)
    }

    /// Checks the sizes, as far as they are known. `is_exact` if no tile may be partial.
    fn check(
        &self,
        is_exact: bool,
        plain: &[Dim],
        tiles: &[Dim],
        packed: &[Dim],
    ) -> Result<(), String> {
        let mut counts = Dims::from_slice(plain);
        for (&axis, &tile) in self.inner.iter().zip(tiles) {
            let size = plain[axis];
            if tile.known().is_some_and(|tile| tile < 1) {
                return Err(format!("needs positive tile sizes, but got {tiles:?}"));
            }
            if is_exact && !(size % tile).agrees(0) {
                return Err(format!(
                    "needs a padding_value, since tiles of {tile} do not divide the size {size} \
                     of axis {axis}"
                ));
            }
            counts[axis] = (size - 1) / tile + 1;
        }
        let wanted: Dims =
            self.outer.iter().map(|&axis| counts[axis]).chain(tiles.iter().copied()).collect();
        if wanted.len() != packed.len() || !wanted.iter().zip(packed).all(|(a, &b)| a.agrees(b)) {
            return Err(format!(
                "needs the packed sizes {wanted:?} for the sizes {plain:?}, but got {packed:?}"
            ));
        }
        Ok(())
    }

    /// The sizes of the plain value, rounded up to whole tiles. `plain` is its position in
    /// `inputs`.
    fn padded(
        &self,
        graph: &GraphBuilder,
        is_exact: bool,
        inputs: &[Var],
        plain: usize,
    ) -> Result<Shape, Fault> {
        let tiles: Dims = self
            .tiles
            .resolve(graph)?
            .into_iter()
            .map(|tile| Dim::new(tile.max(-i64::MAX)))
            .collect();
        let [plain, packed] = [plain, 1 - plain].map(|at| Dim::from_shape(inputs[at].shape()));
        self.check(is_exact, &plain, &tiles, &packed).map_err(Fault::Invalid)?;
        let mut sizes = Shape::from_elem(1, plain.len());
        for (&axis, size) in self.outer.iter().chain(&self.inner).zip(packed) {
            sizes[axis] = (size * sizes[axis]).raw() as u64;
        }
        Ok(sizes)
    }

    /// The view of a padded plain value that has the packed shape.
    fn view(&self, packed: &[u64]) -> IndexMap {
        let tile = |axis| self.inner.iter().position(|&tiled| tiled == axis);
        let step = |axis| tile(axis).map_or(1, |at| packed[self.outer.len() + at] as i64);
        let outer = self.outer.iter().map(|&axis| (axis, step(axis)));
        let steps = outer.chain(self.inner.iter().map(|&axis| (axis, 1))).enumerate();
        IndexMap {
            shape: packed.into(),
            start: self.outer.iter().map(|_| 0).collect(),
            steps: steps.map(|(new, (axis, step))| (new, axis, step)).collect(),
        }
    }

    /// Reassembles the tiles of `packed` into the plain value, including its padding.
    fn join(&self, graph: &mut GraphBuilder, packed: &Var, padded: &[u64]) -> Result<Var, Fault> {
        // The sort is stable, so each tile's axis follows the one that counts the tiles.
        let mut order: Vec<usize> = (0..packed.rank()).collect();
        let axes = [&self.outer[..], &self.inner[..]].concat();
        order.sort_by_key(|&at| axes[at]);
        let ordered = graph.transpose(packed, &order);
        graph.reshape(&ordered, padded)
    }
}

fn pack(op: &OpView) -> Result<Semantics> {
    let (source, padding) = (op.operand_type(0), op.group("padding_value").next());
    if let Some(ty) = padding.map(|number| op.operand_type(number)) {
        ensure!(op, ty == source.element(), "pads '{source}' with a value of type '{ty}'");
    }
    let tiling = Tiling::of(op, padding.is_none(), source, op.operand_type(1))?;
    op.elem(source)?;
    let semantics = into_output(op, move |graph, inputs| {
        let padded = tiling.padded(graph, padding.is_none(), inputs, 0)?;
        let mut source = inputs[0].clone();
        if let Some(value) = padding
            && padded[..] != *inputs[0].shape()
        {
            let edge = |(padded, size): (&u64, &u64)| Padding {
                high: padded.saturating_sub(*size) as i64,
                ..Padding::default()
            };
            let edges: Vec<Padding> = padded.iter().zip(inputs[0].shape()).map(edge).collect();
            source = graph.pad(&source, &inputs[value], &edges)?;
        }
        Ok(graph.view(&source, tiling.view(inputs[1].shape())))
    });
    Ok(semantics.for_any_shape())
}

fn unpack(op: &OpView) -> Result<Semantics> {
    let tiling = Tiling::of(op, false, op.operand_type(1), op.operand_type(0))?;
    op.operand_elem(0)?;
    let semantics = into_output(op, move |graph, inputs| {
        let padded = tiling.padded(graph, false, inputs, 1)?;
        let whole = tiling.join(graph, &inputs[0], &padded)?;
        Ok(graph.view(&whole, IndexMap::identity(inputs[1].shape())))
    });
    Ok(semantics.for_any_shape())
}
