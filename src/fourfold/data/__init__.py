"""From rows to tables. Each engine only counts raw labels; they are reconciled once, afterwards."""
