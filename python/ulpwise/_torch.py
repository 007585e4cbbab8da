"""Imports a PyTorch module into the torch dialect. It is imported only on demand."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch.export.graph_signature import ConstantArgument, InputKind, OutputKind
from torch.utils import _pytree as pytree

from ulpwise._arrays import NARROW_FLOATS
from ulpwise._errors import UnsupportedError, UsageError
from ulpwise._request import Lowered

try:
    from torch_mlir import ir
    from torch_mlir.dialects import torch as torch_dialect
    from torch_mlir.extras.fx_decomp_util import get_decomposition_table
    from torch_mlir.extras.fx_importer import ContextCache, FxImporter
except ImportError as error:
    raise UnsupportedError(f"a PyTorch module needs the package torch-mlir: {error}") from None


def lower(program: Any, arguments: Sequence[Any]) -> Lowered:
    """The weights become arguments of the entry, so they are read in place."""
    arguments = pytree.tree_map_only(np.ndarray, _as_tensor, tuple(arguments))
    if isinstance(program, torch.nn.Module):
        program = torch.export.export(program, arguments)
    if arguments or program.example_inputs is None:
        leaves = pytree.tree_leaves(arguments)
    else:
        leaves = pytree.tree_leaves(program.example_inputs)
    # This makes a copy, which has no op that writes in place.
    program = program.run_decompositions(get_decomposition_table())
    arrays = _bind_inputs(program, leaves)
    _keep_returned_outputs(program)
    return Lowered(_import(program.graph), arrays, program.call_spec.out_spec)


def _as_tensor(array: np.ndarray[Any, Any]) -> torch.Tensor:
    if not array.dtype.name.startswith(NARROW_FLOATS):
        return torch.from_numpy(array.copy())
    bits = torch.from_numpy(array.copy().view(f"int{8 * array.itemsize}"))
    return bits.view(getattr(torch, array.dtype.name))


def _bind_inputs(program: torch.export.ExportedProgram, leaves: list[Any]) -> list[Any]:
    """A value for each input of the graph. Those that the export fixed are removed from it."""
    specs = program.graph_signature.input_specs
    wanted = sum(spec.kind == InputKind.USER_INPUT for spec in specs)
    if wanted != len(leaves):
        raise UsageError(f"the program takes {wanted} arguments, but {len(leaves)} were given")
    given, stored, values = iter(leaves), {**program.state_dict, **program.constants}, []
    nodes = [node for node in program.graph.nodes if node.op == "placeholder"]
    for spec, node in zip(specs, nodes, strict=True):
        value = next(given) if spec.kind == InputKind.USER_INPUT else stored[spec.target or ""]
        if isinstance(spec.arg, ConstantArgument):
            if value != spec.arg.value:
                fixed = spec.arg.value
                raise UsageError(f"the program was exported for {node.name}={fixed}, not {value}")
            program.graph.erase_node(node)
        else:
            values.append(value)
    return values


def _keep_returned_outputs(program: torch.export.ExportedProgram) -> None:
    """The graph also returns the new value of each buffer that the module updates."""
    node = program.graph.output_node()
    outputs = zip(program.graph_signature.output_specs, node.args[0], strict=True)
    node.args = (tuple(value for spec, value in outputs if spec.kind == OutputKind.USER_OUTPUT),)


class _ModulePaths(ContextCache):
    """Adds the path of the module that an op is in to its location, as TorchScript does."""

    def get_node_location(self, node: torch.fx.Node) -> Any:
        location = super().get_node_location(node)
        stack = list(node.meta.get("nn_module_stack", {}).values())
        if not (stack and stack[-1][0]):
            return location
        return ir.Location.name(f"__module.{stack[-1][0]}/{node.name}", location, self._c)


def _import(graph: torch.fx.Graph) -> str:
    context = ir.Context()
    torch_dialect.register_dialect(context)
    importer = FxImporter(context=context)
    importer._cc = _ModulePaths(context, py_attr_tracker=importer._py_attr_tracker)
    importer.import_stateless_graph(graph, func_name="main")
    return str(importer.module.operation.get_asm(enable_debug_info=True))
