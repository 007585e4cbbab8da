"""Prints core/binary/src/bytecode/layouts.txt: the order of each op's properties in bytecode.

    property_layouts.py 21=/usr/lib/llvm-21/include 24=site-packages/iree/compiler/dialects ...

Bytecode holds no names of properties, and an op's list changes between releases. Each argument is
an LLVM release and a folder of what TableGen generated under it, for any project: the C++ of
`mlir-tblgen -gen-op-defs` and `-gen-op-decls`, or Python bindings. Only ops that docs/ops.md lists,
or that `ALSO_KEPT` matches, such as those with a former name, are kept.

The table covers the headers of LLVM 17 and 19 to 22; the bindings of jaxlib 0.10 as 23, and of
IREE 3.14 and torch-mlir as 24; StableHLO of November 2024 as 20; and as 24 the definitions of
StableHLO, Shardy, IREE, torch-mlir and onnx-mlir in the summer of 2026.
"""

from __future__ import annotations

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

ALSO_KEPT = r"""(vhlo|tosa|tensor|vector|arith|linalg|memref|bufferization)\..*
    |util\.(func|call|return)|flow\.dispatch\..*|llvm\.intr\..*reduce.*
    |hal\.(executable|interface).*|util\.assume\.int|iree_codegen\..*"""


def supported() -> set[str]:
    page = (Path(__file__).parents[2] / "docs/ops.md").read_text()
    sections = (section.partition("\n") for section in page.split("\n## ")[1:])
    return {f"{dialect}.{op}" for dialect, _, ops in sections for op in re.findall(r"`(.+?)`", ops)}


def from_cpp(path: Path) -> Iterator[tuple[str, list[str]]]:
    header = path.with_name(path.name.replace(".cpp.", ".h."))
    text = path.read_text()
    if "::writeProperties" not in text or not header.exists():
        return
    declared = header.read_text()
    # Some inner braces are not indented either, so the function ends where the next one starts.
    writers = r"(?ms)^void (\w+)::writeProperties\(.*?$(.*?)^}\n\n(?!if )(?=\S)"
    for name, body in re.findall(writers, text):
        op = re.search(rf'(?s)class {name} : .*?StringLiteral\("(\w+\.[\w.-]+)"\)', declared)
        adaptor = declared.partition(f"class {name}GenericAdaptorBase")[2]
        fields = {
            field + "?" * bool(optional)
            for optional, field in re.findall(r"write(Optional)?Attribute\(prop\.(\w+)\)", body)
        }
        for field in re.findall(r"propStorage = prop\.(\w+)", body):
            size = re.search(rf"using {field}Ty = std::array<int32_t, (\d+)>", adaptor)
            fields.add(f"{field}:{size[1]}" if size else f"{field}!")
        if op:
            yield op[1], list(fields)


def from_python(path: Path) -> Iterator[tuple[str, list[str]]]:
    for part in path.read_text().split("@_ods_cext.register_operation")[1:]:
        op = re.search(r'OPERATION_NAME = "(.+?)"', part)
        builder = re.search(r"(?s)def __init__\(self, (.*?)\):\n(.*?)super\(\)", part)
        if not op or not builder:
            continue
        found = re.findall(r'(?m)^ +(if .*: )?attributes\["(\w+)"\] =', builder[2])
        fields = [name + "?" * bool(condition) for condition, name in found]
        for kind, sizes in re.findall(r"_ODS_(OPERAND|RESULT)_SEGMENTS = \[(.*)\]", part)[:2]:
            fields.append(f"{kind.lower()}SegmentSizes:{sizes.count(',')}")
        # A native property is a parameter that the builder never uses.
        parameters = re.findall(r"(?:^|, )(\w+)(?=[,=]|$)", re.sub(r"\[.*?\]+", "", builder[1]))
        fields += [f"{name}!" for name in parameters if not re.search(rf"\b{name}\b", builder[2])]
        if fields:
            yield op[1], fields


def position(field: str) -> tuple[bool, str]:
    """Attributes are in the order of their names. Native properties follow them, as `dlti` does."""
    return field.endswith("!") or field == "dlti?", re.split("[?:!]", field)[0]


def main() -> None:
    known = supported()
    releases: dict[tuple[str, str], set[int]] = defaultdict(set)
    for argument in sys.argv[1:]:
        release, _, folder = argument.partition("=")
        for pattern, read in (("*.cpp.inc", from_cpp), ("_*_ops_gen.py", from_python)):
            for path in Path(folder).rglob(pattern):
                for op, fields in read(path):
                    if op in known or re.fullmatch(ALSO_KEPT, op, re.VERBOSE):
                        fields.sort(key=position)
                        releases[op, " ".join(fields)].add(int(release))
    lines: dict[tuple[str, str, int, int], list[str]] = defaultdict(list)
    for (op, layout), seen in sorted(releases.items()):
        dialect, _, name = op.partition(".")
        lines[dialect, layout, min(seen), max(seen)].append(name)
    for (dialect, layout, first, last), names in lines.items():
        print(f"{dialect}|{' '.join(names)}|{first}|{last}|{layout}")


if __name__ == "__main__":
    main()
