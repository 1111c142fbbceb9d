"""The held-out errors of a search."""

from functools import cached_property
from typing import Any

import numpy as np

from linreg._numerics import Array, norms
from linreg._numerics.blocks import Blocks


class FoldErrors:
    """An error for each penalty and fold, which `blocks` yields a few folds at a time.

    With a fold for each row, all of them together can be far larger than the data. Choosing a
    penalty needs only their totals, so the table is made when someone asks for it or pickles it.
    """

    def __init__(self, blocks: Blocks) -> None:
        self.blocks = blocks

    def best(self) -> int:
        return int(norms(np.array([norms(block.T) for block in self.blocks()])).argmin())

    @cached_property
    @np.errstate(over="ignore")
    def squares(self) -> Array:
        squares = np.hstack([np.square(block) for block in self.blocks()])
        squares.flags.writeable = False
        return squares

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.squares.__reduce_ex__(protocol)
