"""What protects digits or saves time. It calls `linreg.solvers`, never the reverse.

A fit passes through `table` (rows become a compressed table, by way of `blocks` and `factor`) and
`problem` (the table becomes a small regression, by way of `rank`). Then `refine`, `steering`,
`ridge_routes` or `lasso_routes` hands it to a textbook function. A *route* is a quicker or safer
way to that function's answer on unusual shapes, as `lasso_descent` and `one_out` are; each says
when it is taken.
"""

from linreg._numerics.blocks import gather as gather, row_blocks as row_blocks
from linreg._numerics.floats import (
    EPS as EPS,
    Index as Index,
    Mask as Mask,
    nonzero as nonzero,
    norm as norm,
    norms as norms,
)
from linreg._numerics.problem import Line as Line, Problem as Problem, reduce as reduce
from linreg._numerics.table import Compressed as Compressed
from linreg.solvers import Array as Array
