"""Rows with a probability, or a score for each class.

`matching` finds each column's class. `judging` says what one row adds to a tally, in the operations of
`across`, which `folding` has for NumPy and `distributed` for Dask and Spark. `ranking` serves macro AUC.
"""
