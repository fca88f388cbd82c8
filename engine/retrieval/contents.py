"""What an index holds, and its folder on disk."""

import json
import zipfile
import zlib
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.errors import BundleError

FORMAT = 1
PROBE = "Which encoder made this index?"  # its vector tells one encoder from another

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]

_TEXTS, _ARRAYS = "index.json", "index.npz"


@dataclass(frozen=True, slots=True)
class Contents:
    """S sentences lie in B blocks, under H runs of headings, in D documents; each level in reading order.

    A unit is any of these, numbered in that order. A term is a stem or, after all stems, a pair of them.
    """

    language: str
    sentences: list[str]  # (S,)
    headings: list[list[str]]  # (H,)
    documents: list[dict[str, str]]  # (D,) id, title, collection and url
    stems: list[str]
    trigrams: list[str]
    sentence_block: Ints  # (S,)
    block_section: Ints  # (B,)
    block_line: Ints  # (B,)
    block_page: Ints  # (B,) 0: none
    block_is_item: NDArray[np.bool_]  # (B,)
    section_document: Ints  # (H,)
    pairs: Ints  # sorted; first * len(stems) + second
    blocks_with_term: Ints
    # Term t is in units[term_start[t] : term_start[t + 1]], each with its BM25 weight.
    term_start: Ints
    units: Ints
    weights: Floats
    # Likewise, the stems that have each trigram.
    trigram_start: Ints
    trigram_stems: Ints
    vectors: Floats  # (S, width), or (S, 0) without an encoder
    probe: Floats  # (width,)
    pins: list[tuple[str, list[int]]]  # a question, and the sentences that answer it
    lapsed: list[str]  # the ids of corrections whose passage is gone

    def save(self, folder: Path) -> None:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays: dict[str, Any] = {
            name: value for name, value in values.items() if isinstance(value, np.ndarray)
        }
        texts = {name: value for name, value in values.items() if name not in arrays}
        encoded = json.dumps({"format": FORMAT, **texts}).encode()
        folder.mkdir(parents=True, exist_ok=True)
        # The checksum ties the two files together, so that half a save is never read as a whole one.
        np.savez(folder / _ARRAYS, checksum=zlib.crc32(encoded), **arrays)
        (folder / _TEXTS).write_bytes(encoded)

    @classmethod
    def load(cls, folder: Path) -> "Contents":
        try:
            encoded = (folder / _TEXTS).read_bytes()
            texts = json.loads(encoded)
            if texts.pop("format") > FORMAT:
                message = (
                    f"The index in {folder} is from a newer release. Upgrade, or index the documents again."
                )
                raise BundleError(message, "newer-format")
            with (folder / _ARRAYS).open("rb") as file, np.load(file, allow_pickle=False) as stored:
                arrays = dict(stored)
            if arrays.pop("checksum") != zlib.crc32(encoded):
                raise ValueError("the files do not belong together")
            return cls(**texts, **arrays)
        except (
            OSError,
            ValueError,
            KeyError,
            TypeError,
            AttributeError,
            EOFError,
            zipfile.BadZipFile,
        ) as error:
            message = f"The index in {folder} is missing or damaged. Index the documents again."
            raise BundleError(message, "damaged-index") from error
