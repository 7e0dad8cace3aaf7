"""What `advisor validate` checks in Kalahen: each figure beside the engine's play."""
