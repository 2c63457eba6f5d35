"""A deal written down. docs/records.md gives the format, which is a stored one.

In reading order: `record`, `result`, `keys`, `house`, `reading`, `writing`.
"""

from cardprob.preferans.records.reading import read_records
from cardprob.preferans.records.record import Record
from cardprob.preferans.records.writing import write_record

__all__ = ["Record", "read_records", "write_record"]
