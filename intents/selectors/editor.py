"""What the editor lists. Counts are subqueries, so only the rows on the page pay for theirs."""

from django.db.models import F, Func, IntegerField, Model, OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Lower

from engine.corpus import BUILT_IN_TYPES
from intents.models import Domain, Intent, ModelVersion, Reply, Utterance
from intents.selectors import search


def intents(domain: Domain, *, find: str = "") -> QuerySet[Intent]:
    """By name, each with its `utterance_count` and `reply_count`."""
    found = domain.intents.all()
    for word in find.split()[:10]:
        found = found.filter(search.containing("name", word) | search.containing("description", word))
    return found.order_by(*search.BY_NAME).annotate(
        utterance_count=count_of(Utterance, intent=OuterRef("pk")),
        reply_count=count_of(Reply, intent=OuterRef("pk")),
    )


def place(found: QuerySet[Intent], intent: Intent) -> int:
    """How many of `found` come before it."""
    name = Lower(Value(intent.name))
    before = Q(lower__lt=name) | Q(lower=name, name__lt=intent.name)
    return found.alias(lower=Lower("name")).filter(before).count()


def utterances(domain: Domain, intent: Intent | None) -> QuerySet[Utterance]:
    """Without an intent, the out-of-scope examples."""
    return intent.utterances.all() if intent else domain.utterances.filter(intent=None)


def slot_types(domain: Domain) -> list[str]:
    return [*BUILT_IN_TYPES, *domain.slot_types.values_list("name", flat=True)]


def without_replies(domain: Domain) -> QuerySet[Intent]:
    return domain.intents.filter(replies=None).order_by(*search.BY_NAME)


def versions_to_chat_with(domain: Domain, newest: ModelVersion | None) -> QuerySet[ModelVersion]:
    """Those before the newest. Pruning keeps them few."""
    number = newest.number if newest else 0
    return domain.versions.filter(number__lt=number).only("domain", "number", "live")


def count_of(model: type[Model], **owner: OuterRef) -> Subquery:
    rows = model._default_manager.filter(**owner).order_by()
    return Subquery(rows.values(n=Func(F("pk"), function="COUNT")), output_field=IntegerField())
