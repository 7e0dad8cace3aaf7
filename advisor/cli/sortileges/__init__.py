"""The commands of Le Château des Sortilèges."""
