"""Every failure under /api/ has one shape: {"error": {"code", "message", "field"}}."""

from collections.abc import Callable
from http import HTTPStatus

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.text import slugify
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from engine.errors import BundleError, EngineError
from intents.errors import Refused

View = Callable[[HttpRequest], HttpResponse]


def error(status: int, message: str = "", *, code: str = "", field: str | None = None) -> JsonResponse:
    known = HTTPStatus(status)
    body = {
        "code": code or slugify(known.phrase),
        "message": message or f"{known.description}.",
        "field": field,
    }
    return JsonResponse({"error": body}, status=status)


def _explain(request: HttpRequest, fault: Exception | type[Exception]) -> HttpResponse:
    match fault:
        case Refused():
            return error(fault.status, str(fault), code=fault.code, field=fault.field)
        case EngineError():
            return error(503 if isinstance(fault, BundleError) else 400, str(fault), code=fault.code)
        case ValidationError(errors=[first, *_]):
            field = str(first["loc"][-1])
            return error(400, f"{field}: {first['msg']}.", code="invalid", field=field)
        case AuthenticationError():
            response = error(401, "Send a valid API token in the header “Authorization: Bearer TOKEN”.")
            response["WWW-Authenticate"] = "Bearer"
            return response
        case HttpError():
            return error(fault.status_code, f"{fault}.")
    return error(403 if isinstance(fault, PermissionDenied) else 404, str(fault))


def install(api: NinjaAPI) -> None:
    for kind in (EngineError, ValidationError, AuthenticationError, HttpError, PermissionDenied, Http404):
        api.add_exception_handler(kind, _explain)


def middleware(get_response: View) -> View:
    """Reshapes what never reached a call, or crashed in one: an unknown path, a wrong method, a 500."""

    def reshape(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code < 400 or isinstance(response, JsonResponse):
            return response
        if not request.path.startswith("/api/"):
            return response
        reshaped = error(response.status_code)
        if "Allow" in response:
            reshaped["Allow"] = response["Allow"]
        return reshaped

    return reshape
