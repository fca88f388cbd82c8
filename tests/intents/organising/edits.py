"""Every kind of edit that an author can make to a corpus, each on whichever row a number picks."""

from contextlib import suppress
from dataclasses import replace

from django.core.files.base import ContentFile

from engine import corpus as values
from engine.errors import EngineError
from engine.formats import nlg_intents
from engine.text import patterns
from intents.models import Job, Reply, Slot
from intents.selectors import corpus, findings, search
from intents.services import (
    bulk,
    changes,
    checking,
    domains,
    fixes,
    imports,
    intents,
    regrouping,
    replacing,
    replies,
    slot_types,
    slots,
    utterances,
    webhooks,
)
from intents.worker import runner

NEVER_CALLED = "https://example.com/hook"


class NoSuchRow(Exception):
    pass


class Choice:
    def __init__(self, desk, number, word):
        desk.domain.refresh_from_db()
        self.domain, self.by, self.number, self.word = desk.domain, desk.by, number, word

    def one(self, rows):
        if not (rows := list(rows)):
            raise NoSuchRow
        return rows[self.number % len(rows)]

    @property
    def intent(self):
        return self.one(self.domain.intents.all())

    @property
    def other_name(self):
        return self.one(self.domain.intents.reverse()).name

    @property
    def utterance(self):
        return self.one(self.domain.utterances.all())

    @property
    def selection(self):
        wanted = search.Filter(words=["Goa", "to", "o"][self.number % 3])
        return bulk.Selection(self.domain, wanted, len(search.stored_utterances(self.domain, wanted)))

    @property
    def slot(self):
        return self.one(Slot.objects.filter(intent__domain=self.domain))

    @property
    def reply(self):
        return self.one(Reply.objects.filter(intent__domain=self.domain))

    @property
    def slot_type(self):
        return self.one(self.domain.slot_types.all())

    @property
    def value(self):
        return self.one(self.slot_type.values)[0]

    @property
    def webhook(self):
        return self.one(self.domain.webhooks.all())

    def finding(self, *, fixable):
        checking.run(self.domain)
        found = findings.reported(self.domain)
        return self.one(row for row in found if fixes.offered(row.finding) or not fixable).key


def furnish(desk):
    """Something of every kind, with names that refer to each other."""
    desk.domain.refresh_from_db()
    by = desk.by
    flight = desk.write(
        "book_flight", "[Pune](origin) to [Goa](destination)", "fly to Goa", answers=["From {origin}."]
    )
    greet = desk.write("greet", "good to see you", answers=["Hello!"])
    slot_types.add_values(slot_types.add(desk.domain, name="city", by=by), lines="Pune, Poona\nGoa", by=by)
    slots.update(flight.slots.first(), type="city", by=by)
    webhooks.add(desk.domain, name="book", url=NEVER_CALLED, by=by)
    intents.update(flight, action="book", by=by)
    intents.update(greet, only_after=["book_flight"], by=by)


def attempt(kind, choice):
    with suppress(EngineError, NoSuchRow):
        KINDS[kind](choice)


def _add_pattern(c):
    pattern = patterns.Pattern("(go|fly) [now] to {origin}", {"origin": [c.word]})
    utterances.add_all(c.domain, c.intent, typed=list(pattern.expansions()), by=c.by)


def _find_and_replace(c):
    replacement = replacing.Replacement(search.Filter("to"), c.word)
    count = sum(not one.fault for one in replacing.plan(c.domain, replacement))
    replacing.apply(c.domain, replacement, previewed=count, by=c.by)


def _import(c, *, replacing):
    own = corpus.load(c.domain)
    new = values.Intent(f"{c.word}_{c.domain.changes.count()}", utterances=(values.Utterance(c.word),))
    file = ContentFile(nlg_intents.write(replace(own, intents=(*own.intents[1:], new))), name="a.json")
    job = imports.start(c.domain, file=file, replace=replacing, by=c.by)
    runner.run(job.pk)
    job.refresh_from_db()
    assert job.state == Job.State.DONE, job.error


