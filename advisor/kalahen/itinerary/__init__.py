"""Fixed turn-by-turn plans: chosen and proved by CP-SAT, then replayed by a checker."""
