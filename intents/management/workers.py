import logging
import subprocess
import sys
from types import TracebackType

from intents.models.jobs import QUEUES
from intents.processes import child_environment

logger = logging.getLogger(__name__)


class Workers:
    """One worker process for each queue, for the length of a `with` block."""

    def __enter__(self) -> "Workers":
        self._processes = {queue: _start(queue) for queue in QUEUES}
        return self

    def replace_dead(self) -> None:
        for queue, process in self._processes.items():
            if process.poll() is not None:
                logger.warning(
                    "The %s worker ended with status %s. Starting another.", queue, process.returncode
                )
                process.communicate()
                self._processes[queue] = _start(queue)

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        for process in self._processes.values():
            process.kill()  # a job survives this at any point, and a trainer follows its worker
        for process in self._processes.values():
            process.communicate()


def _start(queue: str) -> "subprocess.Popen[bytes]":
    # A session of its own: Ctrl-C is for `up` to handle.
    command = [sys.executable, "-m", "studio.manage", "worker", queue, "--until-input-closes"]
    return subprocess.Popen(command, env=child_environment(), stdin=subprocess.PIPE, start_new_session=True)
