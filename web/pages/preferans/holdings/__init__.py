"""The tricks of a holding in one suit, and of a second beside it."""
