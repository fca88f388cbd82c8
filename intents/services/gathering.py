"""Many sources at once, from files, zips or a site: one job, one change, and an account of every file."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from engine import limits
from engine.documents import folder
from engine.documents.extracted import Skipped
from engine.errors import DocumentError
from engine.results import Json, Progress
from intents import history
from intents.access import Visitor
from intents.errors import Refused
from intents.models import Domain, Job, Source
from intents.services import files, jobs, source_files, sources

USUAL_PAGES, MOST_PAGES = 50, 1_000

_SITEMAP = re.compile(r"(?:sitemap[^/]*\.xml|\.xml\.gz)$", re.IGNORECASE)


def add_files(domain: Domain, *, uploads: Sequence["File[Any]"], collection: str = "", by: Visitor) -> Job:
    """A file with the name of an earlier one is its new version. Refused only if none can be taken."""
    collection = sources.named(Source(), "", collection).collection
    stored, skipped = [], []
    for upload in uploads:
        name = upload.name or "document"
        try:
            files.require_size(
                upload, limits.CORPUS_BYTES if folder.is_zip_name(name) else limits.SOURCE_BYTES
            )
            stored.append([name, files.store(domain, "sources", upload)])
        except Refused as error:
            skipped.append([name, str(error)])
    if not stored:
        raise Refused("\n".join(reason for _, reason in skipped) or "Choose a file to upload.", field="file")
    gather = {"files": stored, "skipped": skipped, "collection": collection}
    return jobs.queue(domain, Job.Kind.INDEX, by=by, arguments={"gather": gather})


def add_address(
    domain: Domain,
    *,
    url: str,
    whole_site: bool = False,
    page_limit: int = USUAL_PAGES,
    refresh_hours: int = 0,
    collection: str = "",
    by: Visitor,
) -> Job:
    """One document or zip; or, for a sitemap or with `whole_site`, the pages that it leads to."""
    url = sources.web_address(url)
    path = urlsplit(url).path
    if not (whole_site or _SITEMAP.search(path) or folder.is_zip_name(path)):
        return sources.add_url(domain, url=url, collection=collection, refresh_hours=refresh_hours, by=by)
    if not 1 <= page_limit <= MOST_PAGES:
        raise Refused(f"The page limit must be from 1 to {MOST_PAGES:,}.", field="page_limit")
    pattern = sources.named(Source(refresh_hours=refresh_hours), "", collection)
    gather = {
        "url": url,
        "page_limit": page_limit,
        "refresh_hours": refresh_hours,
        "collection": pattern.collection,
    }
    return jobs.queue(domain, Job.Kind.INDEX, by=by, arguments={"gather": gather})


def run(attempt: jobs.Attempt) -> Json:
    """Makes the job's sources, and returns the account. That is empty for a job that gathers nothing."""
    job = attempt.job
    if "gather" not in job.arguments:
        return {}
    if job.result:  # an earlier attempt got this far
        return {key: value for key, value in job.result.items() if key != "reading"}
    haul = _Haul(attempt, job.arguments["gather"])
    account = haul.save(haul.collect())
    for name in haul.unneeded:
        default_storage.delete(name)
    return account


def settled(domain: Domain, account: Json) -> Json:
    """The account by name, once its files have been read."""
    sources = domain.sources.only("filename", "url", "state", "error").in_bulk(
        [pk for outcome in _OUTCOMES for pk in account[outcome]]
    )
    result: Json = {"skipped": account["skipped"], "failed": []}
    for outcome in _OUTCOMES:
        result[outcome] = []
        for source in filter(None, map(sources.get, account[outcome])):
            name = source.url or source.filename
            if source.state == Source.State.FAILED:
                result["failed"].append([name, source.error.removeprefix(f"{name}: ")])
            else:
                result[outcome].append(name)
    return result


_OUTCOMES = ("added", "replaced", "unchanged")


