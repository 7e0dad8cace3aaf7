"""The yardstick: a sensible, experienced player who goes by rules of thumb."""
