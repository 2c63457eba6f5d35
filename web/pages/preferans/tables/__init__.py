"""Splits for any missing lengths, and the reference tables."""
