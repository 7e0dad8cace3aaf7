"""The web app of `advisor serve`: pages over the same dialogues and answers as the commands.

Every page is made here, and every tap is a form. The script in `static` only sends forms, swaps
pages in, counts taps and drags places.
"""
