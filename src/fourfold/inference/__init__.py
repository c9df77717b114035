"""Intervals and tests. All are deterministic."""
