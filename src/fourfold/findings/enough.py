"""What to do about too few cases."""

SEE_PLAN = "Read the intervals; fourfold plan says how many are enough."
