"""A 500-page PDF, long utterances, Chinese and 2,000 intents, through a real studio's pages and API."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bench import generated
from bench.figures import Figure
from bench.timing import median_ms, seconds
from engine.corpus import Corpus
from engine.formats import nlg_intents
from tests.clients import Api, Editor
from tests.processes import Studio

PAGES = 500
ROUNDS = 5
QUICK_MS = 300
LISTED = 3  # of the slowest calls, for each input

Calls = dict[str, Callable[[int], Any]]


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    studio = Studio(scratch)
    token = studio.skip_the_demo()
    with studio:
        api, editor = Api(studio, token), Editor(studio)
        yield from _document(api, editor)
        for name, corpus in generated.corpora().items():
            yield from _corpus(name, corpus, api, editor)


def _document(api: Api, editor: Editor) -> Iterator[Figure]:
    fact, question = "The lounge piano is tuned every Friday.", "when is the lounge piano tuned"
    name, data = f"A PDF of {PAGES} pages", generated.pdf(PAGES, fact)
    slug = api.post("/domains", name="Handbook")["slug"]
    home = f"/domains/{slug}"

    def upload_and_ask() -> None:
        api.result(api.upload(f"{home}/sources", "handbook.pdf", data))
        if fact not in (reply := api.reply(slug, question)):
            sys.exit(f"“{question}” was answered with “{reply}”.")

    yield Figure(f"{name}: from the upload to an answer from its last page", seconds(upload_and_ask), " s")
    source = api.get(f"{home}/sources")[0]["id"]
    calls: Calls = {
        "API: chat": lambda _: api.call("POST", f"{home}/chat", json={"text": question}),
        "Test chat": lambda _: editor.write(f"{home}/chat/say", text=question),
        **_pages(editor, home, "documents/", "documents/?q=piano", "checks/"),
        "Page: the document": lambda _: editor.page(f"{home}/documents/{source}/"),
        "Page: the document, to edit": lambda _: editor.page(f"{home}/documents/{source}/?edit"),
    }
    yield from _slowest(name, calls)
    note = seconds(lambda: api.result(api.add_document(slug, "note.md", "The gym opens at six.")))
    yield Figure(f"{name}: add a short document beside it", note, " s")


def _corpus(name: str, corpus: Corpus, api: Api, editor: Editor) -> Iterator[Figure]:
    slug, file = api.post("/domains", name=name)["slug"], nlg_intents.write(corpus)
    home, said = f"/domains/{slug}", [one.text for one in corpus.intents[0].utterances]
    importing = seconds(lambda: api.result(api.upload(f"{home}/import", "corpus.json", file)))
    training = seconds(lambda: api.result(api.train(slug)))
    first = seconds(lambda: api.reply(slug, said[0]))
    beside = f"import {importing:.1f} s, Train {training:.1f} s, the reply {first:.2f} s"
    yield Figure(f"{name}: from the upload to a reply", importing + training + first, " s", beside=beside)

    intent, word = api.get(f"{home}/intents?limit=1")[0]["id"], quote(said[0][:2])
    rows = api.get(f"/intents/{intent}/utterances")

    def text(number: int) -> str:
        return f"{number} {said[number % len(said)][2:]}"

    def post(path: str) -> Callable[[int], Any]:
        return lambda number: api.call("POST", path, json={"text": text(number)})

    calls: Calls = {
        "API: parse": post(f"{home}/parse"),
        "API: chat": post(f"{home}/chat"),
        "API: list intents": lambda _: api.call("GET", f"{home}/intents"),
        "API: list utterances": lambda _: api.call("GET", f"/intents/{intent}/utterances"),
        "API: export": lambda _: api.call("GET", f"{home}/export"),
        "API: reword": lambda n: api.call("PATCH", f"/utterances/{rows[n]['id']}", json={"text": text(n)}),
        "Test chat": lambda n: editor.write(f"{home}/chat/say", text=text(n)),
        "Hints for a keystroke": lambda n: editor.write(f"/intents/{intent}/utterance-hints", text=text(n)),
        "Add an utterance": lambda n: editor.add_utterance(intent, text(n + ROUNDS)),
        "Page: intents": lambda _: editor.page(f"{home}/"),
        "Page: an intent": lambda _: editor.page(f"{home}/intents/{intent}/"),
        "Page: search": lambda _: editor.page(f"{home}/search/?q={word}"),
        "Page: replace": lambda _: editor.page(f"{home}/replace/?q={word}&with=x"),
        **_pages(editor, home, "checks/", "chat/", "inbox/", "history/", "models/", "models/1/", "transfer/"),
    }
    yield from _slowest(name, calls)


def _pages(editor: Editor, home: str, *paths: str) -> Calls:
    def getter(path: str) -> Callable[[int], Any]:
        return lambda _: editor.page(f"{home}/{path}")

    return {f"Page: {path}": getter(path) for path in paths}


def _slowest(name: str, calls: Calls) -> Iterator[Figure]:
    """By their medians. The first call, which finds nothing remembered, is given beside."""

    def measured(call: Callable[[int], Any]) -> tuple[float, float]:
        def checked(number: int) -> None:
            call(number).raise_for_status()

        first = median_ms(checked, [0])
        return median_ms(checked, range(1, ROUNDS)), first

    found = sorted(((*measured(call), what) for what, call in calls.items()), reverse=True)
    for ms, first, what in found[:LISTED]:
        yield Figure(f"{name}. {what}", ms, " ms", at_most=QUICK_MS, beside=f"{first:.0f} ms the first time")
    _, first, what = max(found, key=lambda one: one[1])
    yield Figure(f"{name}: the slowest first call of {len(calls)}", first, " ms", beside=what)
