"""A trained bundle, ready to serve. It is thread-safe and never changes, so hosts may cache it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from engine import manifest, outline
from engine.corpus import Corpus
from engine.errors import BundleError
from engine.inference.generator import Generator
from engine.inference.parser import Parser
from engine.inference.replies import Replies

if TYPE_CHECKING:
    from engine.encoder import Encoder
    from engine.retrieval import Index


class Bundle:
    """Each part is read when it is first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = manifest.read(folder)
        self._parts = self.manifest["parts"]
        self._encoders: dict[str, Encoder] = {}

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        bundle = cls(Path(folder))
        for part in bundle._parts:
            if not manifest.is_whole(bundle.folder, bundle.manifest, part):
                raise BundleError(
                    f"The {part} of the bundle in {folder} is damaged. Train again to repair it.",
                    code="bundle-damaged",
                )
        return bundle

    @cached_property
    def corpus(self) -> Corpus:
        """Without its utterances."""
        if "outline" not in self._parts:
            return Corpus(self.folder.name, language=self.manifest["language"])
        return outline.read_corpus(self.folder / "outline")

    @cached_property
    def slot_examples(self) -> dict[str, tuple[str, ...]]:
        return outline.read_slot_examples(self.folder / "outline") if "outline" in self._parts else {}

    def utterances(self, intent: str) -> tuple[str, ...]:
        return self._utterances.get(intent, ())

    @cached_property
    def _utterances(self) -> dict[str, tuple[str, ...]]:
        return outline.read_utterances(self.folder / "outline") if "outline" in self._parts else {}

    @property
    def has_parser(self) -> bool:
        return "parser" in self._parts

    @cached_property
    def parser(self) -> Parser:
        if not self.has_parser:
            raise BundleError(
                f"The bundle in {self.folder} has no parser. Make one with `train`.", code="part-missing"
            )
        return Parser(self.folder / "parser", self.encoder_of("parser"))

    @cached_property
    def replies(self) -> Replies:
        return Replies(
            self.corpus, Generator(self.folder / "generator") if "generator" in self._parts else None
        )

    @cached_property
    def index(self) -> "Index | None":
        if "index" not in self._parts:
            return None
        from engine.retrieval import Index

        return Index.load(self.folder / "index", self.encoder_of("index"))

    def encoder_of(self, part: str) -> "Encoder | None":
        """The pretrained encoder that a part was made with, if any."""
        name = self._parts.get(part, {}).get("encoder")
        if name not in self._parts:
            return None
        from engine.encoder import Encoder

        if name not in self._encoders:
            self._encoders[name] = Encoder.load(self.folder / name)
        return self._encoders[name]
