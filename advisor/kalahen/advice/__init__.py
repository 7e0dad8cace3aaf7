"""The best action now: a look-ahead, and the evaluators that value what it reaches."""
