"""Gathers a new bundle's parts, copying from an earlier bundle whatever is unchanged and whole."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from engine import manifest, outline
from engine.corpus import Corpus, Document
from engine.encoder import Encoder
from engine.errors import BundleError
from engine.results import Json
from engine.training import fingerprints


class Assembly:
    def __init__(self, folder: Path, parts: Json, earlier: Path) -> None:
        """`parts` is the new manifest's, and is filled in as parts arrive in `folder`."""
        self.folder, self.parts = folder, parts
        self._earlier = earlier
        self._earlier_manifest: Json = {"parts": {}}
        with suppress(BundleError):
            self._earlier_manifest = manifest.read(earlier)

    def keep(self, part: str, fingerprint: str | None = None) -> bool:
        """Copies a part with its encoder, unless it is missing, damaged or made from other inputs."""
        entry = self._earlier_manifest["parts"].get(part, {})
        if part not in self.parts:
            if fingerprint not in (None, entry.get("fingerprint")) or not self._is_whole(part):
                return False
            if entry.get("encoder") and not self.keep(entry["encoder"]):
                return False
            shutil.copytree(self._earlier / part, self.folder / part)
            self.parts[part] = entry | {"reused": True}
        return True

    def add(self, part: str, fingerprint: str, entry: Json, encoder: Encoder | None = None) -> None:
        """Records a part that was just written."""
        self.parts[part] = {"fingerprint": fingerprint, "reused": False} | entry
        if encoder:
            manifest.add_encoder(self.folder, self.parts, part, encoder)

    def add_index(self, documents: Sequence[Document], language: str, encoder: Encoder | None) -> None:
        from engine.retrieval import Index

        fingerprint = fingerprints.of_index(documents, language, encoder)
        if not self.keep("index", fingerprint):
            Index.build(documents, language=language, encoder=encoder).save(self.folder / "index")
            self.add("index", fingerprint, {"documents": len(documents)}, encoder)

    def earlier_corpus(self) -> Corpus | None:
        return outline.read_corpus(self._earlier / "outline") if self._is_whole("outline") else None

    def _is_whole(self, part: str) -> bool:
        return manifest.is_whole(self._earlier, self._earlier_manifest, part)
