"""Preferans in words."""
