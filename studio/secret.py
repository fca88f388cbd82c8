import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def stored_in(path: Path) -> str:
    """The secret key, made on first use. Processes that start together agree on one."""
    if not path.exists():
        with NamedTemporaryFile("w", dir=path.parent) as aside, suppress(FileExistsError):
            aside.write(secrets.token_urlsafe(50))
            aside.flush()
            path.hardlink_to(aside.name)
    return path.read_text()
