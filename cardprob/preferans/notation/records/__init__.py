"""A deal written down. docs/formats.md gives the format, which is a stored one.

In reading order: `keys`, `cutting`, `reading`, `writing`.
"""
