"""The tennis tools."""
