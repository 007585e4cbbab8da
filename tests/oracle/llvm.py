"""Writes the tests of the LLVM dialect from what `mlir-runner` prints.

    python tests/oracle/llvm.py

It writes tests/mlir/llvm/{integers,floats}.mlir from the tables here. In each file there that
starts with HEADER, it then replaces the CHECK lines at the end. It needs LLVM 22's `mlir-opt` and
`mlir-runner` on PATH.
"""

import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from shutil import which

FOLDER = Path(__file__).parent.parent / "mlir/llvm"
HEADER = """// RUN: runner run %s | FileCheck %s --match-full-lines
// The CHECK lines are what LLVM 22's mlir-runner prints: see tests/oracle/llvm.py.
"""
LOWER = """--convert-vector-to-scf --convert-scf-to-cf --convert-cf-to-llvm
    --convert-vector-to-llvm --convert-arith-to-llvm --finalize-memref-to-llvm
    --convert-func-to-llvm --reconcile-unrealized-casts""".split()

INTS, FLOATS, BOOLS = "vector<4xi32>", "vector<4xf32>", "vector<4xi1>"
INT_OPERANDS = {"a": "-7, 2147483647, 96, -2147483647", "b": "3, 5, -40, 9", "n": "1, 0, 31, 7"}
FLOAT_OPERANDS = {
    "a": "0.75, -0.125, 0.5, -0.875",
    "b": "2.5, 0.5, 7.25, 3.5",
    "c": "-2.5, 0x7FC00000, 1.5, -0.25",
}

# An op's text and its result's type.
Case = tuple[str, str]


def intrinsics(names: str, operands: str, ty: str, result: str = "", attrs: str = "") -> list[Case]:
    values = ", ".join(f"%{name}" for name in operands)
    signature = f"({', '.join([ty] * len(operands))}) -> {result or ty}"
    return [
        (f'"llvm.intr.{name}"({values}) {attrs} : {signature}', result or ty)
        for name in names.split()
    ]


def casts(names: str, source: str, result: str) -> list[Case]:
    return [(f"llvm.{name} {source} to {result}", result) for name in names.split()]


def integers() -> Iterator[Case]:
    for name in "add sub mul sdiv udiv srem urem and or xor".split():
        yield f"llvm.{name} %a, %b : {INTS}", INTS
    for name in "shl ashr lshr".split():
        yield f"llvm.{name} %a, %n : {INTS}", INTS
    for predicate in "eq ne slt sle sgt sge ult ule ugt uge".split():
        yield f'llvm.icmp "{predicate}" %a, %b : {INTS}', BOOLS
    yield f"llvm.freeze %a : {INTS}", INTS
    yield from intrinsics("smax smin umax umin scmp ucmp", "ab", INTS)
    yield from intrinsics("sadd.sat uadd.sat ssub.sat usub.sat", "ab", INTS)
    yield from intrinsics("ctpop bitreverse bswap", "a", INTS)
    yield from intrinsics("fshl fshr", "abn", INTS)
    yield from intrinsics("abs", "a", INTS, attrs="{is_int_min_poison = true}")
    yield from intrinsics("ctlz cttz", "n", INTS, attrs="{is_zero_poison = false}")
    checked = " ".join(
        f"{sign}{name}.with.overflow" for name in ("add", "sub", "mul") for sign in "su"
    )
    yield from intrinsics(checked, "ab", INTS, f"!llvm.struct<({INTS}, {BOOLS})>")
    for name in "add mul and or xor smax smin umax umin".split():
        yield from intrinsics(f"vector.reduce.{name}", "b", INTS, "i32")
    yield from casts("sext zext", f"%a : {INTS}", "vector<4xi64>")
    yield from casts("trunc", f"%a : {INTS}", "vector<4xi8>")
    yield from casts("sitofp uitofp", f"%a : {INTS}", FLOATS)
    yield from casts("bitcast", f"%a : {INTS}", "vector<8xi16>")


def floats() -> Iterator[Case]:
    for name in "fadd fsub fmul fdiv frem".split():
        yield f"llvm.{name} %b, %a : {FLOATS}", FLOATS
    yield f"llvm.fneg %a : {FLOATS}", FLOATS
    for predicate in "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true".split():
        yield f'llvm.fcmp "{predicate}" %a, %c : {FLOATS}', BOOLS
    yield from intrinsics(
        "acos asin atan cos cosh sin sinh tan tanh exp exp2 exp10 fabs", "a", FLOATS
    )
    yield from intrinsics("log log10 log2 sqrt", "b", FLOATS)
    yield from intrinsics("ceil floor round roundeven rint nearbyint trunc", "c", FLOATS)
    yield from intrinsics("atan2", "ab", FLOATS)
    yield from intrinsics("copysign pow", "ba", FLOATS)
    yield from intrinsics("maxnum minnum maximum minimum", "ac", FLOATS)
    yield from intrinsics("fma fmuladd", "abc", FLOATS)
    yield from intrinsics("sincos", "a", FLOATS, f"!llvm.struct<({FLOATS}, {FLOATS})>")
    for mask in (3, 8, 256):
        yield from intrinsics("is.fpclass", "c", FLOATS, BOOLS, f"{{bit = {mask} : i32}}")
    for name in "fmax fmin fmaximum fminimum".split():
        yield from intrinsics(f"vector.reduce.{name}", "c", FLOATS, "f32")
    yield from casts("fptosi fptoui", f"%b : {FLOATS}", INTS)
    yield from casts("fpext", f"%a : {FLOATS}", "vector<4xf64>")
    yield from casts("bitcast", f"%a : {FLOATS}", INTS)


def program(ty: str, operands: dict[str, str], cases: Iterator[Case]) -> str:
    lines = [
        f"%{name} = llvm.mlir.constant(dense<[{elements}]> : {ty}) : {ty}"
        for name, elements in operands.items()
    ]
    for number, (op, result) in enumerate(cases):
        lines.append(f"%{number} = {op}".replace("  ", " "))
        members = re.findall(r"vector<\w+>", result) if "struct" in result else []
        for at, member in enumerate(members):
            lines.append(f"%r{number}.{at} = llvm.extractvalue %{number}[{at}] : {result}")
            lines.append(f"vector.print %r{number}.{at} : {member}")
        if not members:
            lines.append(f"vector.print %{number} : {result}")
    body = "".join(f"  {line}\n" for line in lines)
    return f"{HEADER}\nllvm.func @main() {{\n{body}  llvm.return\n}}\n"


def printed(text: str) -> list[str]:
    def run(command: list[str], given: str) -> str:
        done = subprocess.run(command, input=given, text=True, stdout=subprocess.PIPE, check=True)
        return done.stdout

    lib = Path(which("mlir-runner") or "").resolve().parent.parent / "lib"
    libraries = [f"--shared-libs={lib}/libmlir_{c}runner_utils.so" for c in ("", "c_")]
    lowered = run(["mlir-opt", *LOWER], text)
    flags = ["--entry-point-result=void", "-O1", "--enable-matrix"]
    return run(["mlir-runner", *flags, *libraries], lowered).splitlines()


def main() -> None:
    (FOLDER / "integers.mlir").write_text(program(INTS, INT_OPERANDS, integers()))
    (FOLDER / "floats.mlir").write_text(program(FLOATS, FLOAT_OPERANDS, floats()))
    for path in FOLDER.glob("*.mlir"):
        text = path.read_text().partition("\n// CHECK:")[0]
        if text.startswith(HEADER):
            checks = "\n// CHECK-NEXT: ".join(printed(text))
            path.write_text(f"{text}\n// CHECK: {checks}\n")


if __name__ == "__main__":
    main()
