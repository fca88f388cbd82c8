import glob
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
import requests

from tests.processes import MANAGE, Studio, free_port, wait_for

DEMO = "/domains/customer-support"


class Api:
    def __init__(self, studio):
        self.url = f"{studio.url}/api/v1"
        self.headers = {"Authorization": f"Bearer {studio.manage('token', 'admin').removesuffix(chr(10))}"}

    def get(self, path):
        return requests.get(self.url + path, headers=self.headers).json()

    def post(self, path, **body):
        return requests.post(self.url + path, json=body, headers=self.headers).json()

    def outcome(self, job_id):
        wait_for(lambda: self.get(f"/jobs/{job_id}")["state"] not in ("queued", "running"))
        return self.get(f"/jobs/{job_id}")

    def wait_for_the_demo(self):
        """Its training, then its twelve documents."""
        assert [(job["state"], job["error"]) for job in map(self.outcome, range(1, 14))] == [
            ("done", None)
        ] * 13

    def say(self, text):
        return self.post(f"{DEMO}/chat", text=text)["reply"]


def family(pid):
    """All the descendants of a process."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid="], text=True).split()
    children = [
        int(child) for child, parent in zip(table[::2], table[1::2], strict=True) if int(parent) == pid
    ]
    return children + [later for child in children for later in family(child)]


def alive(pids):
    states = subprocess.run(
        ["ps", "-o", "stat=", "-p", ",".join(map(str, pids))], capture_output=True, text=True
    )
    return [state for state in states.stdout.split() if not state.startswith("Z")]


@pytest.fixture
def redis_url(need, tmp_path):
    program, port = need(shutil.which("redis-server"), "Redis is not installed"), str(free_port())
    command = [program, "--bind", "127.0.0.1", "--port", port, "--save", ""]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        assert any("Ready to accept connections" in line for line in server.stdout)
        yield f"redis://127.0.0.1:{port}/0"
        server.terminate()


@pytest.fixture
def postgres_url(need):
    found = shutil.which("initdb") or max(glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None)  # noqa: PTH207
    initdb, port = Path(need(found, "PostgreSQL is not installed")).resolve(), free_port()
    user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(*command):
            subprocess.run([*command, "-D", "data"], cwd=folder, user=user, check=True)

        run(initdb, "--username=studio", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")
        run(initdb.with_name("pg_ctl"), "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''")
        yield f"postgres://studio@127.0.0.1:{port}/postgres"
        run(initdb.with_name("pg_ctl"), "stop", "-m", "immediate")


def test_the_printed_link_signs_in_once(running_studio):
    first, second = (requests.get(running_studio.sign_in_link) for _ in range(2))

    assert "Customer support" in first.text
    assert "Customer support" not in second.text
    assert "unsafe" not in first.headers["Content-Security-Policy"]


def test_static_files_need_no_collecting(running_studio):
    assert requests.get(f"{running_studio.url}/static/icon.svg").headers["Content-Type"] == "image/svg+xml"


def test_the_demo_trains_by_itself_and_answers(running_studio):
    api = Api(running_studio)
    api.wait_for_the_demo()

    assert "Mumbai" in api.say("book me a flight from Delhi to Mumbai for tomorrow")
    assert "20 kilograms" in api.say("how many kilograms of baggage can I bring on an economy flight")


def test_a_port_or_data_folder_in_use_gets_a_clear_message(running_studio):
    def refusal(port):
        command = [*MANAGE, "up", "--no-browser", "--port", str(port)]
        done = subprocess.run(
            command, env=running_studio.environment, capture_output=True, text=True, timeout=60
        )
        assert (done.returncode, done.stderr.count("\n")) == (1, 1)
        return done.stderr

    assert f"Port {running_studio.port} is already in use" in refusal(running_studio.port)
    assert "A studio is already running" in refusal(free_port())


def test_every_kind_of_stop_ends_all_processes_and_the_next_start_carries_on(need, tmp_path):
    need(shutil.which("ps"), "ps is not installed")
    for stop, status in [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -9)]:
        with Studio(tmp_path) as studio:
            pids = wait_for(lambda: found if len(found := family(studio.process.pid)) >= 3 else None)
            api = Api(studio)
            assert [domain["slug"] for domain in api.get("/domains")] == ["customer-support"]
            assert api.get("/jobs/1")["state"] != "failed"

            studio.process.send_signal(stop)

            assert studio.process.wait(30) == status
            wait_for(lambda pids=pids: not alive(pids), seconds=30)
            assert "Traceback" not in studio.output


def test_training_goes_through_a_real_redis_and_postgresql(redis_url, postgres_url, tmp_path):
    with Studio(tmp_path, BROKER_URL=redis_url, DATABASE_URL=postgres_url) as studio:
        api = Api(studio)
        api.wait_for_the_demo()

        assert "Divyanshu" in api.say("Hi I'm Divyanshu!")
        assert list(tmp_path.glob("*.sqlite3")) == []
