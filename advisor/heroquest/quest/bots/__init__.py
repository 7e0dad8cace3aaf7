"""The players of a quest. Each is shown the table, and nothing that is still hidden."""
