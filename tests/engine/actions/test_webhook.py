import hashlib
import hmac
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from engine.actions import Conversation
from engine.actions.runner import Result, run
from engine.actions.webhook import Webhook

CONVERSATION = Conversation("id", "track", {"order_id": "A17"}, (("user", "private words"),))
ANSWERS = {
    "/ok": (200, b'{"status": "shipped", "days": 2}'),
    "/empty": (200, b"thanks"),
    "/refused": (404, b'{"reason": "There is no such order."}'),
    "/broken": (500, b"<h1>Traceback</h1>"),
}


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.received.append((self.headers, self.rfile.read(int(self.headers["Content-Length"]))))
        if self.path not in ANSWERS:
            self.server.release.wait()
            return
        status, body = ANSWERS[self.path]
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Receiver) as server:
        server.received, server.release = [], threading.Event()
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.release.set()
        server.shutdown()


def call(server, path, *, allowed=True, **options):
    host = f"127.0.0.1:{server.server_port}"
    webhook = Webhook(f"http://{host}{path}", "s3cret", allowed_hosts=[host] * allowed, **options)
    return run("track", webhook.action(), CONVERSATION)


def test_the_slots_are_posted_and_signed(server):
    assert call(server, "/ok") == Result(True, {"status": "shipped", "days": "2"})

    [(headers, body)] = server.received
    expected = hmac.new(b"s3cret", headers["X-Intent-Timestamp"].encode() + b"." + body, hashlib.sha256)
    assert headers["X-Intent-Signature"] == f"sha256={expected.hexdigest()}"
    assert json.loads(body) == {"conversation": "id", "intent": "track", "slots": {"order_id": "A17"}}


@pytest.mark.parametrize(
    ("path", "result"),
    [
        ("/empty", Result(True)),
        ("/refused", Result(False, {"reason": "There is no such order."})),
        ("/broken", Result(False)),
    ],
)
def test_the_status_decides_the_outcome(server, path, result):
    assert call(server, path) == result


def test_a_silent_receiver_times_out(server):
    assert call(server, "/silent", timeout_seconds=0.1) == Result(False, timed_out=True)


def test_a_private_address_gets_nothing_unless_it_is_allowed(server):
    assert (call(server, "/ok", allowed=False), server.received) == (Result(False), [])


def test_the_secret_is_not_shown():
    assert "s3cret" not in repr(Webhook("https://example.com/?key=s3cret", "s3cret"))
