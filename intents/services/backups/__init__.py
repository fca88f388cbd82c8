"""A whole studio in one zip, which either database can read back.

manifest.json         the format, the migrations applied, and each table's columns, rows and last id
tables/TABLE.jsonl    one row a line
files/                Django's storage
data/                 the secret key, and the files that conversations made
"""

from intents.services.backups.reading import restore
from intents.services.backups.writing import write

__all__ = ["restore", "write"]
