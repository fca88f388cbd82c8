"""A small disk that can really be filled: a tmpfs in a namespace of its own, which needs no root."""

import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

_MOUNT = 'mount -t tmpfs -o size=128m tmpfs "$0" && echo mounted && read _'


@contextmanager
def small_disk(folder):
    """Gives what to put before a command for it to see the disk at `folder`, and where the test sees it.

    Where the system allows no such namespace, gives nothing and the plain folder.
    """
    if not (shutil.which("unshare") and shutil.which("nsenter")):
        yield (), folder
        return
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", _MOUNT, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if holder.stdout.readline():
            enter = ("nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials")
            yield enter, Path(f"/proc/{holder.pid}/root{folder}")
        else:
            yield (), folder


@contextmanager
def filled(folder, leaving=0):
    filler = folder / "filler"
    try:
        with filler.open("wb", buffering=0) as file:
            with suppress(OSError):
                for _ in range(129):
                    file.write(bytes(2**20))
            file.truncate(file.tell() - leaving)
        yield
    finally:
        filler.unlink()
