"""Ordinary sentences, in English or French, read as a player's steps.

`lexicon` and `tokens` give each word its meaning, and `line` cuts them into sentences and finds
whom each is about. `own` and `rivals` then read a `sentence` by its verb and by what is due.
A value that no reading accounts for refuses the line, so that nothing is guessed.
"""
