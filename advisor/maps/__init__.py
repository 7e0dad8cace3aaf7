"""Graphs of places, for every game that has one."""
