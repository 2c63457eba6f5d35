"""Serve and return ratings from a file of results."""
