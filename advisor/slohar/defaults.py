"""What is assumed where a player does not say. None of it is a rule of the game."""

GOLD = 20
HAND = 3
CELL_DICE = 1
RIVAL_TURNS = 20
RACES = 10_000
