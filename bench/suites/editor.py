"""Every page of a domain and the common edits, with 100,000 utterances against 1,000, and 2,000 intents."""

import itertools
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from bench import studio
from bench.figures import Figure
from bench.studio import Cost
from engine import demo

ROUNDS = 12
MANY_INTENTS = 2_000
Call = Callable[[int], object]
Shape = tuple[int, int]  # utterances, and further intents


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    small, large, wide = _in_turns([(1_000, 0), (100_000, 0), (1_000, MANY_INTENTS)])
    for name, (ms, queries) in large.items():
        small_ms, small_queries = small[name]
        beside = f"{ms:.1f} ms and {queries} queries, against {small_ms:.1f} ms and {small_queries}"
        yield Figure(name, ms / small_ms, "×", at_most=2, beside=beside)
    for name, (ms, _) in sorted(wide.items(), key=lambda one: -one[1][0])[:5]:
        beside = f"{small[name][0]:.1f} ms with 20"
        yield Figure(
            f"Slowest with {MANY_INTENTS:,} more intents. {name}", ms, " ms", at_most=100, beside=beside
        )
    growing = [name for name, (_, queries) in small.items() if max(large[name][1], wide[name][1]) > queries]
    yield Figure("Pages and edits that take more queries", len(growing), at_most=0, beside=", ".join(growing))


def _in_turns(shapes: list[Shape]) -> list[dict[str, Cost]]:
    """Each domain has a process and a database of its own. They take turns, so a slow spell slows all."""
    costs: list[dict[str, Cost]] = [{} for _ in shapes]
    with ExitStack() as stack:
        sides = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in shapes]
        for side, shape, found in itertools.cycle(zip(sides, shapes, costs, strict=True)):
            if not (measured := side.submit(_next, shape).result()):
                break
            found.update([measured])
    return costs


def _next(shape: Shape) -> tuple[str, Cost] | None:
    return next(_measured(shape), None)


@cache
def _measured(shape: Shape) -> Iterator[tuple[str, Cost]]:
    studio.start()
    author = _Author(*shape)
    for name, call in itertools.chain(author.pages(), author.edits()):
        yield name, studio.cost(call, ROUNDS, author.settle)


