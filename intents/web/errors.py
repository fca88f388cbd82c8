from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

_CSRF = "The studio could not tell that this came from its own page. Allow cookies, reload and try again."


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.accepts("text/html"):
        return render(request, "403.html", {"exception": _CSRF}, status=403)
    return JsonResponse({"error": _CSRF}, status=403)
