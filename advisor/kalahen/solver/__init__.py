"""The exact solution of a one-player quest whose chests are known."""
