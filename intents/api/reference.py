"""The OpenAPI description, and a page drawn from it that needs no script and no other site."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.openapi.schema import OpenAPISchema

from engine.results import Json
from intents.api.errors import Failure

_SCHEMAS = "#/components/schemas/"
_WRITTEN = {"header": "{}:", "query": "?{}="}


class Api(NinjaAPI):
    def get_openapi_schema(self, **options: Any) -> OpenAPISchema:
        """Any call can fail, always in the same shape."""
        schema = super().get_openapi_schema(**options)
        failure = Failure.model_json_schema(ref_template=_SCHEMAS + "{model}")
        schema["components"]["schemas"] |= failure.pop("$defs") | {"Failure": failure}
        content = {"application/json": {"schema": {"$ref": _SCHEMAS + "Failure"}}}
        for methods in schema["paths"].values():
            for call in methods.values():
                call["responses"]["default"] = {"description": "Refused or failed", "content": content}
        return schema

    def get_openapi_operation_id(self, operation: Any) -> str:
        return operation.view_func.__name__


@dataclass(frozen=True)
class Entry:
    name: str
    kind: str
    required: bool
    about: str
    inner: list["Entry"]


class Reader:
    def __init__(self, schema: OpenAPISchema) -> None:
        self._schema = schema

    def topics(self) -> dict[str, list[Json]]:
        found: dict[str, list[Json]] = {}
        for path, methods in self._schema["paths"].items():
            for method, call in methods.items():
                found.setdefault(call["tags"][0], []).append(self._call(path, method, call))
        return found

    def entries(self, shape: Json) -> list[Entry]:
        """The fields of an object, or of the objects in a list."""
        shape = self._resolved(shape)
        if inner := shape.get("items") or next(iter(shape.get("anyOf", [])), None):
            return self.entries(inner)
        required = shape.get("required", [])
        fields = [
            self._entry(name, one, name in required) for name, one in shape.get("properties", {}).items()
        ]
        return sorted(fields, key=lambda entry: not entry.required)

    def _call(self, path: str, method: str, call: Json) -> Json:
        status, answer = next(iter(call["responses"].items()))
        bodies: dict[str, Json] = call.get("requestBody", {}).get("content", {"": {}})
        body_type, body = next(iter(bodies.items()))
        returned = answer.get("content", {}).get("application/json", {}).get("schema", {})
        return {
            "id": call["operationId"],
            "method": method.upper(),
            "path": path.removeprefix("/api/v1"),
            "summary": call["summary"],
            "about": call.get("description", ""),
            "chat_token": any("ChatBearer" in way for way in call["security"]),
            "options": [
                self._entry(_WRITTEN[one["in"]].format(one["name"]), one["schema"], one["required"])
                for one in call["parameters"]
                if one["in"] != "path"
            ],
            "body_type": body_type,
            "body": self.entries(body.get("schema", {})),
            "status": status,
            "is_list": returned.get("type") == "array",
            "answer": self.entries(returned),
        }

    def _entry(self, name: str, shape: Json, required: bool) -> Entry:
        return Entry(name, self._kind(shape), required, shape.get("description", ""), self.entries(shape))

    def _kind(self, shape: Json) -> str:
        shape = self._resolved(shape)
        if "anyOf" in shape:
            return " or ".join(map(self._kind, shape["anyOf"]))
        if "enum" in shape:
            return " | ".join(map(str, shape["enum"]))
        if "items" in shape:
            return f"list of {self._kind(shape['items'])}"
        kind: str = shape.get("format") or shape.get("type", "any")
        return "file" if kind == "binary" else kind

    def _resolved(self, shape: Json) -> Json:
        shape = shape.get("allOf", [shape])[0]
        name = shape.get("$ref", "").removeprefix(_SCHEMAS)
        return self._schema["components"]["schemas"][name] if name else shape


@require_safe
def page(request: HttpRequest, api: NinjaAPI) -> HttpResponse:
    reader = Reader(api.get_openapi_schema())
    context = {
        "base": request.build_absolute_uri("/api/v1"),
        "topics": reader.topics(),
        "failure": reader.entries({"$ref": _SCHEMAS + "Failure"}),
    }
    return render(request, "api/reference.html", context)
