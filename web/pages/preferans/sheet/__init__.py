"""The score sheet of an evening, and its review."""