class _Haul:
    def __init__(self, attempt: jobs.Attempt, request: Json) -> None:
        self._attempt, self._domain, self._request = attempt, attempt.job.domain, request
        self._skipped: list[list[str]] = list(request.get("skipped", []))
        self.unneeded: list[str] = []  # stored files

    def collect(self) -> list[Source]:
        """Unsaved sources: pages with their text, files still waiting to be read."""
        if "files" in self._request:
            return list(self._uploads())
        if not folder.is_zip_name(urlsplit(url := self._request["url"]).path):
            return list(self._pages(url))
        from engine.documents.fetch import fetch

        fetched = fetch(url, allowed_hosts=settings.FETCH_ALLOWED_HOSTS)
        return self._members(fetched.data, fetched.filename)

    def save(self, arrivals: list[Source]) -> Json:
        account: Json = {outcome: [] for outcome in _OUTCOMES} | {"skipped": self._skipped}
        name = arrivals[0].name if len(arrivals) == 1 else f"{len(arrivals):,} documents"
        with history.record(self._domain, by=self._attempt.job.by, summary=f"Added {name}") as change:
            known = source_files.earlier(self._domain, [new.url or new.filename for new in arrivals])
            sorted_out = [self._sort_out(new, known.pop(new.url or new.filename, None)) for new in arrivals]
            change.save_all(source for outcome, source in sorted_out if outcome != "unchanged")
            for outcome, source in sorted_out:
                account[outcome].append(source.pk)
            self._attempt.update(change=change.entry, result=account)
        return account

    def _sort_out(self, new: Source, known: int | None) -> tuple[str, Source]:
        from engine.documents import Extracted

        if known is None:
            return "added", new
        old = Source.objects.get(pk=known)
        if new.url:
            changed = sources.adopt(old, Extracted(new.found_title, new.markdown))
        else:
            changed = source_files.content(old) != source_files.content(new)
        if not changed:
            old.save(update_fields=Source.DERIVED)
            self.unneeded.append(new.original.name or "")
            return "unchanged", old
        old.original, old.state, old.error = new.original.name, new.state, ""
        return "replaced", old

    def _uploads(self) -> Iterator[Source]:
        for name, stored in self._request["files"]:
            if not folder.is_zip_name(name):
                yield self._source(
                    stored, source_files.collection_of(name) if "/" in name else "", filename=name
                )
                continue
            self._attempt.report(Progress("Unpacking", 0.0))
            self.unneeded.append(stored)
            try:
                with default_storage.open(stored) as file:
                    yield from self._members(file.read(), name)
            except DocumentError as error:
                self._skipped.append([name, str(error)])

    def _members(self, data: bytes, name: str) -> list[Source]:
        stored, skipped = {}, []
        try:
            for file in folder.unzipped(data, name):
                if isinstance(file, Skipped):
                    skipped.append([file.name, file.reason])
                else:
                    stored[file[0]] = self._store(file[1])
        except DocumentError as error:
            if not stored:
                raise
            skipped.append([f"The rest of {name}", str(error)])
        self._skipped += skipped if stored or skipped else [[name, "It holds no files."]]
        return [
            self._source(stored[path], source_files.collection_of(short), filename=short)
            for path, short in folder.unwrapped(stored).items()
        ]

    def _pages(self, url: str) -> Iterator[Source]:
        from engine.documents.crawl import crawl

        limit, hosts = self._request["page_limit"], settings.FETCH_ALLOWED_HOSTS
        self._attempt.report(Progress("Fetching", 0.0))
        pages = crawl(url, page_limit=limit, allowed_hosts=hosts, language=self._domain.language)
        for number, page in enumerate(pages, 1):
            if isinstance(page, Skipped):
                self._skipped.append([page.name, page.reason])
                continue
            self._attempt.report(Progress("Fetching", 0.8 * min(1, number / limit)))
            source = self._source(
                self._store(page.fetched.data),
                url=page.fetched.url,
                refresh_hours=self._request["refresh_hours"],
            )
            sources.adopt(source, page.extracted)
            yield source

    def _source(self, stored: str, collection: str = "", **fields: Any) -> Source:
        collection = self._request["collection"] or collection
        return Source(domain=self._domain, original=stored, collection=collection, **fields)

    def _store(self, data: bytes) -> str:
        return files.store(self._domain, "sources", ContentFile(data))
