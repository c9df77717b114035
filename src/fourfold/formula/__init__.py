"""A formula is written once, as a tree, and read in several ways."""
