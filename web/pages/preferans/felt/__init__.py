"""The green cloth on which both the table and the problems are shown."""
