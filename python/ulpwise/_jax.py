"""Lowers a JAX function to StableHLO. Only this module imports JAX."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import jax
import numpy as np

from ulpwise._request import Lowered


def lower(function: Callable[..., Any], arguments: Sequence[Any]) -> Lowered:
    """Traces the arrays among the leaves of `arguments`. Any other leaf is static."""
    leaves, structure = jax.tree.flatten(tuple(arguments))
    traced = [at for at, leaf in enumerate(leaves) if hasattr(leaf, "dtype") and _has_shape(leaf)]

    # The name shows in the module, and as the outermost scope.
    @functools.wraps(function, assigned=("__name__",), updated=())
    def flat(*arrays: Any) -> Any:
        filled = list(leaves)
        for at, array in zip(traced, arrays, strict=True):
            filled[at] = array
        return function(*jax.tree.unflatten(structure, filled))

    del flat.__wrapped__
    lowered = jax.jit(flat, keep_unused=True).lower(*(leaves[at] for at in traced))
    arrays = [_as_jax_passes(leaves[at]) for at in traced]
    return Lowered(lowered.as_text(debug_info=True), arrays, lowered.out_tree)


def _has_shape(leaf: Any) -> bool:
    """False for a type such as `jnp.float16`, which has a `dtype` too."""
    return isinstance(getattr(leaf, "shape", None), tuple)


def _as_jax_passes(leaf: Any) -> Any:
    """A random key as its words, and a 64-bit array narrowed unless `jax_enable_x64` is set."""
    if jax.numpy.issubdtype(leaf.dtype, jax.dtypes.prng_key):
        return jax.random.key_data(leaf)
    return np.asarray(leaf, jax.dtypes.canonicalize_dtype(leaf.dtype))
