"""Dialogues with one player: the companion of a real game, the tutor, the review and the drills.

Nothing here prints or reads the keyboard. A dialogue turns a typed line into lines to show.
"""
