"""A domain's settings: how it converses, what it says unprompted, and how it is trained."""

import zoneinfo
from functools import cache

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse

from engine import limits
from engine.dialogue import phrases
from engine.results import Json
from intents import access
from intents.errors import Refused
from intents.models import Role
from intents.services import domains, encoders, sources, training, tuning
from intents.web import writes
from intents.web.domains import languages
from intents.web.pages import domain_page

_FIELDS: dict[str, forms.Field] = {
    "name": writes.text(),
    "language": writes.text(),
    "time_zone": writes.text(),
    "temperature": forms.FloatField(),
    "intent_threshold": forms.FloatField(required=False),
    "answer_threshold": forms.FloatField(required=False, max_value=1),
    "answer_from_documents": writes.switch(),
    "phrases": writes.Pairs(required=False, max_length=limits.REPLY_CHARACTERS),
    "hand_over_emails": writes.Names(required=False, max_length=limits.REPLY_CHARACTERS),
    "hand_over_webhook": writes.text(limits.NAME_CHARACTERS),
    "pretrained": writes.switch(),
    "training_options": writes.Pairs(required=False),
}

_OPTIONS = {
    "epochs": ("Epochs", "Passes over the utterances"),
    "learning_rate": ("Learning rate", "The size of each step"),
    "batch_size": ("Batch size", "Utterances looked at together"),
    "accumulation": ("Accumulation", "Batches to a step"),
    "embedding_size": ("Embedding size", "Numbers that stand for a word"),
    "hidden_size": ("Hidden size", "The width of the LSTM layers"),
    "vocabulary_cap": ("Vocabulary cap", "The most words and word pieces"),
    "seed": ("Seed", "The same seed gives the same model"),
}
_OPTION_FIELDS: dict[str, forms.Field] = {
    "learning_rate": forms.FloatField(required=False),
    "device": writes.optional(),
}

_PHRASES = {
    "fallback": "When nothing fits",
    "ask": "Asking for a slot that has no question of its own",
    "ask_again": "Before asking again",
    "example": "Giving an example",
    "way_out": "Offering a way out",
    "gave_up": "Giving up on a question",
    "resume": "Coming back to a request",
    "confirm": "Asking to confirm",
    "yes": "The button for yes",
    "no": "The button for no",
    "cancelled": "After cancelling",
    "noted": "When an intent has no reply that fits",
    "done": "When an action worked and no reply fits",
    "failed": "When an action failed and no reply fits",
    "timed_out": "When an action took too long",
    "did_you_mean": "When two intents are too close to call",
    "greeted": "After a hello that no intent covers",
    "thanked": "After thanks or a goodbye that no intent covers",
    "anything_else": "After a remark that asks for nothing",
    "yes_words": "Words that mean yes",
    "no_words": "Words that mean no",
    "cancel_words": "Words that cancel",
}


@login_required
def general(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    return domain_page(
        request,
        domain,
        "settings/general.html",
        languages=languages(),
        time_zones=_time_zones(),
        is_owner=domain.role == Role.OWNER,
        encoder=encoders.stored() if domain.pretrained else None,
        devices={"" if name == "auto" else name: label for name, label in tuning.DEVICES.items()},
        options=[
            (
                f"training_options:{name}",
                label,
                hint,
                "Automatic" if tuning.DEFAULTS[name] is None else str(tuning.DEFAULTS[name]),
            )
            for name, (label, hint) in _OPTIONS.items()
        ],
    )


@login_required
def built_in_phrases(request: HttpRequest, slug: str) -> HttpResponse:
    domain = access.get_domain(request.user, slug)
    standard = phrases.defaults(domain.language)
    keys = [key for key in dict.fromkeys([*_PHRASES, *standard]) if key in standard]
    rows = [
        (f"phrases:{key}", _PHRASES.get(key, key.replace("_", " ").capitalize()), standard[key])
        for key in keys
    ]
    return domain_page(request, domain, "settings/phrases.html", phrases=rows)


@writes.write
def save(request: HttpRequest, slug: str) -> Json:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    fields = writes.edited(request, domain, _FIELDS)
    if "pretrained" in fields or "training_options" in fields:
        return writes.undoable(domains.tune(domain, by=request.user, **_option(request, fields)))
    return writes.undoable(domains.update(domain, by=request.user, **fields))


@writes.write
def retrain(request: HttpRequest, slug: str) -> None:
    domain = access.get_domain(request.user, slug, need=Role.EDITOR)
    if not training.start(domain, by=request.user, everything=True).arguments.get("retrain_everything"):
        raise Refused("Another training is under way. Wait for it, or cancel it.")


@writes.write
def fetch_encoder(request: HttpRequest, slug: str) -> None:
    sources.queue_reindex(access.get_domain(request.user, slug, need=Role.EDITOR), by=request.user)


def _option(request: HttpRequest, fields: Json) -> Json:
    if "pretrained" in fields:
        return fields
    name = request.POST["field"].partition(":")[2]
    if name not in (*_OPTIONS, "device"):
        raise Refused("There is no such training setting. Reload the page.")
    field = _OPTION_FIELDS.get(name, forms.IntegerField(required=False))
    return {name: field.clean(request.POST.get("value"))}


@cache
def _time_zones() -> list[str]:
    return [
        "UTC",
        *sorted(
            name for name in zoneinfo.available_timezones() if "/" in name and not name.startswith("Etc")
        ),
    ]
