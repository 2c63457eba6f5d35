"""Whist, pass or half."""
