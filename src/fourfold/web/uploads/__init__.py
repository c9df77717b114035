"""The pages that take a file or a pasted table."""
