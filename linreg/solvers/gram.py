"""The product AᵀA, where a large fit spends most of its time."""

import os
from collections.abc import Iterable

import numpy as np

from linreg.solvers.arrays import Array

PANEL = 8  # the float64s in one AVX-512 register
PANEL_ENTRIES = 120_000  # OpenBLAS calls a product small up to a million multiplications


def quick_at_small_products() -> bool:
    """Tell whether NumPy runs OpenBLAS's AVX-512 code, which has a routine for small products."""
    config = np.show_config(mode="dicts")
    blas = config.get("Build Dependencies", {}).get("blas", {}).get("name", "")
    found = config.get("SIMD Extensions", {}).get("found", [])
    wide_registers = "X86_V4" in found or "AVX512_SKX" in found  # its names in new and old NumPy
    return "openblas" in blas and wide_registers and "OPENBLAS_CORETYPE" not in os.environ


# With that routine, panels are up to twice as quick as one symmetric product. Without it they are
# a third slower, except on very few columns.
WIDEST_BY_PANELS = 56 if quick_at_small_products() else 6


def upper_gram(blocks: Iterable[Array]) -> Array:
    r"""Sum $A^\top A$ over blocks of the rows of $A$. Only the upper triangle is complete."""
    total: Array | float = 0.0
    for block in blocks:
        n, k = block.shape
        if n > 1_000 and k <= WIDEST_BY_PANELS:
            height = PANEL_ENTRIES // k
            for start in range(0, n, height):
                total += panel_product(block[start : start + height])
        else:
            total += block.T @ block
    return np.asarray(total)


def panel_product(A: Array) -> Array:
    """Build the upper triangle of `A.T @ A` from small products, a few of its rows at a time."""
    k = A.shape[1]
    upper, last = np.zeros((k, k)), (k - 1) // PANEL * PANEL
    for j in range(0, last, PANEL):
        upper[j : j + PANEL, j:] = A[:, j : j + PANEL].T @ A[:, j:]
    if not last:
        upper[0, 0], last = A[:, 0] @ A[:, 0], 1
    # The spare row hides from NumPy that this corner is symmetric, which would be slower.
    upper[last - 1 :, last:] = A[:, last - 1 :].T @ A[:, last:]
    return upper
