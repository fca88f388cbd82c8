"""Every failure under /api/ has one shape: {"error": {"code", "message", "field"}}."""

from collections.abc import Callable
from http import HTTPStatus

from django.conf import settings
from django.core.exceptions import PermissionDenied, RequestDataTooBig, TooManyFilesSent
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.text import slugify
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from pydantic import BaseModel, Field

from engine import limits
from engine.errors import BundleError, EngineError
from engine.results import Json
from intents.api import cors
from intents.errors import Refused, TooMany

View = Callable[[HttpRequest], HttpResponse]

_NO_TOKEN = "Send a valid API token in the header “Authorization: Bearer TOKEN”."
_USUAL = {
    400: "The request cannot be read. Check its Host and Content-Type headers.",
    404: "There is no such call. /api/v1/docs lists them, and none ends with a slash.",
    405: "This address does not take that method. The Allow header lists those that it does.",
    500: "The studio failed. Its log tells where.",
}
_RASA_REASONS = {401: "NotAuthenticated", 403: "NotAuthorized"}


class Fault(BaseModel):
    code: str = Field(description="Stable, for programs.")
    message: str = Field(description="For people.")
    field: str | None = Field(description="Null unless one field is at fault.")


class Failure(BaseModel):
    error: Fault


def error(
    request: HttpRequest, status: int, message: str = "", *, code: str = "", field: str | None = None
) -> JsonResponse:
    known = HTTPStatus(status)
    message = message or _USUAL.get(status, f"{known.description}.")
    fault = Fault(code=code or slugify(known.phrase), message=message, field=field)
    body: Json = Failure(error=fault).model_dump()
    if request.path_info.endswith(("/rasa/model/parse", "/rasa/webhooks/rest/webhook")):
        # Rasa's clients look for these beside our own.
        reason = _RASA_REASONS.get(status, known.phrase.replace(" ", ""))
        body |= {"version": "1", "status": "failure", "reason": reason, "message": message, "code": status}
        body["details"] = {}
    return JsonResponse(body, status=status)


def _explain(request: HttpRequest, fault: Exception | type[Exception]) -> HttpResponse:
    match fault:
        case Refused():
            response = error(request, fault.status, str(fault), code=fault.code, field=fault.field)
            if isinstance(fault, TooMany):
                response["Retry-After"] = fault.seconds
            return response
        case EngineError():
            return error(request, 503 if isinstance(fault, BundleError) else 400, str(fault), code=fault.code)
        case ValidationError(errors=[first, *_]):
            return _invalid(request, first)
        case AuthenticationError():
            response = error(request, 401, _NO_TOKEN if fault.message == "Unauthorized" else fault.message)
            response["WWW-Authenticate"] = "Bearer"
            return response
        case HttpError():
            return error(request, fault.status_code, f"{fault}.")
        case RequestDataTooBig():
            most = (settings.DATA_UPLOAD_MAX_MEMORY_SIZE or 0) // limits.MB
            return error(request, 400, f"The body is over the limit of {most} MB.", code="too-long")
        case TooManyFilesSent():
            message = f"That is over the limit of {settings.DATA_UPLOAD_MAX_NUMBER_FILES:,} files. Zip them."
            return error(request, 400, message, code="too-long", field="file")
    return error(request, 403 if isinstance(fault, PermissionDenied) else 404, str(fault))


def _invalid(request: HttpRequest, first: Json) -> HttpResponse:
    source, *way = first["loc"]
    if source == "body":
        way = way[1:]  # the name of the view's argument
    if not way:
        return error(request, 400, "The body must be a JSON object.", code="invalid")
    return error(
        request, 400, f"{'.'.join(map(str, way))}: {first['msg']}.", code="invalid", field=str(way[0])
    )


def install(api: NinjaAPI) -> None:
    for kind in (
        EngineError,
        ValidationError,
        AuthenticationError,
        HttpError,
        PermissionDenied,
        Http404,
        RequestDataTooBig,
        TooManyFilesSent,
    ):
        api.add_exception_handler(kind, _explain)


def middleware(get_response: View) -> View:
    """Reshapes what never reached a call, or crashed in one: an unknown path, a wrong method, a 500."""

    def reshape(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not request.path_info.startswith("/api/"):
            return response
        if response.status_code >= 400 and not isinstance(response, JsonResponse):
            allowed, response = response.get("Allow"), error(request, response.status_code)
            if allowed:
                response["Allow"] = allowed
        return cors.allow(request, response)

    return reshape
