"""From an edit to the new answer in the test chat, on the demo under a real `manage.py up`."""

import html
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from bench import timing
from bench.figures import Figure
from engine import demo
from tests.clients import Api, Editor
from tests.processes import Studio, wait_for

_DEMO = "customer-support"
# A round each. The sides take turns, so that a busy moment on the machine slows both.
_THINGS = ("kayak", "cello", "surfboard")


def run(sets: Path, scratch: Path) -> Iterator[Figure]:
    with Studio(scratch) as studio:
        author = _Author(studio)
        waits = {
            "A new intent, which trains both networks": (author.add_intent, 1.5),
            "A new utterance, which trains the parser": (author.add_utterance, 1.5),
            "A new reply, which trains the generator": (author.reword_reply, 1.5),
            "A changed document": (author.change_document, 0.3),
        }
        bare: list[float] = []
        seconds: dict[str, list[float]] = {name: [] for name in waits}
        for thing in _THINGS:
            for name, (edit, _) in waits.items():
                _settle(studio)
                started = time.perf_counter()
                edit(thing)
                seconds[name].append(time.perf_counter() - started)
            (corpus := scratch / "nlg_intents.json").write_text(author.api.export(_DEMO))
            _settle(studio)
            command = ("-m", "engine", "train", corpus, "--sources", demo.SOURCES, "--out", scratch / thing)
            bare.append(timing.python(*command).seconds)
    yield Figure("The bare `engine train` command", median(bare), " s")
    for name, (_, most) in waits.items():
        wait = median(seconds[name])
        beside = f"{wait:.2f} s, from {min(seconds[name]):.2f} to {max(seconds[name]):.2f}"
        yield Figure(name, wait / median(bare), "×", at_most=most, beside=beside)


class _Author:
    """Each edit ends once the test chat gives an answer that shows it."""

    def __init__(self, studio: Studio) -> None:
        self.api, self._editor = Api(studio), Editor(studio)
        self.api.wait_for_the_demo()
        self._say("hello")
        self._intent = self._reply = self._source = 0

    def add_intent(self, thing: str) -> None:
        self._intent = self.api.post(f"/domains/{_DEMO}/intents", name=f"rent_{thing}")["id"]
        for way in ("rent a {} in [{}](city)", "can I hire a {} at [{}](city)", "{} rental for [{}](city)"):
            for city in ("Goa", "Pune", "Agra"):
                self._editor.add_utterance(self._intent, way.format(thing, city)).raise_for_status()
        text = f"A {thing} waits for you in {{city}}."
        self._reply = self.api.post(f"/intents/{self._intent}/replies", text=text)["id"]
        self._train_and_expect(f"rent a {thing} in Goa", f"A {thing} waits for you in Goa.")

    def add_utterance(self, thing: str) -> None:
        self._editor.add_utterance(self._intent, f"lend me a {thing} in [Agra](city)").raise_for_status()
        self._train_and_expect(f"lend me a {thing} in Agra", f"A {thing} waits for you in Agra.")

    def reword_reply(self, thing: str) -> None:
        text = f"Pick up your {thing} in {{city}}."
        self.api.call("PATCH", f"/replies/{self._reply}", json={"text": text}).raise_for_status()
        self._train_and_expect(f"rent a {thing} in Goa", f"Pick up your {thing} in Goa.")

    def change_document(self, thing: str) -> None:
        text = f"The lounge piano is tuned by the {thing} teacher."
        if self._source:
            self.api.call("DELETE", f"/sources/{self._source}").raise_for_status()
        self._source = self._result(self.api.add_document(_DEMO, "Piano.md", text))["source"]
        self._expect("who tuned the lounge piano", text)

    def _train_and_expect(self, message: str, reply: str) -> None:
        self._result(self.api.train(_DEMO))
        self._expect(message, reply)

    def _result(self, job: dict[str, int]) -> dict[str, int]:
        wait_for(lambda: self.api.job(job)["state"] not in ("queued", "running"))
        result: dict[str, int] = self.api.result(job)
        return result

    def _expect(self, message: str, reply: str) -> None:
        if reply not in (turn := self._say(message)):
            sys.exit(f"“{message}” was not answered with “{reply}”:\n{turn}")

    def _say(self, text: str) -> str:
        return html.unescape(self._editor.write(f"/domains/{_DEMO}/chat/say", text=text).json()["html"])


def _settle(studio: Studio) -> None:
    """An author takes longer over an edit than the next trainer takes to get ready."""

    def used() -> float:
        return sum(sum(one.cpu_times()[:2]) for one in [studio.web(), *studio.web().children(recursive=True)])

    def is_calm() -> bool:
        try:
            before = used()
            time.sleep(0.5)
            return used() - before < 0.05
        except psutil.NoSuchProcess:
            return False

    wait_for(is_calm)
