"""A bundle's folder: its manifest, the checksums of its parts, and writing it without ever showing half."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from engine.errors import BundleError
from engine.results import Json

if TYPE_CHECKING:
    from engine.encoder import Encoder

FORMAT = 1
NAME = "manifest.json"
_PART_NAME = re.compile(r"[a-z0-9-]+")  # also its folder's


def read(folder: Path) -> Json:
    try:
        manifest = orjson.loads((folder / NAME).read_bytes())
        version, manifest["parts"] = int(manifest["format"]), dict(manifest["parts"])
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise BundleError(
            f"{folder} is not a bundle: it has no readable {NAME}. Make one with `train` or `index`.",
            code="not-a-bundle",
        ) from error
    if not all(
        _PART_NAME.fullmatch(name) and isinstance(part, dict) for name, part in manifest["parts"].items()
    ):
        raise BundleError(
            f"The {NAME} in {folder} is damaged. Train into a new folder.", code="bundle-damaged"
        )
    if version > FORMAT:
        raise BundleError(
            f"{folder} has bundle format {version}; this release reads {FORMAT}. Upgrade Intent Studio.",
            code="bundle-too-new",
        )
    return manifest


def checksum(part: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(part.rglob("*")):
        # File browsers leave hidden files in any folder that is opened.
        if path.is_file() and not path.name.startswith("."):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def is_whole(folder: Path, manifest: Json, part: str) -> bool:
    return part in manifest["parts"] and checksum(folder / part) == manifest["parts"][part].get("checksum")


def require_replaceable(out: Path) -> None:
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        try:
            read(out)
        except BundleError as error:
            raise BundleError(
                f"{out} exists and is not a bundle, so it is left alone. Choose a new or empty folder.",
                code="out-not-empty",
            ) from error


@contextmanager
def writing(out: Path, manifest: Json) -> Iterator[Path]:
    """Gives a folder to fill with parts. On success it replaces `out`, with `manifest` as it then is."""
    out = out.resolve()
    require_replaceable(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{out.name}.", dir=out.parent) as aside:
        new = Path(aside, "new")
        new.mkdir()
        yield new
        for name, part in manifest["parts"].items():
            part["checksum"] = checksum(new / name)
        (new / NAME).write_bytes(orjson.dumps({"format": FORMAT} | manifest, option=orjson.OPT_INDENT_2))
        if out.exists():
            _keep_strangers(out, new)
            out.rename(Path(aside, "old"))
        new.rename(out)


@contextmanager
def rewriting(bundle: Path) -> Iterator[tuple[Path, Json]]:
    """Gives a scratch bundle's folder and its parts' entries, to change. A failure loses the bundle."""
    manifest = read(bundle)
    with writing(bundle, manifest) as folder:
        for part in manifest["parts"]:
            shutil.move(bundle / part, folder / part)
        yield folder, manifest["parts"]


def add_encoder(folder: Path, parts: Json, part: str, encoder: "Encoder") -> None:
    """The encoder that a part needs goes with it, so that serving stays offline."""
    name = parts[part]["encoder"] = f"encoder-{encoder.fingerprint[:12]}"
    if name not in parts:
        encoder.save(folder / name)
        parts[name] = {}


def _keep_strangers(old: Path, new: Path) -> None:
    """Files that someone put beside a bundle's own are not ours to delete."""
    own = {NAME, *read(old)["parts"]} if (old / NAME).exists() else set()
    for path in old.iterdir():
        if path.name not in own and not (new / path.name).exists():
            shutil.move(path, new)
