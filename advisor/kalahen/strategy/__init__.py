"""The quest solved by dynamic programming, and the advice that follows from it."""
