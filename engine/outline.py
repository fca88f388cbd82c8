"""The part of a bundle that holds its corpus: everything but the utterances at hand, and those on demand."""

from dataclasses import replace
from pathlib import Path

import orjson
from pydantic import TypeAdapter

from engine.corpus import Corpus

SLOT_EXAMPLES = 200
UTTERANCES_AN_INTENT = 2_000


def write(corpus: Corpus, folder: Path) -> None:
    values: dict[str, dict[str, None]] = {}
    texts: dict[str, list[str]] = {}
    for intent in corpus.intents:
        trained = [utterance for utterance in intent.utterances if not utterance.test_only]
        texts[intent.name] = [utterance.text for utterance in trained[:UTTERANCES_AN_INTENT]]
        for utterance in trained:
            for slot, value in utterance.values if utterance.spans else ():
                values.setdefault(slot, {})[value] = None
    bare = replace(corpus, intents=tuple(replace(i, utterances=()) for i in corpus.intents), out_of_scope=())
    folder.mkdir()
    (folder / "corpus.json").write_bytes(orjson.dumps(bare))
    (folder / "values.json").write_bytes(
        orjson.dumps({s: list(v)[:SLOT_EXAMPLES] for s, v in values.items()})
    )
    (folder / "utterances.json").write_bytes(orjson.dumps(texts))


def read_corpus(folder: Path) -> Corpus:
    return TypeAdapter(Corpus).validate_json((folder / "corpus.json").read_bytes())


def read_slot_examples(folder: Path) -> dict[str, tuple[str, ...]]:
    return _read_lists(folder / "values.json")


def read_utterances(folder: Path) -> dict[str, tuple[str, ...]]:
    return _read_lists(folder / "utterances.json")


def _read_lists(path: Path) -> dict[str, tuple[str, ...]]:
    return {name: tuple(texts) for name, texts in orjson.loads(path.read_bytes()).items()}
