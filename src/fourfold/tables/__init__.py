"""Tables of counts, which add up, and what can be deduced about them."""
