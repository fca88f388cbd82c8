"""Which collection an intent's `corpus_ref` means."""

from collections.abc import Collection
from pathlib import PurePosixPath

from engine.text.tokens import gist


def matching_collections(reference: str, collections: Collection[str]) -> frozenset[str]:
    """The collection of that very name or, failing that, those that it names as a file or folder.

    So "docs/Flight_Policies.txt" finds "flight-policies", or else the collection "docs" that holds it.
    """
    if reference in collections:
        return frozenset([reference])
    path = PurePosixPath(reference.replace("\\", "/"))
    for name in filter(None, map(gist, (reference, path.name, path.stem, *reversed(path.parts[:-1])))):
        if found := frozenset(collection for collection in collections if gist(collection) == name):
            return found
    return frozenset()
