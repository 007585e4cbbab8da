"""`explain`, `compare`, `bisect`, `triage` and `assert_plausible`, on MLIR text."""

import json
import subprocess
import sysconfig
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import ulpwise
from ulpwise.testing import assert_plausible

# Past 2048, adding 1 in f16 changes nothing.
SUM = """
func.func @main(%x: tensor<2x3000xf16>) -> tensor<2x1xf16> {
  %0 = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<2x3000xf16>) -> tensor<2x1xf16>
    loc("jit(f)/<img src=x>/reduce_sum"("<b>model.py":7:1))
  return %0 : tensor<2x1xf16>
}
"""
ONES = np.ones((2, 3000), np.float16)
SIGNED = """
func.func @f(%a: i8, %b: i8) -> i8 {
  %0 = arith.maxsi %a, %b : i8
  return %0 : i8
}
"""
UNSIGNED = SIGNED.replace("maxsi", "maxui")


def runner(*words: str) -> str:
    command = [Path(sysconfig.get_path("scripts"), "runner"), *words]
    return subprocess.run(command, capture_output=True, text=True).stdout


def test_an_explanation_is_that_of_runner(tmp_path: Path) -> None:
    path = tmp_path / "sum.mlir"
    path.write_text(SUM)
    report = ulpwise.explain(path, ONES)
    assert (report.accuracy, report.findings[0].op) == ("inaccurate", "tosa.reduce_sum")
    assert report.outputs[0].relative_error == pytest.approx(1 - 2048 / 3000)
    assert report.to_dict() == json.loads(runner("explain", str(path), "--input=ones", "--json"))
    assert f"{report}\n" == runner("explain", str(path), "--input=ones")
    assert not hasattr(report, "no_such_field")


def test_a_link_restores_the_arguments() -> None:
    link = ulpwise.explain(SUM, ONES * np.float16([[0], [1]])).link("https://example.org/")
    assert link.startswith("https://example.org/#")
    assert ulpwise.run(link).tolist() == [[0], [2048]]


def test_a_notebook_gets_a_table_and_a_plot_in_which_names_stay_text() -> None:
    page = ElementTree.fromstring(ulpwise.explain(SUM, ONES)._repr_html_())
    tags = {element.tag.rpartition("}")[2] for element in page.iter()}
    assert {"table", "svg", "rect"} <= tags and not {"img", "b"} & tags


def test_compare() -> None:
    report = ulpwise.compare(SIGNED, UNSIGNED)
    assert (report.differ, report.class_) == (True, "wrong")
    assert report.difference.message in str(report)
    assert "<table>" in report._repr_html_()
    assert ulpwise.compare(report.link()).differ is True
    assert ulpwise.compare(SIGNED, UNSIGNED, 1, 2).differ is False
    assert ulpwise.compare(SIGNED, passes=["--canonicalize", "cse"]).differ is False
    with pytest.raises(ulpwise.InvalidError, match="<other>:3"):
        ulpwise.compare(SIGNED, SIGNED.replace("%b :", "%c :"))


def test_bisect() -> None:
    dumps = {"CSE (cse)": SIGNED, "Canonicalizer (canonicalize)": UNSIGNED}
    log = "".join(f"// -----// IR Dump After {name} //----- //{ir}" for name, ir in dumps.items())
    report = ulpwise.bisect(log)
    assert "canonicalize" in report.pass_
    assert report.pass_ in str(report) and report.pass_ in report._repr_html_()
    assert ulpwise.bisect(report.link()).pass_ == report.pass_


def test_triage() -> None:
    text = f"This gives a wrong number.\n```mlir{SUM}```\n"
    report = ulpwise.triage(text, ONES, observed=np.float16([[2048], [-5]]))
    assert report.verdict == "miscompile"
    assert ulpwise.triage(report.link()).verdict == "miscompile"
    assert str(report) and "<pre" in report._repr_html_()
    assert ulpwise.triage(SIGNED.replace("-> i8", "-> i16")).verdict == "invalid"


def test_assert_plausible_accepts_any_order_of_a_sum() -> None:
    assert_plausible(np.float16([[2048], [2048]]), SUM, ONES)
    assert_plausible(np.float16([[3000], [3000]]), SUM, ONES)


def test_assert_plausible_names_the_element() -> None:
    with pytest.raises(AssertionError, match=r"(?s)unexplained.*\[1, 0\]") as caught:
        assert_plausible(np.float16([[2048], [-5]]), SUM, ONES)
    assert "-5" in str(caught.value)
    assert_plausible(np.int8(2), SIGNED, 1, 2)
    with pytest.raises(AssertionError, match="unexplained"):
        assert_plausible(np.int8(1), SIGNED, 1, 2)


def test_assert_plausible_never_passes_on_what_it_has_not_checked() -> None:
    elided = """
    func.func @main() -> tensor<2xf32> {
      %0 = arith.constant dense_resource<__elided__> : tensor<2xf32>
      return %0 : tensor<2xf32>
    }"""
    with pytest.raises(AssertionError):
        assert_plausible(np.float32([1, 2]), elided)
    pair = "func.func @f(%x: f32) -> (f32, f32) { return %x, %x : f32, f32 }"
    assert_plausible((np.float32(1), None), pair, 1.0)
    for got in (np.float32(1), (None, None), ()):
        with pytest.raises(ulpwise.UsageError):
            assert_plausible(got, pair, 1.0)
