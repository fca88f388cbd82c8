from django.urls import path
from ninja import NinjaAPI

from intents.api import chat, domains, errors, jobs, transfer, versions
from intents.api.auth import Bearer
from intents.api.health import healthz

api = NinjaAPI(title="Intent Studio", version="1", urls_namespace="api", auth=Bearer(), docs_url=None)
errors.install(api)
for topic in (domains, transfer, versions, jobs, chat):
    api.add_router("", topic.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("healthz", healthz, name="healthz"),
]
