"""What an import's files hold, and what of it the domain may take. A preview and the import share this."""

from copy import copy
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from engine import formats
from engine.corpus import Corpus
from engine.documents import beside
from engine.errors import EngineError
from engine.formats import archive
from engine.formats.receipt import ANY_TABLE, Columns, Problem, Receipt, Todo
from engine.results import Json
from intents.errors import Refused
from intents.models import Domain, Job, Role
from intents.models.actions import Webhook
from intents.services import domain_zip, domains, merging, sections, source_files, uploads


@dataclass(frozen=True)
class Incoming:
    corpus: Corpus
    receipt: Receipt
    settings: dict[str, Any]  # for a domain that is empty or replaced
    records: dict[str, list[sections.Record]]  # by section
    attached: dict[str, bytes]
    documents: dict[str, bytes]  # that came beside the corpus, by name

    def to_json(self) -> Json:
        """The receipt, with the sections counted in."""
        counts = {name: len(records) for name, records in self.records.items() if name != "todos"}
        counts |= {"sources": len(self.documents)} if self.documents else {}
        receipt, more = self.receipt.to_json(), sum(counts.values())
        receipt["document_names"] = list(self.documents)
        counts["fallback_intents"] = self.receipt.intents - len(self.corpus.intents)
        return receipt | counts | {"kept": receipt["kept"] + more, "seen": receipt["seen"] + more}

    def compare_sections(self, domain: Domain, *, exact: bool) -> tuple[dict[str, int], dict[str, int]]:
        """How many records would be added, and how many rows a replacement would remove."""
        found = {
            name: sections.compare(domain, name, records, exact=exact)
            for name, records in self.records.items()
        }
        added = {name: len(new) for name, (new, _) in found.items()}
        added |= {"sources": len(source_files.changed_by(domain, self.documents))} if self.documents else {}
        return added, {name: len(old) for name, (_, old) in found.items()}


def read(job: Job) -> Incoming:
    domain, files = job.domain, uploads.read(job)
    if whole := domain_zip.read(files):
        files = [(domain_zip.CORPUS, whole.files[domain_zip.CORPUS])]
    chosen = job.arguments["columns"]
    columns = {name: Columns(tuple(choice["roles"]), choice["header"]) for name, choice in chosen.items()}
    trained = None if job.arguments.get("replace") else partial(_trained, domain)
    corpus, receipt = formats.read_files(files, language=domain.language, columns=columns, trained=trained)
    documents = beside.documents(files, receipt.unread)
    if unknown := columns.keys() - {ANY_TABLE} - (tables := {table.name for table in receipt.tables}):
        known = ", ".join(sorted(tables)) or "none"
        raise Refused(f"There is no table named “{min(unknown)}”. The tables are: {known}.", field="columns")
    corpus, held_back = _without_webhooks(domain, corpus)

    # Most files say nothing of these, and so carry the defaults, which must not replace the author's.
    wanted = {
        k: v for k, v in asdict(corpus.behaviour).items() if whole or not merging.is_default(Domain, k, v)
    }
    if receipt.language or whole:
        wanted["language"] = receipt.language or corpus.language
    if whole:
        wanted["training_options"] = whole.settings.training_options
        corpus = replace(corpus, name=whole.settings.name)
    logs, logs_left = _log_settings(job, whole.settings) if whole else ({}, [])
    settings, refused = _checked(domain, wanted | logs)
    receipt = replace(
        receipt,
        format=domain_zip.FORMAT if whole else receipt.format,
        skipped=(
            *(one for one in receipt.skipped if one.where not in documents),
            *(whole.skipped if whole else ()),
            *refused,
            *logs_left,
        ),
        altered=(*receipt.altered, *(Problem(todo.where, todo.what) for todo in held_back)),
        todos=(*receipt.todos, *held_back),
    )
    records = dict(whole.records) if whole else {}
    records["todos"] = [*records.get("todos", []), *(sections.SavedTodo(**asdict(t)) for t in receipt.todos)]
    named = {short: documents[path] for path, short in archive.without_parent(documents).items()}
    return Incoming(corpus, receipt, settings, records, whole.files if whole else {}, named)


def _trained(domain: Domain) -> list[tuple[str | None, str]]:
    return list(domain.utterances.filter(test_only=False).values_list("intent__name", "text"))


def _without_webhooks(domain: Domain, corpus: Corpus) -> tuple[Corpus, list[Todo]]:
    """An action is only a name, but one that names a webhook of this domain would start calling it."""
    webhooks = set(Webhook.objects.filter(domain=domain).values_list("name", flat=True))
    chosen = set(domain.intents.filter(action__in=webhooks).values_list("name", "action"))
    intents, todos = [], []
    for intent in corpus.intents:
        if intent.action in webhooks and (intent.name, intent.action) not in chosen:
            what = (
                f"Its action, the webhook “{intent.action}”, was left off. Choose it if you want it called."
            )
            todos.append(Todo(intent.name, f"Intent {intent.name}", what))
            intents.append(replace(intent, action=""))
        else:
            intents.append(intent)
    return replace(corpus, intents=tuple(intents)), todos


def _log_settings(job: Job, stated: domain_zip.Settings) -> tuple[dict[str, Any], list[Problem]]:
    """They are an owner's to set, and could erase conversations, which no undo brings back."""
    domain = job.domain
    given = stated.model_dump(include={"keep_logs", "log_days"}, exclude_none=True)
    other = {name: value for name, value in given.items() if value != getattr(domain, name)}
    is_owners = domain.memberships.filter(user=job.by_id, role=Role.OWNER).exists()
    if not other or (is_owners and not domain.conversations.exists()):
        return other, []
    why = "They differ from this domain's, which stay. An owner can change them in the inbox's settings."
    return {}, [Problem("The settings for keeping conversations", why, fault=False)]


def _checked(domain: Domain, wanted: dict[str, Any]) -> tuple[dict[str, Any], list[Problem]]:
    """Those that the settings page would take too, and why not the others."""
    refused = []

    def fits(name: str, value: Any) -> bool:
        setattr(trial := copy(domain), name, value)
        try:
            domains.clean(trial, name)
        except EngineError as error:
            refused.append(Problem(f"The setting {name}", str(error)))
            return False
        return True

    settings = {name: value for name, value in wanted.items() if name != "phrases" and fits(name, value)}
    if "phrases" in wanted:
        settings["phrases"] = [pair for pair in wanted["phrases"] if fits("phrases", [pair])]
    return settings, refused
