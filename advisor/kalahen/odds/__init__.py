"""Exact odds of fights, cursed places, duels, the Satyrs and the dragon.

Each `*_answer` module holds one command's answer: its data, its text and its JSON.
"""
