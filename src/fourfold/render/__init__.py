"""Turning a report into a document, and a document into each format."""
