"""Limits on parallel runs. Every command reads them, so this imports nothing."""

MAX_WORKERS = 61
"""The most that a process pool takes on Windows."""
