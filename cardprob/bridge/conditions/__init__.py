"""Conditions on hands: what can be said, how it is read, and when it is true."""
