"""A module for each screen: a `Visit` in, a response out."""
