"""Bridge in words."""
