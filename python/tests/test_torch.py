"""PyTorch modules, against what PyTorch computes. They need the packages torch and torch-mlir."""

import ml_dtypes
import numpy as np
import pytest

import ulpwise
from ulpwise.testing import assert_plausible

torch = pytest.importorskip("torch")
pytest.importorskip("torch_mlir")
nn = torch.nn


class Cancels(nn.Module):
    def forward(self, x):
        return (x + 512) - 512


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        torch.manual_seed(0)
        self.blocks = nn.Sequential(nn.Linear(8, 16), nn.GELU(), nn.LayerNorm(16), Cancels())
        self.register_buffer("shift", torch.arange(16.0), persistent=False)
        self.register_buffer("calls", torch.zeros(()))

    def forward(self, x, scale=1):
        self.calls += 1
        y = self.blocks(x) * scale
        return {"y": y, "shifted": y + self.shift}


X = torch.linspace(-2, 2, 24).reshape(3, 8)


def agree(got, wanted) -> None:
    assert got.keys() == wanted.keys()
    for key, array in got.items():
        np.testing.assert_allclose(array, wanted[key].detach(), atol=1e-3)


def test_a_module_returns_its_pytree_and_is_left_as_it_was() -> None:
    model = Model()
    got = ulpwise.run(model, X.numpy(), 3)
    assert model.calls == 0
    agree(got, model(X, 3))


def test_an_exported_program_takes_other_sizes_or_its_example() -> None:
    model = Model()
    program = torch.export.export(model, (X, 2), dynamic_shapes=({0: torch.export.Dim("n")}, None))
    agree(ulpwise.run(program), model(X, 2))
    agree(ulpwise.run(program, X.repeat(2, 1), 2), model(X.repeat(2, 1), 2))
    with pytest.raises(ulpwise.UsageError, match="exported for scale=2, not 5"):
        ulpwise.run(program, X, 5)
    with pytest.raises(ulpwise.UsageError, match="takes 2 arguments"):
        ulpwise.run(program, X)


def test_explain_names_the_layer_by_its_path() -> None:
    report = ulpwise.explain(Model().half(), X.half())
    assert report.accuracy == "inaccurate"
    assert report.scopes[0].name == "blocks.3"
    assert report.findings[0].source.file == __file__


def test_bfloat16_goes_in_and_out() -> None:
    model, x = nn.ReLU(), X.bfloat16()
    got = ulpwise.run(model, x)
    assert got.dtype == ml_dtypes.bfloat16
    assert got.astype(float).tolist() == model(x).tolist()
    assert ulpwise.run(model, got).tolist() == got.tolist()


def test_pytorchs_own_answer_is_plausible_and_a_wrong_one_is_not() -> None:
    model, x = Model().blocks[:3].bfloat16(), X.bfloat16()
    assert_plausible(model(x), model, x)
    with pytest.raises(AssertionError):
        assert_plausible(model(x).flip(0), model, x)
