"""The lead and every later card."""
