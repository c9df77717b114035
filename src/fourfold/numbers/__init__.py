"""Exact numbers: reading them as typed, and showing them."""