KINDS = {
    "add an intent": lambda c: intents.create(c.domain, name=c.word, by=c.by),
    "rename an intent": lambda c: intents.update(c.intent, name=c.word, by=c.by),
    "set an intent": lambda c: intents.update(c.intent, only_after=[c.other_name], exact=True, by=c.by),
    "delete an intent": lambda c: intents.delete(c.intent, by=c.by),
    "merge": lambda c: regrouping.merge(c.intent, into=c.other_name, by=c.by),
    "split": lambda c: regrouping.split(c.intent, c.selection, name=c.word, by=c.by),
    "duplicate": lambda c: regrouping.duplicate(c.intent, by=c.by),
    "add utterances": lambda c: utterances.add(c.intent, lines=f"to [Agra]({c.word})\n🎉 {c.word}", by=c.by),
    "add a pattern": _add_pattern,
    "add out of scope": lambda c: utterances.add_all(
        c.domain, None, typed=[values.Utterance(c.word)], by=c.by
    ),
    "reword an utterance": lambda c: utterances.reword(c.utterance, text=f"{c.word} to Goa", by=c.by),
    "tag": lambda c: utterances.tag(c.utterance, start=0, end=2, slot=c.word, by=c.by),
    "untag": lambda c: utterances.tag(c.utterance, start=0, end=2, slot="", by=c.by),
    "set an utterance": lambda c: utterances.update(c.utterance, previous_intent=c.other_name, by=c.by),
    "delete an utterance": lambda c: utterances.delete(c.utterance, by=c.by),
    "add a slot": lambda c: slots.add(c.intent, name=c.word, by=c.by),
    "rename a slot": lambda c: slots.update(c.slot, name=c.word, by=c.by),
    "set a slot": lambda c: slots.update(c.slot, type=c.slot_type.name, buttons=[c.word], by=c.by),
    "delete a slot": lambda c: slots.delete(c.slot, by=c.by),
    "add a reply": lambda c: replies.add(c.intent, text=f"Off to {{{c.word}}}.", by=c.by),
    "reword a reply": lambda c: replies.reword(c.reply, text=c.word, by=c.by),
    "set a reply": lambda c: replies.update(
        c.reply, conditions=[["origin", c.word]], previous_intent=c.other_name, by=c.by
    ),
    "delete a reply": lambda c: replies.delete(c.reply, by=c.by),
    "move many": lambda c: bulk.move(c.selection, to=c.word, by=c.by),
    "move many out of scope": lambda c: bulk.move(c.selection, to=None, by=c.by),
    "mark many": lambda c: bulk.mark(c.selection, test_only=c.number % 2 == 0, by=c.by),
    "tag many": lambda c: bulk.tag(c.selection, words="Goa", slot=c.word, by=c.by),
    "delete many": lambda c: bulk.delete(c.selection, by=c.by),
    "find and replace": _find_and_replace,
    "add a slot type": lambda c: slot_types.add(c.domain, name=c.word, by=c.by),
    "rename a slot type": lambda c: slot_types.update(c.slot_type, name=c.word, by=c.by),
    "delete a slot type": lambda c: slot_types.delete(c.slot_type, by=c.by),
    "add values": lambda c: slot_types.add_values(c.slot_type, lines=c.word, by=c.by),
    "edit a value": lambda c: slot_types.edit_value(c.slot_type, c.value, name=c.word, synonyms=[], by=c.by),
    "delete a value": lambda c: slot_types.delete_value(c.slot_type, c.value, by=c.by),
    "add a webhook": lambda c: webhooks.add(c.domain, name=c.word, url=NEVER_CALLED, by=c.by),
    "rename a webhook": lambda c: webhooks.update(c.webhook, name=c.word, by=c.by),
    "delete a webhook": lambda c: webhooks.delete(c.webhook, by=c.by),
    "change a setting": lambda c: domains.update(c.domain, temperature=(c.number + 1) / 9, by=c.by),
    "fix a finding": lambda c: fixes.apply(c.domain, key=c.finding(fixable=True), number=0, by=c.by),
    "dismiss a finding": lambda c: checking.dismiss(c.domain, key=c.finding(fixable=False), by=c.by),
    "import": lambda c: _import(c, replacing=False),
    "import over everything": lambda c: _import(c, replacing=True),
    "undo": lambda c: changes.undo(c.one(c.domain.changes.all()), by=c.by),
}
