"""The inbox's pages at 100,000 turns against 1,000, and what its "teaches most" order is worth."""

import random
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from itertools import cycle
from pathlib import Path
from statistics import mean
from typing import Any

from bench import studio
from bench.figures import Figure
from bench.sets import read_rows
from bench.timing import seconds
from engine.bot import Bot
from engine.corpus import Corpus, Intent, Utterance
from engine.options import TrainingOptions
from engine.triage import outcomes, sorting

SMALL, LARGE = 1_000, 100_000
TURNS_A_CONVERSATION = 4
MISSED_SHARE = 0.2
ROUNDS = 8
QUICK_MS = 300
LABELS = 500
SEEDS = (0, 1, 2)

Labelled = tuple[str, str]  # text and intent


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    known, everything, test = (
        _read(sets / "banking77" / f"{name}.jsonl") for name in ("train-small", "train", "test")
    )
    taken = {text for text, _ in known}
    pool = [one for one in everything if one[0] not in taken]
    yield from _teaching(known, pool, test, scratch)
    yield from _pages([text for text, _ in pool], scratch / "first-0")


def _teaching(
    known: list[Labelled], pool: list[Labelled], test: list[Labelled], scratch: Path
) -> Iterator[Figure]:
    """The pool plays the customers. Each seed trains its own first bot, and draws its own random messages."""
    scores: dict[str, list[float]] = {}
    for seed in SEEDS:
        bot, draw = _train(known, seed, scratch / f"first-{seed}"), random.Random(seed)
        missed = [
            at
            for at, parse in enumerate(bot.parse_many([text for text, _ in pool]))
            if not parse.in_scope or outcomes.is_narrow(parse.confidence, bot.threshold)
        ]
        lessons = sorting.sort([sorting.Message(at, pool[at][0]) for at in missed], bot).lessons
        choices = {
            "teaches": [lesson.wordings[0].ids[0] for lesson in lessons[:LABELS]],
            "random": draw.sample(range(len(pool)), LABELS),
            "inbox": draw.sample(missed, LABELS),
        }
        scores.setdefault("before", []).append(_accuracy(bot, test))
        for name, chosen in choices.items():
            taught = _train([*known, *(pool[at] for at in chosen)], seed, scratch / f"{name}-{seed}")
            scores.setdefault(name, []).append(_accuracy(taught, test))
    ours = scores["teaches"]
    yield Figure(
        f"banking77 small: accuracy after {LABELS} labels in the “teaches most” order",
        mean(ours),
        "%",
        beside=f"{mean(scores['before']):.1f} before",
    )
    for name, source in (("random", "all messages"), ("inbox", "the inbox")):
        beside = "; ".join(
            f"{one:.1f} against {other:.1f}" for one, other in zip(ours, scores[name], strict=True)
        )
        gain = mean(ours) - mean(scores[name])
        yield Figure(f"Its lead over {LABELS} at random from {source}", gain, " points", 0, beside=beside)


def _read(path: Path) -> list[Labelled]:
    return [(row["text"], row["intent"]) for row in read_rows(path)]


def _train(rows: Sequence[Labelled], seed: int, out: Path) -> Bot:
    from engine import training

    said: dict[str, list[Utterance]] = {}
    for text, intent in rows:
        said.setdefault(intent, []).append(Utterance(text))
    corpus = Corpus("banking", tuple(Intent(name, utterances=tuple(own)) for name, own in said.items()))
    training.train(corpus, out, options=TrainingOptions(seed=seed), only="parser")
    return Bot.load(out)


def _accuracy(bot: Bot, test: Sequence[Labelled]) -> float:
    parses = bot.parse_many([text for text, _ in test])
    return 100 * mean(parse.intent == intent for parse, (_, intent) in zip(parses, test, strict=True))


