"""Writes the programs of tests/binary in each binary form, to tests/binary/written.

It needs mlir-opt 22, iree-opt 3.14 (LLVM 24), tosa-translate and JAX. A file is named after its
program, and must run as that does. `sharded.jax` has no text, and the test states its answer.
"""

import os
import subprocess
from pathlib import Path

os.environ["XLA_FLAGS"] = "--xla_force_host_platform_device_count=2"

import jax
import numpy as np
from jax.sharding import PartitionSpec
from jaxlib.mlir.dialects import stablehlo

PROGRAMS = Path(__file__).parents[1] / "binary"


def pipe(data: bytes, *command: str) -> bytes:
    """The input comes through a pipe, so that no location has a path in it."""
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def write(name: str, data: bytes) -> None:
    (PROGRAMS / "written").mkdir(exist_ok=True)
    (PROGRAMS / "written" / name).write_bytes(data)


def from_text() -> None:
    builtin, hlo, tosa = (
        (PROGRAMS / f"{name}.mlir").read_bytes() for name in ("builtin", "stablehlo", "tosa")
    )
    emit = ("--allow-unregistered-dialect", "--emit-bytecode")
    for version in range(7):
        data = pipe(builtin, "mlir-opt", *emit, f"--emit-bytecode-version={version}")
        write(f"builtin.v{version}.mlirbc", data)
    write("builtin.llvm24.mlirbc", pipe(builtin, "iree-opt", *emit))
    write("stablehlo.mlirbc", pipe(hlo, "iree-opt", *emit))
    for version in ("0.9.0", "1.13.0"):
        artifact = stablehlo.serialize_portable_artifact_str(hlo.decode(), version)
        write(f"stablehlo.vhlo-{version}.mlirbc", artifact)
    write("stablehlo.vhlo.txt", pipe(artifact, "iree-opt"))
    generic = pipe(tosa, "mlir-opt", "--mlir-print-op-generic")
    write("tosa.tosa", pipe(generic, "tosa-translate", "--serialize"))


def from_jax() -> None:
    jax.config.update("jax_traceback_in_locations_limit", 0)
    mesh = jax.make_mesh((2,), ("i",), axis_types=(jax.sharding.AxisType.Auto,))
    rows = PartitionSpec("i")

    @jax.jit
    @jax.shard_map(mesh=mesh, in_specs=rows, out_specs=rows)
    def sharded(x: jax.Array) -> jax.Array:
        return x - jax.lax.psum(x, "i")

    x = np.array([1, 2, 4, 8], np.float32)
    print("sharded.jax gives", sharded(x), "for", x)
    write("sharded.jax", bytes(jax.export.export(sharded)(x).serialize()))


if __name__ == "__main__":
    from_text()
    from_jax()
