"""The mathematics: pure functions on clean float64 arrays, with no input checks.

Read in this order: `compress`, `least_squares`, `descent`, `ridge`, `lasso`. The other modules
speed those up (`blocks`, `gram`, `factor`, `active_set`), steer them (`steering`) or protect their
digits (`arrays`, `rank`, `refine`); `problem` connects them to a table of data.
"""
