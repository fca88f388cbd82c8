from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from intents.selectors import workers


@never_cache
@require_safe
def healthz(request: HttpRequest) -> JsonResponse:
    """Chat needs no worker, so only `?workers` fails without one: that is for alerts, not load balancers."""
    try:
        missing = workers.missing_duties()
    except DatabaseError:
        return JsonResponse({"status": "The database does not answer."}, status=503)
    if missing and "workers" in request.GET:
        return JsonResponse({"status": f"No worker is alive for: {', '.join(missing)}."}, status=503)
    return JsonResponse({"status": "ok"})
