"""JAX functions as programs. Expected values are XLA's."""

import inspect

import numpy as np
import pytest

import ulpwise
from ulpwise.testing import assert_plausible

jax = pytest.importorskip("jax")
jnp = jax.numpy

RANDOM = np.random.default_rng(1)
WEIGHTS = {name: RANDOM.normal(size=(16, 16)).astype(np.float32) for name in ("up", "down")}
X = RANDOM.normal(size=(4, 16)).astype(np.float32)


def model(weights, x, narrow=jnp.float32):
    with jax.named_scope("up"):
        x = jnp.tanh(x @ weights["up"])
    with jax.named_scope("down"):
        x = x.astype(narrow).astype(jnp.float32) @ weights["down"]
    return x


def test_pytrees_go_in_and_come_out() -> None:
    def step(state, unused, count):
        return {"sum": state["a"] + state["b"][0] * count, "more": (state["a"].sum(), None)}

    state = {"b": [jnp.arange(3, dtype=jnp.bfloat16)], "a": np.ones(3, jnp.bfloat16)}
    wanted = step(state, X, 2)
    for function in (step, jax.jit(step, static_argnums=2)):
        got = ulpwise.run(function, state, X, 2)
        assert jax.tree.structure(got) == jax.tree.structure(wanted)
        jax.tree.map(np.testing.assert_array_equal, got, wanted)


def test_arguments_are_taken_as_jax_takes_them() -> None:
    assert ulpwise.run(jnp.negative, np.float64([0.1])).dtype == np.float32
    key = jax.random.key(3)
    assert ulpwise.run(jax.random.bits, key) == jax.random.bits(key)
    table = np.arange(5000, dtype=np.float32)
    np.testing.assert_array_equal(ulpwise.run(lambda x: x + table, table), 2 * table)


def test_what_xla_computes_is_plausible_and_a_slip_is_not() -> None:
    got = np.array(jax.jit(model)(WEIGHTS, X))
    assert_plausible(got, model, WEIGHTS, X)
    got[2, 5] += 0.01
    with pytest.raises(AssertionError, match=r"\[2, 5\]"):
        assert_plausible(got, model, WEIGHTS, X)


def test_two_functions_are_compared() -> None:
    assert ulpwise.compare(lambda x: x + x, lambda x: 2 * x, X).differ is False
    assert ulpwise.compare(lambda x: x + x, lambda x: x * x, X).differ is True


def test_an_explanation_names_the_layer_and_the_line_and_its_plan_carries_back() -> None:
    report = ulpwise.explain(model, WEIGHTS, X, jnp.float8_e5m2, budget=1e-4)
    lines, start = inspect.getsourcelines(model)
    line = start + next(at for at, text in enumerate(lines) if "astype(narrow)" in text)
    source = report.findings[0].source
    assert (source.file, source.line, source.function) == (__file__, line, "model")
    assert (report.scopes[0].name, report.plan.widen) == ("down", ["down"])
    narrow, wide = (np.asarray(model(WEIGHTS, X, it)) for it in (jnp.float8_e5m2, jnp.float32))
    error = np.linalg.norm(narrow - wide) / np.linalg.norm(wide)
    assert report.outputs[0].relative_error == pytest.approx(error, rel=1e-3)
    assert ulpwise.explain(model, WEIGHTS, X).outputs[0].relative_error < 1e-4
    assert f"test_jax.py:{line}" in report._repr_html_()


def test_repeats_are_counted_by_expression() -> None:
    def norm(x):
        return x * jax.lax.rsqrt((x * x).mean())

    def three_norms(x):
        return norm(x) + norm(x / 1024) + norm(2 * x)

    report = ulpwise.explain(three_norms, np.float16([300, 400, 500]))
    [finding] = report.findings
    assert (finding.kind, finding.repeats) == ("overflow", {"count": 2, "of": 3})


def test_an_export_runs_from_its_bytes_or_its_file(tmp_path) -> None:
    rows = jax.ShapeDtypeStruct(jax.export.symbolic_shape("n, 3"), np.float32)
    exported = jax.export.export(jax.jit(lambda x: x * x.sum(0)))(rows)
    x, path = np.arange(6, dtype=np.float32).reshape(2, 3), tmp_path / "f.mlirbc"
    path.write_bytes(exported.mlir_module_serialized)
    for program in (exported.serialize(), exported.mlir_module_serialized, path, str(path)):
        assert ulpwise.run(program, x, like="xla").tolist() == exported.call(x).tolist()
