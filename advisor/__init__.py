"""Exact odds, routes and strategy for Kalahen and four kindred board games."""
