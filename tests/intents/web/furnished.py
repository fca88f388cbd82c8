"""A studio that has been used for everything once, with markup wherever anybody can write."""

import json
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.test import Client
from django.urls import reverse

from engine.corpus import Corpus, Intent, ListValue, Reply, Slot, SlotType, Span, Utterance
from engine.formats import nlg_intents
from intents.models import Conversation, Domain, Doubt, Job, Role, Todo
from intents.services import (
    accounts,
    chat,
    corrections,
    domains,
    evaluating,
    imports,
    invitations,
    previews,
    saved_conversations,
    sharing,
    sources,
    tokens,
    training,
    utterances,
    webhooks,
)
from intents.worker.runner import run

# It would break out of an attribute and out of text alike, and leave an `onclick` to be found.
MARKUP = 'x" onclick=\'y\' onclick="z"><b onclick=w>'
ROLES = {"viewer": Role.VIEWER, "editor": Role.EDITOR, "member": Role.VIEWER, MARKUP: Role.OWNER}
ASKED = f"how much baggage may I take {MARKUP}"
# A passage drops a document's tags, but keeps one that was escaped.
DOCUMENT = (
    f"# Baggage {MARKUP}\n\nYou may take 20 kilograms of baggage {MARKUP.replace('<', '&lt;')}, "
    f"[really](javascript:alert(1)).\n\nPack well {MARKUP}.\n"
)
DAMAGED = f"%PDF-1.7 {MARKUP}"
PAGE = "<h1>Animals</h1><p>Cats may travel in the cabin.</p><script>alert(1)</script>"


def _ordering(way, order):
    return Utterance(f"{way} {order}", (Span(len(way) + 1, len(way) + 1 + len(order), MARKUP),))


CORPUS = Corpus(
    MARKUP,
    (
        Intent(
            MARKUP,
            description=MARKUP,
            slots=(Slot(MARKUP, required=True, prompt=MARKUP, buttons=(MARKUP,)),),
            utterances=tuple(
                _ordering(way, order)
                for way in ("track order", "where is order", "status of")
                for order in ("A17", "B204", MARKUP)
            ),
            replies=(Reply(f"It is {{status}}. {MARKUP}", buttons=(MARKUP,)),),
            exact=True,
            action="find_order",
        ),
        Intent(
            "greet",
            utterances=(
                *map(Utterance, ("hello", "hi there", "good morning", "hey", "hello there", "hi")),
                Utterance(f"track order A17 {MARKUP}"),
                Utterance(f"where is order {MARKUP} now", test_only=True),
            ),
            replies=(Reply(f"Hello! {MARKUP}"),),
        ),
    ),
    slot_types=(SlotType(MARKUP, (ListValue(MARKUP, (f"{MARKUP}!",)),)),),
    out_of_scope=(Utterance(f"sing {MARKUP}"),),
)


@dataclass(frozen=True)
class Furnished:
    domain: Domain
    deleted: Domain  # with the same members
    share_key: str
    rating_url: str  # of a visitor's turn
    invitation_key: str
    reset_key: str


def furnish(receiver):
    """Its users are owner, editor, viewer, member, stranger and administrator."""
    owner, _ = (User.objects.create_user(name) for name in ("owner", "stranger"))
    User.objects.create_superuser("administrator")
    members = {User.objects.create_user(name): role for name, role in ROLES.items()}
    member = User.objects.get(username="member")
    domain, deleted = (domains.create(name=f"{name} {MARKUP}", by=owner) for name in ("Help", "Old"))
    for one in (domain, deleted):
        for user, role in members.items():
            one.memberships.create(user=user, role=role)

    author = User.objects.get(username=MARKUP)
    _write(domain, receiver, by=author)
    _talk(domain, by=author)
    _review(domain, by=author)
    domains.delete(deleted, by=owner)

    tokens.create(member, name=MARKUP, domain=domain)
    tokens.create(owner, name=MARKUP)
    shared, wording = sharing.of(domain), dict.fromkeys(("title", "greeting", "invitation"), MARKUP)
    sharing.update(shared, by=owner, link_on=True, widget_on=True, origins=["example.com"], **wording)
    answer = Client().post(reverse("site-say", args=[shared.key]), {"text": ASKED}).json()
    run_jobs()
    return Furnished(
        domain,
        deleted,
        shared.key,
        answer["html"].split('data-url="')[1].split('"')[0],
        invitations.create(domain, role=Role.EDITOR, note=MARKUP, by=author),
        accounts.start_reset(author, by=None),
    )


def run_jobs():
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
        run(job.pk)


def _write(domain, receiver, *, by):
    name = domain.name
    imports.start(domain, file=ContentFile(nlg_intents.write(CORPUS), name=f"{MARKUP}.json"), by=by)
    for filename, text in ((f"{MARKUP}.md", DOCUMENT), ("animals.html", PAGE), (f"{MARKUP}.pdf", DAMAGED)):
        sources.add_file(domain, file=ContentFile(text.encode(), name=filename), collection=MARKUP, by=by)
    run_jobs()
    domain.refresh_from_db()
    domains.update(domain, by=by, name=name)
    receiver.answer = {"status": f"packed {MARKUP}", MARKUP: MARKUP}
    webhooks.add(domain, name="find_order", url=receiver.url, by=by)
    Todo.objects.create(domain=domain, where=MARKUP, what=MARKUP)
    training.start(domain, by=by)
    run_jobs()
    utterances.add_all(domain, domain.intents.last(), typed=[Utterance(f"hiya {MARKUP}")], by=by)
    lines = f"{json.dumps({'text': MARKUP, 'intent': MARKUP})}\n{json.dumps({MARKUP: MARKUP})}"
    files = {f"{MARKUP}.jsonl": lines, f"{MARKUP}.csv": f"text,intent,{MARKUP}\nhi,greet,{MARKUP}"}
    previews.start(
        domain, files=[ContentFile(text.encode(), name=name) for name, text in files.items()], by=by
    )


def _talk(domain, *, by):
    version = domain.versions.get()
    conversation = chat.start(domain, by=by, channel=Conversation.Channel.API)
    for text in ("track order A17", ASKED, f"zzz qqq {MARKUP}"):
        chat.rate(chat.say(conversation, text=text, version=version), -1)
    saved_conversations.keep(conversation, by=by)
    saved_conversations.start(domain, text=MARKUP, by=by)


def _review(domain, *, by):
    source = domain.sources.first()
    corrections.add(
        source, passage=f"You may take 20 kilograms of baggage {MARKUP}", headings=[], question=MARKUP, by=by
    )
    evaluating.start(domain, by=by)
    run_jobs()
    intent, other = domain.intents.all()
    Doubt.objects.create(  # what an evaluation of so few utterances doubts is a matter of chance
        domain=domain,
        evaluation=domain.evaluations.get(),
        kind=Doubt.Kind.SUSPECT,
        utterance=intent.utterances.last().pk,
        text=MARKUP,
        intent=intent.pk,
        taken_for=other.pk,
    )
