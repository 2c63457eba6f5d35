"""A recorded deal, and its review."""
