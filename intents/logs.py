"""Logs that say what happened and where, but never what anybody wrote."""

import logging
import re
import time
import traceback
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

SLOW_SECONDS = 5

_QUERY = re.compile(r"\?[^\s'\"]+")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# These speak of the machine. Any other error may quote the text that caused it.
_QUOTABLE = (OSError, ImportError, AttributeError, NameError, OperationalError, InterfaceError)

_requests = logging.getLogger("intents.requests")


class Discreet(logging.Formatter):
    """One line for each message, without query strings, and tracebacks without their errors' words."""

    def format(self, record: logging.LogRecord) -> str:
        record.exc_text = None  # another handler's rendering
        return super().format(record)

    def formatMessage(self, record: logging.LogRecord) -> str:
        return _one_line(super().formatMessage(record))

    def formatException(self, ei: Any) -> str:
        return trace(ei[1])


def trace(error: BaseException | None) -> str:
    chain: list[BaseException] = []
    while error and error not in chain:
        chain.append(error)
        error = error.__cause__ or error.__context__
    return "\nwhich led to:\n".join(map(_described, reversed(chain)))


def _described(error: BaseException) -> str:
    words = f": {_one_line(str(error))}" if isinstance(error, _QUOTABLE) else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}{words}"


def _one_line(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], _QUERY.sub("?…", text))


def middleware(get_response: View) -> View:
    """Logs a request by its route, since even a path can hold a share link's key."""

    def logged(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        seconds, status = time.monotonic() - began, response.status_code
        level = logging.INFO if status >= 500 or seconds > SLOW_SECONDS else logging.DEBUG
        if _requests.isEnabledFor(level):
            match = request.resolver_match
            route = f"/{match.route}" if match else "(no such address)"
            where = f" in {match.kwargs['slug']}" if match and status < 400 and "slug" in match.kwargs else ""
            _requests.log(
                level, "%s %s%s: %s in %.0f ms", request.method, route, where, status, seconds * 1000
            )
        return response

    return logged
