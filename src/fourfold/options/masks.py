"""The options of a call whose labels turned out to be masks."""

from fourfold.options import Options


class MaskOptions(Options):
    """Its report leads with IoU. The shape of the input decides that, so no option stands for it."""
