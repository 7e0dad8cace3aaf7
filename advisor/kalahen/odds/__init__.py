"""Exact odds of fights, cursed places, duels, the Satyrs and the dragon."""
