import signal
import subprocess

import requests

from tests.clients import Api
from tests.processes import MANAGE, Studio, free_port, is_alive, wait_for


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

    assert "Mumbai" in api.reply("customer-support", "book me a flight from Delhi to Mumbai for tomorrow")
    assert "20 kilograms" in api.reply(
        "customer-support", "how many kilograms of baggage can I bring on an economy flight"
    )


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


def test_every_kind_of_stop_ends_all_processes_and_the_next_start_carries_on(tmp_path):
    for stop, status in [(signal.SIGINT, 0), (signal.SIGTERM, 0), (signal.SIGKILL, -9)]:
        with Studio(tmp_path) as studio:
            family = wait_for(lambda: len(found := studio.web().children(recursive=True)) >= 3 and found)
            api = Api(studio)
            assert [domain["slug"] for domain in api.get("/domains")] == ["customer-support"]
            assert api.get("/jobs/1")["state"] != "failed"

            studio.process.send_signal(stop)

            assert studio.process.wait(30) == status
            wait_for(lambda family=family: not any(map(is_alive, family)), seconds=30)
            assert "Traceback" not in studio.output
