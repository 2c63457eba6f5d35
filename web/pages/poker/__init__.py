"""The poker tools."""
