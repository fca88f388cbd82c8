import errno
import fcntl
import importlib
import ipaddress
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import celery
import waitress
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from kombu import Queue

from intents.management import messages, users
from intents.management.workers import Workers
from intents.models.jobs import QUEUES
from intents.services import presence, recovery


class Command(BaseCommand):
    help = "Runs the whole studio on this machine: web server, workers and sweep. Ctrl-C stops them all."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--no-browser", action="store_true", help="do not open the sign-in link")

    def handle(self, *, host: str, port: int, no_browser: bool, **_: Any) -> None:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell ignores it in background commands
        try:
            with _listen(host, port) as listener, _only_studio():
                _prepare()
                with Workers() as workers:
                    self._announce(_serve(listener, host), browse=not no_browser)
                    _in_background(call_command, "sweep")
                    _in_background(importlib.import_module, "engine.bot")  # so the first message need not
                    while True:
                        time.sleep(settings.BEAT_SECONDS)
                        workers.replace_dead()
        except KeyboardInterrupt:
            self.stdout.write("Stopped.")

    def _announce(self, url: str, *, browse: bool) -> None:
        self.stdout.write(f"Intent Studio is at {url}, with its data in {settings.DATA}. Ctrl-C stops it.")
        if user := User.objects.filter(is_active=True).order_by("-is_superuser", "pk").first():
            link = users.sign_in_link(user, url)
            self.stdout.write(f"Sign in: {link}")
            # Without a screen, a text browser would take over the terminal and use the link up.
            if browse and (
                sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys()
            ):
                _in_background(webbrowser.open, link)
        self.stdout.flush()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = (
                f"Port {port} is already in use. Stop what uses it, or choose another: --port {port + 1}"
            )
            raise CommandError(message) from None
        raise CommandError(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from None


@contextmanager
def _only_studio() -> Iterator[None]:
    with (settings.DATA / "up.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            message = f"A studio is already running on {settings.DATA}. Stop it, or change STUDIO_DATA."
            raise CommandError(message) from None
        yield


def _prepare() -> None:
    embedded = settings.CELERY_BROKER_URL.endswith(str(settings.EMBEDDED_BROKER))
    if embedded:
        # The broker never deletes a message: start it afresh, with its tables made before workers race to.
        for file in settings.DATA.glob(f"{settings.EMBEDDED_BROKER.name}*"):
            file.unlink()
        with celery.current_app.connection_for_write() as broker:
            for name in QUEUES:
                Queue(name).declare(channel=broker.default_channel)
    with messages.for_failures():
        call_command("setup")
    if embedded:
        presence.forget_all()
        recovery.restart_all()


def _serve(listener: socket.socket, host: str) -> str:
    """Starts the web server, and returns its address."""
    address, port = listener.getsockname()[:2]
    everywhere = ipaddress.ip_address(address).is_unspecified
    name = "localhost" if everywhere else f"[{host}]" if ":" in host else host
    if not os.environ.get("STUDIO_HOSTS"):
        settings.ALLOWED_HOSTS.append("*" if everywhere else name)
    server = waitress.create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=8,
        clear_untrusted_proxy_headers=not settings.SECURE_PROXY_SSL_HEADER,
    )
    _in_background(server.run)
    return f"http://{name}:{port}"


def _in_background(function: Any, *arguments: Any) -> None:
    threading.Thread(target=function, args=arguments, daemon=True).start()
