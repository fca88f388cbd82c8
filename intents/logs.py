"""Logs that say what happened and where, but never what anybody wrote."""

import logging
import re
import time
import traceback
from collections.abc import Callable
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from intents import storage_errors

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
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            path = request.path.encode("unicode_escape").decode()  # as Django's own messages have it
            record.message = _route(request).join(record.message.rsplit(path, 1))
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
    quotable = isinstance(error, _QUOTABLE) or storage_errors.is_from_s3(error)
    words = f": {_one_line(str(error))}" if quotable else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"Traceback (most recent call last):\n{frames}{type(error).__name__}{words}"


def _one_line(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], _QUERY.sub("?…", text))


def _route(request: HttpRequest) -> str:
    """In place of the path, which can hold a share link's key."""
    return f"/{request.resolver_match.route}" if request.resolver_match else "(no such address)"


def middleware(get_response: View) -> View:
    def logged(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        seconds, status = time.monotonic() - began, response.status_code
        level = logging.INFO if status >= 500 or seconds > SLOW_SECONDS else logging.DEBUG
        if _requests.isEnabledFor(level):
            match = request.resolver_match
            route = _route(request)
            where = f" in {match.kwargs['slug']}" if match and status < 400 and "slug" in match.kwargs else ""
            _requests.log(
                level, "%s %s%s: %s in %.0f ms", request.method, route, where, status, seconds * 1000
            )
        return response

    return logged
