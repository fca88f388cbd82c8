from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.db import transaction

from intents import history
from intents.models import Change, Domain
from intents.services import domains, merging, sources, training

ADMIN = "admin"


@transaction.atomic
def welcome() -> None:
    """Gives a new studio its first user and the demo domain, and queues the demo's training."""
    if Domain.objects.exists() or User.objects.filter(username=ADMIN).exists():
        return
    from engine import demo

    admin = User.objects.create_superuser(ADMIN)
    domain = domains.create(name="Customer support", by=admin)
    change = Change(domain=domain, by=admin, summary="Added the demo")
    merging.merge(domain, demo.corpus(), lambda done: history.resume(change))
    training.start(domain, by=admin)
    for document in demo.documents():
        file = ContentFile(document.markdown.encode(), name=f"{document.id}.md")
        sources.add_file(domain, file=file, collection=document.collection, by=admin)
