"""Real PostgreSQL and Redis, and a stand-in for S3, each on loopback for the length of a `with` block."""

import itertools
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psycopg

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


@contextmanager
def s3():
    """moto's server with one bucket. Gives the settings that keep boto3 to it, and a client."""
    import boto3

    port = free_port()
    endpoint, key, region = f"http://127.0.0.1:{port}", "testing", "us-east-1"
    environment = {
        "STUDIO_S3_BUCKET": "studio",
        "STUDIO_S3_PREFIX": "bots",
        "STUDIO_S3_ENDPOINT": endpoint,
        "AWS_ACCESS_KEY_ID": key,
        "AWS_SECRET_ACCESS_KEY": key,
        "AWS_DEFAULT_REGION": region,
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    command = [sys.executable, "-m", "moto.server", "--host", "127.0.0.1", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | environment, stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(lambda: listens(port))
            client = boto3.client(
                "s3",
                endpoint_url=endpoint,
                region_name=region,
                aws_access_key_id=key,
                aws_secret_access_key=key,
            )
            client.create_bucket(Bucket="studio")
            yield environment, client
        finally:
            server.kill()
