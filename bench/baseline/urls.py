from django.http import HttpRequest, JsonResponse
from django.urls import path
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt

from intents.models import Worker
from studio import urls


@csrf_exempt
def empty(request: HttpRequest) -> JsonResponse:
    now = timezone.now()
    Worker.objects.create(duty="", host="", pid=0, started_at=now, seen_at=now)  # a table with no index
    return JsonResponse({})


urlpatterns = [path("empty", empty), *urls.urlpatterns]
