"""Seeded parallel runs, intervals, and predicted set against observed."""
