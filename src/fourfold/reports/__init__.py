"""Frozen results and their findings. A figure is worked out when it is first read."""
