"""Positions and the remembered box, read and written."""
