"""The rules that say when a figure should not be taken at face value, and their sentences."""
