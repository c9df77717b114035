"""The catalogue: one record for each metric. Every door reads it."""
