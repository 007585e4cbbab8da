//! Runs a Triton kernel as an entry.
//!
//! The entry becomes a *launcher*: a function in a copy of the module, which takes a memref for each
//! of the kernel's pointers. Its one op, like a watch, has a name that MLIR text cannot contain.

use ulpwise_diag::{Kind, Result};
use ulpwise_dialects::{TensorView, drop_blind_acquires, registry, watch_offsets};
use ulpwise_ir::{Attr, Module, Op, OpId, Type};
use ulpwise_kernel::Fault;
use ulpwise_op::threads::Launch;
use ulpwise_op::{Action, Host, Semantics, Value};
use ulpwise_tensor::Origin;

const LAUNCH: &str = "<launch>";
/// The attribute of a launch that holds its kernel's origin.
const KERNEL: &str = "kernel";

pub fn is_launch(op: &Op) -> bool {
    &*op.name == LAUNCH
}

/// A copy of `module`, with the same ids, and the launcher of `kernel` in it.
pub fn with_launcher(module: &Module, kernel: OpId) -> Result<(Module, OpId)> {
    let (inputs, results) = module[kernel].signature().unwrap_or_default();
    let inputs = Vec::from_iter(inputs.iter().map(Type::as_kernel_input));
    let is_opaque = |ty: &&Type| ty.elem().is_none() || ty.element().is_triton_pointer();
    if let Some(ty) = inputs.iter().chain(results).find(is_opaque) {
        let message = format!("has '{ty}' in its signature, which cannot be given or shown");
        return Err(module.error(kernel, Kind::Unsupported, message));
    }
    let (mut copy, span) = (module.clone(), module[kernel].span);
    drop_blind_acquires(&mut copy);
    watch_offsets(&mut copy);
    let region = copy.add_region();
    let block = copy.add_block(region);
    let mut launch = Op::new(LAUNCH.into(), None, span);
    launch.operands.extend(inputs.iter().map(|ty| copy.add_block_arg(block, ty.clone(), span)));
    launch.attrs.set(KERNEL, Attr::i64(kernel.origin().get().into()));
    let launch = copy.add_op(launch, results.iter().cloned());
    let exit =
        Op { operands: copy[launch].results.clone(), ..registry().new_op("tt.return", span) };
    let exit = copy.add_op(exit, []);
    [launch, exit].into_iter().for_each(|op| copy.append_op(block, op));
    let mut launcher = registry().new_op("tt.func", span);
    launcher.regions.push(region);
    launcher.attrs.set("sym_name", Attr::string(LAUNCH));
    launcher.attrs.set("function_type", Attr::Type(Type::function(inputs, results.into())));
    let launcher = copy.add_op(launcher, []);
    Ok((copy, launcher))
}

/// The kernel that `op` launches, if it is a launch.
pub fn kernel_of(module: &Module, op: &Op) -> Option<OpId> {
    let origin = op.attrs.get(KERNEL).filter(|_| is_launch(op))?.as_int()?;
    module.op_at_origin(Origin::new(origin as u32)?)
}

/// What `op` does, if it is a launch.
pub fn action(module: &Module, op: &Op) -> Option<Action> {
    let kernel = kernel_of(module, op)?;
    let grid = module[kernel].grid().flatten().unwrap_or([1; 3]);
    let (inputs, results) = module[kernel].signature()?;
    let (inputs, has_results) = (inputs.to_vec(), !results.is_empty());
    let attrs = module[kernel].attrs.get("arg_attrs").and_then(Attr::as_array).unwrap_or_default();
    let divisors = Vec::from_iter(attrs.iter().map(|attrs| match attrs {
        Attr::Dict(attrs) => attrs.get("tt.divisibility")?.as_int(),
        _ => None,
    }));
    let semantics = Semantics::coroutine(async move |run, mut args| {
        let buffers = run.with(|host| {
            warn_of_broken_promises(host, kernel, &args, &divisors);
            pass_by_address(host, &inputs, &mut args)
        })?;
        match Launch::new(grid, buffers).run(&run, kernel, args).await? {
            None if has_results => {
                Err(Fault::Invalid("has an empty grid, and so no result".into()))
            }
            results => Ok(results.unwrap_or_default()),
        }
    });
    Some(semantics.action)
}

/// Triton compiles a kernel anew for integers that are multiples of 16, and says so in the IR.
fn warn_of_broken_promises(
    host: &mut Host,
    kernel: OpId,
    args: &[Value],
    divisors: &[Option<i64>],
) {
    let is_broken = |(arg, divisor): (&Value, &Option<i64>)| {
        let is_integer = arg.tensor().is_ok_and(|it| it.rank() == 0 && it.elem().is_int());
        let remainder = || arg.int().ok()?.checked_rem((*divisor)?);
        is_integer && remainder().is_some_and(|remainder| remainder != 0)
    };
    if args.iter().zip(divisors).any(is_broken) {
        let running = std::mem::replace(&mut host.cx.origin, kernel.origin());
        host.cx.warn(
            "is given an integer that is no multiple of its argument's 'tt.divisibility', so a GPU \
             may compute something else",
        );
        host.cx.origin = running;
    }
}

/// Replaces each buffer in `args` with what the kernel takes. Gives its address and its position.
fn pass_by_address(
    host: &mut Host,
    inputs: &[Type],
    args: &mut [Value],
) -> Result<Vec<(u64, usize)>, Fault> {
    let mut buffers = Vec::new();
    for (number, ty) in inputs.iter().enumerate() {
        let Value::MemRef(buffer) = &args[number] else { continue };
        let (address, width) =
            (host.pointers.address_of(&mut host.cx, buffer)?, buffer.elem().width());
        buffers.push((address, number));
        args[number] = match ty.described_block().and_then(Type::rank) {
            // A descriptor that the host makes is followed by its sizes and its strides.
            Some(rank) => {
                let fields = args[number + 1..].get(..2 * rank).ok_or_else(|| {
                    Fault::Unsupported(format!("takes a '{ty}' without its sizes and strides"))
                })?;
                let fields = Value::ints(fields)?;
                TensorView::new(address, &fields[..rank], &fields[rank..], width).into()
            }
            None if ty.is_memref() => continue,
            None => Value::pointer(address),
        };
    }
    Ok(buffers)
}
