"""What commands print."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import OperationalError

from engine.errors import EngineError
from engine.results import Json
from intents import storage_errors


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
    except Exception as error:
        if storage_errors.is_from_s3(error):
            raise CommandError(f"The S3 bucket cannot be used: {error}") from None
        raise