class _Author:
    """Signed in to a domain of `size` utterances, a twentieth of them in the open intent.

    Each of `more_intents` brings a reply and five utterances more.
    """

    def __init__(self, size: int, more_intents: int = 0) -> None:
        from django.contrib.auth.models import User
        from django.test import Client

        from intents.models import Domain, Intent, Membership, Reply, Role, Slot, Utterance

        self._domain = domain = Domain.objects.create(slug=f"editor-{size}-{more_intents}", name="Editor")
        user = User.objects.create_user(domain.slug)
        Membership.objects.create(domain=domain, user=user, role=Role.OWNER)
        domain.slot_types.create(name="cabin", values=[["economy", ["coach"]]])
        domain.sources.create(title="Fares", markdown="# Fares\n\nFares vary.", state="ready")
        domain.jobs.create(kind="train", state="cancelled")
        rows: list[Utterance] = []
        for one in demo.corpus(per_intent=size // 20).intents[:20]:
            intent = Intent.objects.create(domain=domain, name=one.name)
            Slot.objects.bulk_create(
                Slot(intent=intent, name=slot.name, type=slot.type) for slot in one.slots
            )
            Reply.objects.bulk_create(Reply(intent=intent, text=reply.text) for reply in one.replies)
            rows += (
                Utterance(
                    domain=domain,
                    intent=intent,
                    text=said.text,
                    spans=[[span.start, span.end, span.slot] for span in said.spans],
                )
                for said in one.utterances
            )
        more = Intent.objects.bulk_create(
            Intent(domain=domain, name=f"topic_{n}") for n in range(more_intents)
        )
        Reply.objects.bulk_create(Reply(intent=intent, text="Noted.") for intent in more)
        texts = itertools.cycle([row.text for row in rows])
        rows += (
            Utterance(domain=domain, intent=intent, text=f"{next(texts)} {intent.name}")
            for intent in more
            for _ in range(5)
        )
        Utterance.objects.bulk_create(rows, batch_size=2_000)
        self._intent = domain.intents.get(name="book_flight")
        self._client = Client(headers={"host": "localhost"})
        self._client.force_login(user)

    def settle(self) -> None:
        """Lets the work that a page left to the background end, as it would between two visits."""
        from intents.worker.runner import run

        for job in self._domain.jobs.filter(state="queued"):
            run(job.pk)
        for thread in threading.enumerate():
            if thread.name == "memory":
                thread.join()

    def pages(self) -> Iterator[tuple[str, Call]]:
        from django.urls import get_resolver

        domain, intent = self._domain, self._intent
        rows: dict[str, Any] = {
            "intent": intent,
            "reorganise-intent": intent,
            "slot-type": domain.slot_types.get(),
            "source": domain.sources.get(),
            "job": domain.jobs.get(),
        }
        addresses: Any = get_resolver().reverse_dict
        for name in sorted(key for key in addresses if isinstance(key, str)):
            path, arguments = addresses[name][0][0]
            values = {"slug": domain.slug} | ({"pk": rows[name].pk} if name in rows else {})
            if path.endswith("/") and set(arguments) == set(values):
                yield f"Page: {name}", self._getter(f"/{path % values}")
        home = f"/domains/{domain.slug}"
        yield "Page: intent, filtered", self._getter(f"{home}/intents/{intent.pk}/?filter=i")
        yield "Page: intent, last page", self._getter(f"{home}/intents/{intent.pk}/?page=100")
        yield "Page: search, for a common word", self._getter(f"{home}/search/?q=my")
        yield "Page: search, for a word that is nowhere", self._getter(f"{home}/search/?q=zeppelin")
        yield "Page: search, untagged", self._getter(f"{home}/search/?only=untagged")
        yield "Page: search, by slot", self._getter(f"{home}/search/?slot=origin")
        yield "Page: replace, for a word", self._getter(f"{home}/replace/?q=my&with=our")
        yield "The jump box", self._getter(f"{home}/jump/?q=o")
        yield "The names for a picker", self._getter(f"{home}/intents/names")
        yield "The count on the Checks tab", self._getter(f"{home}/checks/count")

    def edits(self) -> Iterator[tuple[str, Call]]:
        intent, post = self._intent, self._post
        yield (
            "Hints for a keystroke",
            lambda n: post("utterance-hints", intent, text=f"cancel my plan to Goa {n}"),
        )
        yield (
            "Preview a pattern",
            lambda n: post("utterance-hints", intent, text=f"(go|fly) to {{origin}} {n}"),
        )
        yield "Add an utterance", lambda n: post("add-utterance", intent, text=f"off to Goa {n}", suggest="")
        rows = list(intent.utterances.order_by("-pk")[: ROUNDS + 1])
        yield "Tag", lambda n: post("tag-utterance", rows[n], start=0, end=3, slot="origin", was=rows[n].text)
        yield (
            "Reword",
            lambda n: post("save-utterance", rows[n], field="text", value=f"go {n}", was=rows[n].text),
        )
        undos: list[str] = []
        yield "Delete", lambda n: undos.append(post("delete-utterance", rows[n])["undo"])
        yield "Undo", lambda n: studio.checked(self._client.post(undos[n]))
        yield (
            "Add a pattern",
            lambda n: post("add-utterance", intent, text=f"(go|fly) {n} {{origin}}", suggest=""),
        )
        ids = ",".join(str(row.pk) for row in rows[:10])
        for name, values in (
            ("Mark ten test-only", lambda n: {"do": ("test-only", "train")[n % 2]}),
            ("Move ten", lambda n: {"do": "move", "to": ("greeting", intent.name)[n % 2]}),
        ):
            yield name, partial(self._change_many, ids, values)
        yield "Add an intent", lambda n: post("add-intent", self._domain, name=f"new_{n}")
        yield "Add a reply", lambda n: post("add-reply", intent, text=f"Reply {n}")
        yield "Add a slot", lambda n: post("add-slot", intent, name=f"slot_{n}")
        slots = list(intent.slots.filter(name__startswith="slot_"))
        yield (
            "Rename an untagged slot",
            lambda n: post("save-slot", slots[n], field="name", value=f"s{n}", was=slots[n].name),
        )
        yield "Delete an untagged slot", lambda n: post("delete-slot", slots[n])
        names = [intent.name, *(f"fly_{n}" for n in range(ROUNDS + 1))]
        yield (
            "Rename an intent",
            lambda n: post("save-intent", intent, field="name", value=names[n + 1], was=names[n]),
        )

    def _change_many(self, ids: str, values: Callable[[int], dict[str, str]], number: int) -> None:
        self._post("bulk", self._domain, ids=ids, **values(number))

    def _getter(self, address: str) -> Call:
        return lambda _: studio.checked(self._client.get(address))

    def _post(self, route: str, row: Any, **values: object) -> Any:
        from django.urls import reverse

        return studio.checked(
            self._client.post(reverse(route, args=[getattr(row, "slug", row.pk)]), values)
        ).json()
