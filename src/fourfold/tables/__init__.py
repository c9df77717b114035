"""Tables of counts, which add up."""
