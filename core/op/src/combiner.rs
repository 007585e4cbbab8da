//! The named ways to combine two numbers, in atomic updates and in reductions.

use ulpwise_diag::Result;
use ulpwise_ir::Type;
use ulpwise_kernel::{Program, Reg};
use ulpwise_num::NanRule::{Ignore, Propagate};
use ulpwise_num::{Elem, Scalar};

use super::{OpView, ensure};

#[derive(Clone, Copy, Debug)]
pub struct Combiner {
    pub scalar: Scalar,
    /// The element type that the operands are read as, which decides their signedness.
    pub elem: Elem,
}

impl Combiner {
    /// The cases of `arith`'s `AtomicRMWKind`, in numeric order. `assign` has no combiner, since it
    /// only overwrites.
    pub const ATOMIC_KINDS: &[&str] = &[
        "addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu", "minimumf",
        "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori",
    ];

    /// The combiner for elements of type `ty`. `kind` is one of [`Self::ATOMIC_KINDS`], or a
    /// combining kind of the `vector` dialect.
    pub fn named(op: &OpView, kind: &str, ty: &Type) -> Result<Self> {
        let fits = match kind {
            "add" | "mul" => ty.is_float() || ty.is_int() || ty.is_index(),
            _ if kind.ends_with('f') => ty.is_float(),
            _ => ty.is_int() || ty.is_index(),
        };
        ensure!(op, fits, "cannot apply '{kind}' to '{ty}'");
        let scalar = match kind {
            "add" | "addf" | "addi" => Scalar::Add,
            "mul" | "mulf" | "muli" => Scalar::Mul,
            "and" | "andi" => Scalar::And,
            "or" | "ori" => Scalar::Or,
            "xor" | "xori" => Scalar::Xor,
            "maxnumf" | "maximumnumf" => Scalar::Max(Ignore),
            "minnumf" | "minimumnumf" => Scalar::Min(Ignore),
            _ if kind.starts_with("max") => Scalar::Max(Propagate),
            _ if kind.starts_with("min") => Scalar::Min(Propagate),
            _ => return Err(op.error(format!("cannot combine values by '{kind}'"))),
        };
        let elem = op.elem(ty)?;
        let is_unsigned = matches!(kind, "maxu" | "minu" | "maxui" | "minui");
        Ok(Self { scalar, elem: if is_unsigned { elem.unsigned() } else { elem.signed() } })
    }

    /// The bits with which LLVM starts a reduction. For a float sum that is +0.
    pub fn identity(self) -> u128 {
        let Self { scalar, elem } = self;
        if elem.is_any_int() {
            let [least, greatest] = elem.int_extremes();
            return match scalar {
                Scalar::Mul => 1,
                Scalar::And => elem.wrap_wide(-1),
                Scalar::Max(_) => least,
                Scalar::Min(_) => greatest,
                _ => 0,
            };
        }
        let value = match scalar {
            Scalar::Mul => 1.0,
            // In an unsigned format such as f8E8M0FNU, the least value has all bits zero.
            Scalar::Max(_) if elem.float().is_some_and(|format| !format.spec().signed) => {
                elem.to_f64(0)
            }
            Scalar::Max(_) => f64::NEG_INFINITY,
            Scalar::Min(_) => f64::INFINITY,
            _ => 0.0,
        };
        let nan = matches!(scalar, Scalar::Max(Ignore) | Scalar::Min(Ignore))
            .then(|| elem.from_f64(f64::NAN))
            .filter(|&bits| elem.to_f64(bits).is_nan());
        // A format with no infinity starts from its largest finite value.
        nan.or(Some(elem.from_f64(value)).filter(|&bits| elem.to_f64(bits) == value))
            .unwrap_or_else(|| Scalar::Saturate.apply(Elem::F64, elem, [value.to_bits(), 0, 0]))
            .into()
    }

    pub fn apply(self, program: &mut Program, a: Reg, b: Reg) -> Reg {
        let operands = [a, b].map(|operand| program.reinterpret(operand, self.elem));
        program.apply(self.scalar, &operands)
    }

    pub fn program(self) -> Program {
        Program::single(self.scalar, &[self.elem; 2], self.elem)
    }
}
