"""The bridge tools."""
