"""The pretrained option: a frozen sentence encoder, run as ONNX. Only a hub name ever causes a download."""

import hashlib
import re
import shutil
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from engine.errors import EngineError

DEFAULT = "Xenova/all-MiniLM-L6-v2"  # the ONNX export of sentence-transformers/all-MiniLM-L6-v2

Vectors = NDArray[np.float32]

_MODELS = ("onnx/model.onnx", "model.onnx")
_TOKENIZER = "tokenizer.json"
_LONGEST_PIECES = 256  # what the default was made for; the rest of a text is left out
_BATCH_PIECES = 2048
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_PIECE_MARK = re.compile(r"^(?:##|▁|Ġ)")
_UNKNOWN_WORD = regex.compile(r"[^\s\p{P}\p{Han}]+|.", regex.DOTALL)
_NO_EXTRA = "The pretrained option is not installed. Install it with: pip install 'intent-studio[pretrained]'"


@dataclass(frozen=True, slots=True)
class Encoded:
    """A text of P word pieces, without the model's own start and end marks."""

    sentence: Vectors  # (D,) of unit length
    pieces: Vectors  # (P, D)
    offsets: list[tuple[int, int]]  # (P,) in code points of the text as given, in order


class Encoder:
    """Safe to share between threads."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        import onnxruntime

        try:
            from tokenizers import Tokenizer, Truncation
        except ImportError as error:
            raise EngineError(_NO_EXTRA, "pretrained-missing") from error
        self._files = {"model.onnx": model, _TOKENIZER: tokenizer}
        options = onnxruntime.SessionOptions()
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")  # the cores are shared
        try:
            settings = Tokenizer.from_file(tokenizer)
            settings.padding, settings.truncation = None, Truncation(_LONGEST_PIECES)
            self._tokenizer = settings.compile()
            self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
            self._inputs = [node.name for node in self._session.get_inputs()]
            self._marks = set(self._tokenizer.encode("").ids)
            _, _, self.width = self._run([self._tokenizer.encode("a").ids]).shape
        except Exception as error:  # onnxruntime's errors have no narrower base
            message = f"The encoder in {tokenizer.parent} is damaged, or is not a text encoder: {error}"
            raise EngineError(message, "bad-encoder") from error

    @classmethod
    def load(cls, name_or_folder: str | Path = DEFAULT) -> "Encoder":
        """From a folder with `tokenizer.json` and `model.onnx`, or as `owner/name` from the hub."""
        folder = Path(name_or_folder)
        if isinstance(name_or_folder, str) and not folder.exists() and _HUB_NAME.fullmatch(name_or_folder):
            return cls(*_download(name_or_folder))
        for model in _MODELS:
            if (folder / model).is_file() and (folder / _TOKENIZER).is_file():
                return cls(folder / model, folder / _TOKENIZER)
        message = f"{folder} is not an encoder. Name a folder that holds model.onnx and {_TOKENIZER}."
        raise EngineError(message, "bad-encoder")

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, source in self._files.items():
            partial = folder / f"{name}.partial"
            shutil.copyfile(source, partial)
            partial.replace(folder / name)

    @cached_property
    def fingerprint(self) -> str:
        digest = hashlib.sha256()
        for path in self._files.values():
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def encode(self, texts: Sequence[str]) -> Vectors:
        """(N, D) unit vectors."""
        vectors = np.empty((len(texts), self.width), np.float32)
        for number, _, states in self._states(texts):
            vectors[number] = _pooled(states)
        return vectors

    def encode_tokens(self, texts: Sequence[str]) -> list[Encoded]:
        encoded = {}
        for number, ids, states in self._states(texts):
            kept = [place for place, piece in enumerate(ids) if piece not in self._marks]
            pieces = [self._tokenizer.id_to_token(ids[place]) or "" for place in kept]
            encoded[number] = Encoded(_pooled(states), states[kept], list(_offsets(texts[number], pieces)))
        return [encoded[number] for number in range(len(texts))]

    def _states(self, texts: Sequence[str]) -> Iterator[tuple[int, list[int], Vectors]]:
        """Each text's number, pieces and (P, D) states. Batches of like length waste little on padding."""
        valid = (text.encode(errors="replace").decode() for text in texts)  # no lone surrogates
        rows = [self._tokenizer.encode(text, encode_special_tokens=True).ids for text in valid]
        order = sorted(range(len(rows)), key=lambda number: len(rows[number]))
        while order:
            size = _BATCH_PIECES // max(1, len(rows[order[-1]]))
            batch = order[-size:]
            del order[-size:]
            for number, states in zip(batch, self._run([rows[n] for n in batch]), strict=True):
                yield number, rows[number], states[: len(rows[number])]

    def _run(self, rows: list[list[int]]) -> Vectors:
        ids = np.zeros((len(rows), max(1, *map(len, rows))), np.int64)
        mask = np.zeros_like(ids)
        for number, row in enumerate(rows):
            ids[number, : len(row)] = row
            mask[number, : len(row)] = 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return self._session.run(None, {name: inputs[name] for name in self._inputs})[0]  # (N, P, D)


def _download(name: str) -> tuple[Path, Path]:
    try:
        from huggingface_hub import hf_hub_download
    except ImportError as error:
        raise EngineError(_NO_EXTRA, "pretrained-missing") from error
    failure = None
    for model in _MODELS:
        try:
            tokenizer = hf_hub_download(name, _TOKENIZER)
            return Path(hf_hub_download(name, model)), Path(tokenizer)
        except Exception as error:  # the hub's client also lets out its HTTP library's own errors
            failure = error
    message = (
        f"The encoder {name} could not be downloaded from the Hugging Face hub. Check the network and that "
        f"the model has an ONNX file, or name a folder that holds model.onnx and {_TOKENIZER}."
    )
    raise EngineError(message, "download-failed") from failure


def _pooled(states: Vectors) -> Vectors:
    total = states.sum(axis=0)
    return total / (np.linalg.norm(total) or 1)


def _offsets(text: str, pieces: list[str]) -> Iterator[tuple[int, int]]:
    """Lay the pieces over the text, since the tokenizer does not say where they came from."""
    bare = "".join(map(_bare, text))
    origins = [place for place, character in enumerate(text) for _ in _bare(character)] + [len(text)]
    cursor = 0
    for piece in pieces:
        letters = "".join(map(_bare, _PIECE_MARK.sub("", piece)))
        start = origins[cursor]
        if bare.startswith(letters, cursor):
            cursor += len(letters)
            end = origins[cursor - 1] + 1 if letters else start
        else:  # "unknown" stands for a whole word
            word = _UNKNOWN_WORD.match(text, start)
            end = word.end() if word else start
            while origins[cursor] < end:
                cursor += 1
        yield start, end


@lru_cache(maxsize=4096)
def _bare(character: str) -> str:
    """What is left of a character under any tokenizer's normalisation."""
    return regex.sub(r"[\s\p{Mn}\p{C}\ufffd]", "", unicodedata.normalize("NFKD", character.casefold()))
