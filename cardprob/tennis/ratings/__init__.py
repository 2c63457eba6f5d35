"""Serve and return ratings, from results."""
