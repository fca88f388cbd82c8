"""A full disk, or a database or bucket that is away, is no bug: say which, to pages and the API alike."""

import errno
import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from intents import storage_errors
from intents.api import errors
from intents.services import disk

logger = logging.getLogger(__name__)

_AWAY = "The studio's database is busy or does not answer. Try again in a moment."
_POSTGRESQL_DISK_FULL = "53100"


class Middleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if _disk_is_full(error):
            status, code, message = 507, "disk-full", disk.FULL
        elif isinstance(error, OperationalError | InterfaceError):
            status, code, message = 503, "database-away", _AWAY
        elif storage_errors.is_from_s3(error):
            status, code, message = 503, "storage-away", storage_errors.AWAY
        else:
            return None
        logger.error("A request failed", exc_info=error)
        if request.path.startswith("/api/"):
            return errors.error(request, status, message, code=code)
        if request.method == "GET":  # drawn without the request, whose user is in the database
            return HttpResponse(render_to_string("status/outage.html", {"message": message}), status=status)
        return JsonResponse({"error": message}, status=status)


def _disk_is_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    cause = error.__cause__
    return (
        getattr(cause, "sqlite_errorname", "") == "SQLITE_FULL"
        or getattr(cause, "sqlstate", "") == _POSTGRESQL_DISK_FULL
    )
