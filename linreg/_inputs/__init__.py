"""The door: users' tables, rows and options are checked here, once, and leave as clean arrays.

`tables` reads any container of numbers. For raw rows, `formulas` has `terms` parse the text,
`frames` and `cells` read the columns, and `design` multiply them out. `rows` pairs the result with
a target, and `columns` matches new rows to the ones that a fit saw.
"""

from linreg._inputs.columns import Columns as Columns
from linreg._inputs.features import Features as Features, Names as Names
from linreg._inputs.rows import Rows as Rows, Summed as Summed, compress as compress
from linreg._inputs.selection import read_weights as read_weights
from linreg._inputs.tables import Data as Data, as_vector as as_vector
