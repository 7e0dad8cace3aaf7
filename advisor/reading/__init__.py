"""Files and typed input as people write them, and the errors that name a cause."""
