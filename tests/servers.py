"""Real PostgreSQL and Redis, and a stand-in for S3, each on loopback for the length of a `with` block."""

import itertools
import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg
import requests

from tests.processes import free_port, wait_for


def initdb():
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve()


def listens(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


class PostgreSQL:
    def __init__(self, *, durable=False):
        self._port, self._numbers = free_port(), itertools.count()
        self._options = f"-h 127.0.0.1 -p {self._port} -k '' {'' if durable else '-F'}"
        self._user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root

    def __enter__(self):
        with ExitStack() as stack:
            self._folder = stack.enter_context(tempfile.TemporaryDirectory())
            if self._user:
                shutil.chown(self._folder, self._user)
            # A locale like the container image's, in which order and case differ from SQLite's.
            locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=en-US"]
            self._run("initdb", "--username=studio", "--auth=trust", "--no-sync", *locale)
            self.start()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *error):
        with self._cleanup:
            self.crash()

    def start(self):
        self._run("pg_ctl", "start", "-l", "log", "-o", self._options)

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def new_database(self):
        name, server = f"studio_{next(self._numbers)}", f"postgres://studio@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [initdb().with_name(program), *arguments, "-D", "data"]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


class Redis:
    def __init__(self):
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.crash()

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self._port), "--save", ""]
        self._process = subprocess.Popen(command, cwd=tempfile.gettempdir(), stdout=subprocess.DEVNULL)
        wait_for(lambda: listens(self._port), seconds=30)

    def crash(self):
        self._process.kill()
        self._process.wait()


class S3:
    """moto's server with one bucket. `settings` keep boto3 to it."""

    def __init__(self):
        self._port = free_port()
        self._bucket = f"http://127.0.0.1:{self._port}/studio"
        self.settings = {
            "STUDIO_S3_BUCKET": "studio",
            "STUDIO_S3_PREFIX": "bots",
            "STUDIO_S3_ENDPOINT": f"http://127.0.0.1:{self._port}",
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_EC2_METADATA_DISABLED": "true",
            "AWS_CONFIG_FILE": os.devnull,
            "AWS_SHARED_CREDENTIALS_FILE": os.devnull,
        }

    def __enter__(self):
        self._start()
        requests.put(self._bucket).raise_for_status()
        return self

    def __exit__(self, *error):
        self._server.stop()

    def names(self):
        return re.findall("<Key>(.*?)</Key>", requests.get(self._bucket).text)

    @contextmanager
    def away(self):
        self._server.stop()
        try:
            yield
        finally:
            self._start()

    def _start(self):
        from moto.server import ThreadedMotoServer

        self._server = ThreadedMotoServer("127.0.0.1", self._port, verbose=False)
        self._server.start()
