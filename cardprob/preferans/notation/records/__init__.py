"""A deal written down. docs/records.md gives the format, which is a stored one.

In reading order: `record`, `result`, `keys`, `cutting`, `house`, `reading`, `writing`.
"""

from cardprob.preferans.notation.records.reading import Evening, Refused, read_evening, read_records, sound
from cardprob.preferans.notation.records.record import Record
from cardprob.preferans.notation.records.writing import write_evening, write_record

__all__ = [
    "Evening",
    "Record",
    "Refused",
    "read_evening",
    "read_records",
    "sound",
    "write_evening",
    "write_record",
]
