"""Tables as people lay them out, in text or on a sheet: under titles, over totals, among blank lines."""
