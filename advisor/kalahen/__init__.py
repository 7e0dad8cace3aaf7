"""Kalahen (Flying Turtle Games, 1989): its facts, odds, routes, engine and strategy."""
