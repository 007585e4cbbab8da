//! The value of a block pointer or of a tensor descriptor, and the window of it that an op reads or
//! writes. The lanes that lie past the tensor's edges are masked off.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{AccessKind, Fault};
use ulpwise_num::Elem;
use ulpwise_op::{Host, OpView, Value, ensure, shape};
use ulpwise_tensor::{Shape, Tensor, element_count, unravel};

use super::access::Access;
use super::types::{require, shape_of};

/// The values of the attribute `padding`.
pub const PAD_WITH_ZERO: i64 = 1;
pub const PAD_WITH_NAN: i64 = 2;

/// The value of a block pointer or of a tensor descriptor.
pub struct TensorView {
    pub base: u64,
    pub padding: i64,
    pub sizes: Vec<i64>,
    /// They count bytes.
    pub strides: Vec<i64>,
    /// The index at which a block pointer's block starts.
    pub starts: Vec<i64>,
}

impl From<TensorView> for Value {
    fn from(view: TensorView) -> Self {
        Tensor::from_ints(Elem::I64, &view.fields()).into()
    }
}

impl TensorView {
    /// `strides` count elements of `width` bytes.
    pub fn new(base: u64, sizes: &[i64], strides: &[i64], width: usize) -> Self {
        let strides = strides.iter().map(|stride| stride.wrapping_mul(width as i64)).collect();
        let (sizes, starts) = (sizes.to_vec(), vec![0; sizes.len()]);
        Self { base, padding: PAD_WITH_ZERO, sizes, strides, starts }
    }

    pub fn fields(&self) -> Vec<i64> {
        [&[self.base as i64, self.padding][..], &self.sizes, &self.strides, &self.starts].concat()
    }

    /// Reads a value, which is the fields or the address of all but the starts.
    pub fn of(host: &mut Host, value: &Value, rank: usize) -> Result<Self, Fault> {
        let fields = match value.tensor()? {
            fields if fields.rank() == 1 => fields.clone(),
            _ => host.load(value.unsigned()?, Elem::I64, &[2 + 2 * rank as u64])?,
        };
        ulpwise_op::require_defined(&fields, "takes its descriptor from")?;
        let mut fields = fields.ints().chain(std::iter::repeat(0));
        let mut take = |count| Vec::from_iter(fields.by_ref().take(count));
        let (head, [sizes, strides, starts]) = (take(2), [rank; 3].map(take));
        Ok(Self { base: head[0] as u64, padding: head[1], sizes, strides, starts })
    }
}

/// The block of a block pointer or a descriptor.
pub fn block_of(ty: &Type) -> &Type {
    ty.described_block().or(ty.pointee()).expect("the constraint asks for one of those")
}

/// Which elements an op takes from the view that is its first operand.
pub struct Window {
    pub elem: Elem,
    /// Its size along each of the view's axes.
    sizes: Shape,
    /// The shape of the op's own tensor, which may lack axes of size 1.
    shape: Shape,
    /// The operands that hold where it starts. The first may hold an index for each row.
    starts: std::ops::Range<usize>,
    /// The axes along which lanes past the edges are masked off.
    checked: Vec<usize>,
    /// The op's own padding, which takes the place of the view's.
    padding: Option<i64>,
}

impl Window {
    fn new(op: &OpView, sizes: Shape, own: &Type, starts: std::ops::Range<usize>) -> Result<Self> {
        let (block, shape) = (block_of(op.operand_type(0)), shape_of(own));
        let fits = element_count(&shape) == element_count(&sizes);
        ensure!(op, fits, "moves a block of the sizes {sizes:?}, which does not fit '{own}'");
        require(op, own, &shape, block)?;
        let (elem, checked) = (op.elem(block)?.signed(), (0..sizes.len()).collect());
        Ok(Self { elem, sizes, shape, starts, checked, padding: None })
    }

    pub fn at(op: &OpView, indices: &str, own: &Type) -> Result<Self> {
        let (sizes, starts) = (shape_of(block_of(op.operand_type(0))), op.group(indices));
        ensure!(op, starts.len() == sizes.len(), "needs an index for each of {} axes", sizes.len());
        Self::new(op, sizes, own, starts)
    }

    pub fn of_rows(op: &OpView, own: &Type) -> Result<Self> {
        let [block, rows] = [block_of(op.operand_type(0)), op.operand_type(1)].map(shape_of);
        let (&[1, columns], &[rows]) = (&block[..], &rows[..]) else {
            return Err(op.error("needs a descriptor of one row, and indices of rank 1"));
        };
        Self::new(op, [rows, columns][..].into(), own, 1..3)
    }

    pub fn of_pointer(op: &OpView) -> Result<Self> {
        let block = block_of(op.operand_type(0));
        let checked = shape::axes(op, "'boundaryCheck'", &op.ints("boundaryCheck"), block.rank())?;
        let padding = Some(op.int("padding"));
        Ok(Self { checked, padding, ..Self::new(op, shape_of(block), block, 0..0)? })
    }

    /// The access of its lanes, and the kind of padding.
    pub fn access(
        &self,
        host: &mut Host,
        kind: AccessKind,
        inputs: &[Value],
    ) -> Result<(Access, i64), Fault> {
        let view = TensorView::of(host, &inputs[0], self.sizes.len())?;
        // For each axis, the index that each position along it stands for.
        let mut indices = Vec::new();
        for (axis, &size) in self.sizes.iter().enumerate() {
            let start = inputs[self.starts.clone()].get(axis);
            let first = start.map_or(Ok(view.starts[axis]), Value::int)?;
            indices.push(match start.map(Value::tensor).transpose()? {
                Some(rows) if rows.rank() == 1 => Vec::from_iter(rows.ints()),
                _ => (0..size as i64).map(|at| first.wrapping_add(at)).collect(),
            });
        }
        let lane = |lane| {
            let (mut address, mut is_inside) = (view.base, true);
            for (axis, at) in unravel(lane, &self.sizes).into_iter().enumerate() {
                let index = indices[axis][at as usize];
                address = address.wrapping_add_signed(index.wrapping_mul(view.strides[axis]));
                is_inside &=
                    (0..view.sizes[axis]).contains(&index) || !self.checked.contains(&axis);
            }
            (u128::from(address), u128::from(is_inside))
        };
        let (addresses, mask): (Vec<_>, Vec<_>) = (0..element_count(&self.sizes)).map(lane).unzip();
        let pointers = Tensor::from_bits(Elem::I64, &self.shape, addresses);
        let mask = Tensor::from_bits(Elem::BOOL, &self.shape, mask);
        let access = Access::new(host, kind, self.elem, &pointers, Some(&mask))?;
        Ok((access, self.padding.unwrap_or(view.padding)))
    }

    pub fn read(&self, host: &mut Host, inputs: &[Value]) -> Result<Tensor, Fault> {
        let (access, padding) = self.access(host, AccessKind::Read, inputs)?;
        let padding = match padding {
            PAD_WITH_NAN if self.elem.float().is_some() => Some(self.elem.from_f64(f64::NAN)),
            PAD_WITH_ZERO => Some(0),
            _ => None,
        };
        let other = padding.map(|bits| Tensor::splat(self.elem, &self.shape, bits.into()));
        access.read(host, AccessKind::Read, other.as_ref())
    }
}
