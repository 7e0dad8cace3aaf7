"""Le Château des Sortilèges: a party loots a castle and tries to come home."""
