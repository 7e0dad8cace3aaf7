"""The typed language of `follow`, `play` and `quiz`, in English and French.

`parser` turns a line into the steps of `kalahen.table.steps`. It reads the short form first
(`clauses`, `short_form`), and a line that is not in it as ordinary sentences (`sentences`).
"""