def _pages(texts: list[str], bundle: Path) -> Iterator[Figure]:
    studio.start()
    from intents.services import sorting as sorter

    small = _measured(_logged(SMALL, texts, bundle))
    domain = _logged(LARGE, texts, bundle)
    waiting = f"{domain.turns.filter(flagged=True).count():,} waiting messages"
    took = seconds(lambda: sorter.run(domain))
    yield Figure(f"A worker sorts the inbox of {LARGE:,} turns", took, " s", beside=waiting)
    large = _measured(domain)
    for name, (ms, queries) in large.items():
        beside = f"{queries} queries; at {SMALL:,} turns {small[name][0]:.0f} ms and {small[name][1]}"
        yield Figure(f"{name}, at {LARGE:,} turns", ms, " ms", at_most=QUICK_MS, beside=beside)
    growing = [name for name, (_, queries) in large.items() if queries > small[name][1]]
    yield Figure("Those that take more queries", len(growing), at_most=0, beside=", ".join(growing))


def _logged(size: int, texts: list[str], bundle: Path) -> Any:
    """A domain whose turns are spread over two months. Their answer is one real turn's, for its size."""
    from django.contrib.auth.models import User
    from django.utils import timezone

    from intents.models import Conversation, ModelVersion, Turn
    from intents.models import Intent as StoredIntent
    from intents.services import chat, domains, files

    user, draw, now = User.objects.create_user(f"inbox-{size}"), random.Random(0), timezone.now()
    domain = domains.create(name=f"Inbox {size}", by=user)
    names = list(Bot.load(bundle).knowledge.intents)
    StoredIntent.objects.bulk_create(StoredIntent(domain=domain, name=name) for name in names)
    stored = files.store_folder(domain, "bundles", bundle)
    version = ModelVersion.objects.create(domain=domain, number=1, live=True, bundle=stored)
    real = chat.say(chat.start(domain), text="a zebra ate my card", version=version)
    count, said = size // TURNS_A_CONVERSATION, cycle(texts)
    conversations = Conversation.objects.bulk_create(
        Conversation(
            domain=domain,
            channel="api",
            length=TURNS_A_CONVERSATION,
            last_at=now - timedelta(days=60) * (1 - number / count),
            wants_person=draw.random() < 0.01,
            state=real.conversation.state,
        )
        for number in range(count)
    )

    def turn(conversation: Any) -> Any:
        outcome = draw.choice(["declined", "uncertain"]) if draw.random() < MISSED_SHARE else "understood"
        return Turn(
            conversation=conversation,
            domain=domain,
            at=conversation.last_at,
            counted_on=conversation.last_at.date(),
            outcome=outcome,
            flagged=outcome != "understood",
            intent="" if outcome == "declined" else draw.choice(names),
            text=next(said),
            answer=real.answer,
        )

    Turn.objects.bulk_create(turn(one) for one in conversations for _ in range(TURNS_A_CONVERSATION))
    return domain


def _measured(domain: Any) -> dict[str, studio.Cost]:
    """Of each page, and of a decision."""
    from django.test import Client

    from intents.selectors import inbox

    client, home = Client(headers={"host": "localhost"}), f"/domains/{domain.slug}/inbox"
    client.force_login(domain.memberships.get().user)
    waiting, intent = iter(inbox.reasons(domain)), domain.intents.first().name

    def page(path: str) -> Callable[[int], Any]:
        return lambda _: studio.checked(client.get(f"{home}/{path}"))

    def accept(_: int) -> None:
        values = {"do": "accept", "intent": intent, "wording": next(waiting)}
        studio.checked(client.post(f"{home}/decide", values))

    calls = {
        "Inbox, largest first": page(""),
        "Inbox, teaches most": page("?order=teaches"),
        "Conversations": page("conversations/"),
        "Conversations, last page": page(f"conversations/?page={LARGE}"),
        "Conversations with a missed message": page("conversations/?only=missed"),
        "Search for a common word": page("conversations/?q=card"),
        "Search for a rare word": page("conversations/?q=zebra"),
        "One conversation": page(f"conversations/{domain.conversations.last().pk}/"),
        "Dashboard, 90 days": page("dashboard/?days=90"),
        "Accept a message": accept,
    }
    return {name: studio.cost(call, ROUNDS) for name, call in calls.items()}
