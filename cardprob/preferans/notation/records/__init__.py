"""A deal written down. docs/formats.md gives the format, which is a stored one.

In reading order: `keys`, `jpref`, `cutting`, `reading`, `writing`; for a whole evening, `heading`
and `sheets`.
"""
