"""What can be deduced about a table from facts about it."""
