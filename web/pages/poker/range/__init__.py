"""A range's make-up on a board, and what an action tells of it."""
