"""Teaching the network by self-play, refereed by the engine."""
