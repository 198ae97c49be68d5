"""Tables as people save them: CSV, TSV and xlsx in, and CSV that a spreadsheet can trust out."""

from goldnote.tables.cells import Row, rows
from goldnote.tables.records import Record, Table, read
from goldnote.tables.terms import read_terms
from goldnote.tables.writing import csv_line, unguard, write_csv

__all__ = [
    "Record",
    "Row",
    "Table",
    "csv_line",
    "read",
    "read_terms",
    "rows",
    "unguard",
    "write_csv",
]
