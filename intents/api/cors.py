"""A web page anywhere may chat, as Rasa's widgets do. The token is the only key, never a cookie."""

import re

from django.http import HttpRequest, HttpResponse

_CHAT_CALL = re.compile(r"/api/v1/domains/[^/]+/(chat$|parse$|rasa/|conversations/)")
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key",
    "Access-Control-Max-Age": "7200",
}


def allow(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    if _CHAT_CALL.match(request.path_info):
        if request.method == "OPTIONS" and "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in request.META:
            response = HttpResponse(status=204, headers=_PREFLIGHT)
        response["Access-Control-Allow-Origin"] = "*"
    return response
