"""Writes the tests of sharded programs and of LAPACK's calls, from what XLA computes on a CPU.

    python tests/oracle/xla.py

Each part of a file is a function as JAX exports it, and a @main that checks its results. Where a
factor is unique only up to signs, the function gives its magnitudes or a product. It needs JAX.
"""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=4"

import jax
import jax.numpy as jnp
import numpy as np
from jax import lax
from jax.sharding import PartitionSpec as P

FOLDER = Path(__file__).parent.parent / "mlir"
HEADER = "// Written by tests/oracle/xla.py. The values are XLA's.\n"
RANDOM = np.random.default_rng(0)

Case = tuple[Callable[[Any], Any], Any]


def matrix(*shape: int, kind: str = "float32") -> Any:
    return RANDOM.integers(-9, 10, shape).astype(kind) / np.dtype(kind).type(4)


def literal(array: Any) -> str:
    sizes = "".join(f"{size}x" for size in array.shape)
    element = {"float32": "f32", "float64": "f64", "int32": "i32"}[str(array.dtype)]
    spelling = {"float_kind": lambda x: f"{x:.14e}" if element == "f64" else f"{x:.6e}"}
    values = np.array2string(array, 1000, separator=", ", formatter=spelling).replace("\n", "")
    return f"dense<{values}> : tensor<{sizes}{element}>"


def part(name: str, case: Case) -> str:
    function, argument = jax.jit(case[0]), case[1]
    results = [np.asarray(result) for result in jax.tree.leaves(function(argument))]
    text = function.lower(argument).as_text().replace("public @main", f"private @{name}")
    # These attributes only help a compiler, and take most of each line.
    text = re.sub(r", (operand_layouts|sdy.sharding_rule) = .*\} : \(", "} : (", text)
    types = [literal(array).rpartition(" : ")[2] for array in [argument, *results]]
    lines = [
        f"%x = stablehlo.constant {literal(argument)}",
        f"%y:{len(results)} = call @{name}(%x) : ({types[0]}) -> ({', '.join(types[1:])})",
    ]
    for number, result in enumerate(results):
        tolerance = " {tolerance = 1.0e-12 : f64}" if result.dtype == "float64" else ""
        check = "eq" if result.dtype == "int32" else "almost_eq"
        lines.append(f"check.expect_{check}_const %y#{number}, {literal(result)}{tolerance}")
    body = "".join(f"    {line}\n" for line in [*lines, "return"])
    return f"{text.rpartition('}')[0]}  func.func @main() {{\n{body}  }}\n}}\n"


def sharded() -> dict[str, Case]:
    mesh = jax.make_mesh((2, 2), ("i", "j"), axis_types=(jax.sharding.AxisType.Auto,) * 2)

    blocks = P("i", "j")

    def mapped(body: Callable[[Any], Any], given: P = blocks, gives: P = blocks) -> Case:
        return jax.shard_map(body, mesh=mesh, in_specs=given, out_specs=gives), matrix(4, 4)

    def over(axis: str, spec: P, body: Callable[[Any], Any], **where: Any) -> Callable[[Any], Any]:
        return jax.shard_map(body, in_specs=spec, out_specs=spec, axis_names={axis}, **where)

    def passed_on(x: Any) -> Any:
        return lax.ppermute(x, ("i", "j"), [(0, 2), (2, 1), (1, 0)]) + lax.axis_index("j")

    inner = over("j", P(None, "j"), lambda x: x - lax.psum(x, "j"))
    return {
        "sum": mapped(lambda x: lax.psum(x, "j"), gives=P("i")),
        "maximum": mapped(lambda x: x - lax.pmax(x, "i"), P(("j", "i")), P(("i", "j"))),
        "gather": mapped(lambda x: lax.all_gather(x, "i", axis=1, tiled=True)),
        "scatter": mapped(lambda x: lax.psum_scatter(x, "j", tiled=True)),
        "exchange": mapped(lambda x: lax.all_to_all(x, "i", 1, 0, tiled=True)),
        "permute_in_loop": mapped(lambda x: lax.fori_loop(0, 2, lambda _, y: passed_on(y), x)),
        "nested": (
            over("i", P("i"), lambda x: inner(x) + lax.psum(x, "i"), mesh=mesh),
            matrix(4, 4),
        ),
    }


def lapack() -> dict[str, Case]:
    def eigen(x: Any) -> Any:
        vectors, values = lax.linalg.eigh(x, lower=False, symmetrize_input=False)
        return values, jnp.abs(vectors)

    def singular(x: Any, is_full: bool) -> Any:
        u, s, vt = lax.linalg.svd(x, full_matrices=is_full)
        return s, (u[:, : s.size] * s) @ vt[: s.size], u.T @ u, vt @ vt.T

    def complex_solve(x: Any) -> Any:
        lu = lax.linalg.lu(lax.complex(x, x.T))[0]
        y = lax.linalg.triangular_solve(lu, lu.T, transpose_a=True, conjugate_a=True)
        return y.real, y.imag

    return {
        "lu": (lambda x: lax.linalg.lu(x)[:2], matrix(2, 4, 3)),
        "complex_solve": (complex_solve, matrix(3, 3)),
        "definite": (lambda x: jnp.linalg.cholesky(x @ x.T), matrix(3, 5, kind="float64")),
        "not_definite": (
            lambda x: jnp.isnan(jnp.linalg.cholesky(-x @ x.T)).sum(dtype="int32"),
            matrix(2, 2),
        ),
        "qr": (lambda x: lax.linalg.qr(x, full_matrices=True), matrix(2, 4, 3)),
        "eigh": (eigen, matrix(5, 5, kind="float64")),
        "svd_wide": (lambda x: singular(x, False), matrix(3, 6, kind="float64")),
        "svd_of_low_rank": (lambda x: singular(x, True), matrix(5, 1) @ matrix(1, 3)),
        "top_k": (
            lambda x: lax.approx_min_k(x, 2),
            RANDOM.permutation(10).reshape(2, 5).astype("float32"),
        ),
    }


def write(path: str, cases: dict[str, Case]) -> None:
    parts = [part(name, case) for name, case in cases.items()]
    (FOLDER / path).write_text(HEADER + "\n// -----\n\n".join(parts))


if __name__ == "__main__":
    write("sdy/manual.mlir", sharded())
    with jax.enable_x64():
        write("stablehlo/lapack.mlir", lapack())
