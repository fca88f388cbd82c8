"""What commands print."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import OperationalError

from engine.errors import EngineError
from engine.results import Json


def contents(manifest: Json) -> str:
    rows = sum(table["rows"] for table in manifest["tables"].values())
    return f"{rows:,} rows and {manifest['files']:,} files"


@contextmanager
def for_failures() -> Iterator[None]:
    try:
        yield
    except EngineError as error:
        raise CommandError(error) from None
    except OperationalError as error:
        raise CommandError(f"The database cannot be used: {error}") from None
    except OSError as error:
        raise CommandError(f"A file could not be read or written: {error}") from None
