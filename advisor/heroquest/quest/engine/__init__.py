"""The referee of a quest. It knows no odds and no tactics."""
