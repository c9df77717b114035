"""A summary for each kind of data: its metrics, their values, its tests and its findings."""
