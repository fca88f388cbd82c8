"""Which source an arriving file is a new version of."""

from collections import Counter
from collections.abc import Collection, Mapping

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from engine import limits
from engine.documents import folder
from intents.models import Domain, Source
from intents.services import files, sources


def earlier(domain: Domain, names: Collection[str]) -> dict[str, int]:
    """The id of the source of each name or address. refunds.pdf is also the only policies/refunds.pdf."""
    rows = domain.sources.exclude(url="", filename=sources.PASTED).values_list("pk", "url", "filename")
    known = {url or filename: pk for pk, url, filename in rows}
    found = {name: known[name] for name in names if name in known}
    new, old = ([one for one in side if "://" not in one] for side in (names, known))
    new_counts, old_counts = Counter(map(_last, new)), Counter(map(_last, old))
    by_last = {_last(name): name for name in old}
    for name in new:
        last = _last(name)
        if new_counts[last] == old_counts[last] == 1 and last in (name, by_last[last]):
            found[name] = known[by_last[last]]
    return found


def content(source: Source) -> bytes | None:
    """None if the stored file is lost."""
    if not default_storage.exists(name := source.original.name or ""):
        return None
    with default_storage.open(name) as file:
        return bytes(file.read())


def collection_of(path: str) -> str:
    return folder.collection_of(path)[: limits.NAME_CHARACTERS]


def changed_by(domain: Domain, documents: Mapping[str, bytes]) -> dict[str, Source]:
    """For each document that is new or differs, the source that it would be, as yet untouched."""
    ids = earlier(domain, documents) if documents else {}
    rows = domain.sources.in_bulk(ids.values())
    changed = {}
    for name, data in documents.items():
        if not (old := rows.get(ids.get(name, 0))):
            changed[name] = Source(domain=domain, filename=name, collection=collection_of(name))
        elif content(old) != data:
            changed[name] = old
    return changed


def stored(domain: Domain, documents: Mapping[str, bytes]) -> list[Source]:
    """Those sources with their new files, unsaved and waiting to be read."""
    changed = changed_by(domain, documents)
    for name, source in changed.items():
        source.original = files.store(domain, "sources", ContentFile(documents[name]))
        source.state, source.error = Source.State.WAITING, ""
    return list(changed.values())


def _last(path: str) -> str:
    return path.rpartition("/")[2]
