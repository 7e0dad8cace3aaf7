"""Dialogues with one player: `follow`, `play`, `review` and `quiz`.

Each takes the steps of `steps` and returns data, whose text is made beside it. None prints, reads
the keyboard or parses a typed line; `game_files` and `saving` keep the games on disk.
"""
