from django.urls import path

from intents.api import (
    chat,
    domains,
    errors,
    intents,
    jobs,
    rasa,
    reference,
    replies,
    sources,
    transfer,
    utterances,
    versions,
)
from intents.api.auth import Bearer
from intents.api.health import healthz

api = reference.Api(title="Intent Studio", version="1", urls_namespace="api", auth=Bearer(), docs_url=None)
errors.install(api)
# Addresses are tried in order, and chat is the busy one.
for topic in (chat, rasa, domains, intents, utterances, replies, sources, transfer, versions, jobs):
    api.add_router("", topic.router)

urlpatterns = [
    path("api/v1/", api.urls),
    path("api/v1/docs", reference.page, {"api": api}, name="api-reference"),
    path("healthz", healthz, name="healthz"),
]
