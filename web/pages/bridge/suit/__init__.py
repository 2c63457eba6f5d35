"""The best plan in one suit."""
