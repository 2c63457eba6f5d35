"""Splits of one or two suits, where a card lies, and two lines side by side."""
