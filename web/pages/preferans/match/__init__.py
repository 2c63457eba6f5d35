"""A duplicate match against the engine, and its standings."""
