"""Kalahen's commands."""
