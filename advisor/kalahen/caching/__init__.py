"""Keeping solved quests and compiled code from one run to the next."""
