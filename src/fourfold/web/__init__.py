"""The page: parse, call, render."""
