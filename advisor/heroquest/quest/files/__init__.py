"""A quest as its designer keeps it: a HeroScribe map, and a TOML file for its notes."""
