"""The preferans tools."""
