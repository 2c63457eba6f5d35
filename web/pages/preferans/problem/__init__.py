"""A decision that the reader makes before he sees the answer."""
