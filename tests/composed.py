"""The services of docker-compose.yml, by their own commands, as plain processes."""

import os
import shlex
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil
import requests
import yaml

from tests.processes import Studio, kill_family, wait_for

FILE = Path(__file__).parents[1] / "docker-compose.yml"
SERVICES = yaml.safe_load(FILE.read_text())["services"]
LASTING = [name for name, service in SERVICES.items() if "build" in service and service["restart"] != "no"]


class Composed(Studio):
    """Give it DATABASE_URL and BROKER_URL. With `apart`, no two services share a data folder."""

    def __init__(self, data, *, apart=False, **environment):
        super().__init__(data, **environment)
        self._apart = apart
        self.environment |= {
            "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
            "GUNICORN_CMD_ARGS": f"--bind=127.0.0.1:{self.port}",  # the image sets it for a container
        }

    def __enter__(self):
        self.log.write_text("")
        assert self._launch("setup").wait() == 0, self.output
        self._running = [[name, self._launch(name)] for name in LASTING]
        self._over = threading.Event()
        self._restarter = threading.Thread(target=self._restart_what_ends, daemon=True)
        self._restarter.start()
        try:
            self.wait_until_healthy()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self._over.set()
        self._restarter.join()
        for _, process in self._running:
            _end(process)

    def wait_until_healthy(self):
        def healthy():
            with suppress(requests.ConnectionError):
                return requests.get(f"{self.url}/healthz?workers", timeout=60).ok

        wait_for(healthy)

    def scale_up(self, name):
        self._running.append([name, self._launch(name)])

    def passes_its_health_check(self, name):
        _, *command = SERVICES[name]["healthcheck"]["test"]
        command = [word.replace("127.0.0.1:8000", f"127.0.0.1:{self.port}") for word in command]
        return subprocess.run([*self.prefix, *command], env=self.environment).returncode == 0

    def web(self):
        return self._processes("web")[0]

    def workers(self, queue):
        return self._processes(f"{queue}-worker")

    def _processes(self, wanted):
        return [
            psutil.Process(one.pid) for name, one in self._running if name == wanted and one.poll() is None
        ]

    def _launch(self, name):
        data = self.data / name if self._apart else self.environment["STUDIO_DATA"]
        return self._start(shlex.split(SERVICES[name]["command"]), STUDIO_DATA=str(data))

    def _restart_what_ends(self):
        """As `restart: unless-stopped` does."""
        while not self._over.wait(0.2):
            for entry in self._running:
                if entry[1].poll() is not None:
                    entry[1] = self._launch(entry[0])


def _end(process):
    if process.poll() is None:
        kill_family(psutil.Process(process.pid))
    process.wait()
