"""Thin click commands, loaded only when they are called."""
