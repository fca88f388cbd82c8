"""Turn documents into Markdown. A file's library is imported only when such a file is read."""

from engine.documents.extracted import Extracted
from engine.documents.folder import read_folder
from engine.documents.reading import SUFFIXES, read

__all__ = ["SUFFIXES", "Extracted", "read", "read_folder"]
