"""A preview's page and an import's: both show a receipt."""

import io
import re
from typing import Any

from babel import Locale
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpRequest
from django.http.response import HttpResponseBase

from engine import formats
from engine.formats.receipt import ROLES
from intents import access
from intents.models import Change, Job, Utterance
from intents.selectors import receipts
from intents.services import domain_zip, previews
from intents.web.pages import paged, searched

REMARKS_A_PAGE = 25
SHEET_ROWS = 1_000_000


def context(request: HttpRequest, job: Job) -> dict[str, Any]:
    found: dict[str, Any] = {"undone": job.change_id and Change.objects.filter(undoes=job.change_id).exists()}
    if job.kind == Job.Kind.PREVIEW:
        tables = [_picker(table) for table in previews.tables(job)]
        found |= {
            "locked": not job.domain.can_edit,
            "tables": tables,
            "roles": list(ROLES.items()),
            "empty": not job.domain.intents.exists(),
        }
    if result := _receipt(job):
        find = searched(request, "find")
        remarks = receipts.remarks(result, containing=find)
        many = len(result["skipped"]) + len(result["altered"]) > REMARKS_A_PAGE
        found |= {
            "receipt": result,
            "format": {**formats.LABELS, domain_zip.FORMAT: domain_zip.LABEL}.get(result["format"]),
            "counts": receipts.counts(result),
            "remarks": paged(request, remarks, size=REMARKS_A_PAGE),
            "reasons": receipts.common_reasons(remarks) if many and not find else [],
            "samples": [_sample(intent) for intent in result.get("samples", [])],
            "language": _other_language(job, result.get("language")),
            "many": many,
            "find": find,
        }
    return found


@login_required
def download(request: HttpRequest, pk: int) -> HttpResponseBase:
    """As a workbook, whose cells are text whatever they hold."""
    import xlsxwriter

    result = _receipt(access.get(request.user, Job, pk))
    if not result:
        raise Http404
    rows: list[tuple[str, ...]] = [
        ("Kept", count.label, str(count.read)) for count in receipts.counts(result)
    ]
    if fallbacks := result.get("fallback_intents"):
        rows.append(("Kept", "Fallback intents", str(fallbacks)))
    rows += receipts.remarks(result)
    rows += [("To do", todo["where"], todo["what"]) for todo in result["todos"]]
    with xlsxwriter.Workbook(data := io.BytesIO(), {"constant_memory": True}) as book:
        for start in range(0, len(rows), SHEET_ROWS):
            sheet = book.add_worksheet()
            sheet.set_column(1, 2, 60)
            for number, row in enumerate(
                [("Outcome", "Where", "Details"), *rows[start : start + SHEET_ROWS]]
            ):
                for column, text in enumerate(row):
                    sheet.write_string(number, column, text)
    data.seek(0)
    return FileResponse(data, as_attachment=True, filename="receipt.xlsx")


def _receipt(job: Job) -> dict[str, Any] | None:
    return job.result if job.result and "skipped" in job.result and "added" in job.result else None


def _sample(intent: dict[str, Any]) -> dict[str, Any]:
    return intent | {"utterances": [Utterance(**fields) for fields in intent["utterances"]]}


def _other_language(job: Job, code: str | None) -> str:
    """Its name, unless the domain is in it already."""
    theirs, ours = (
        re.split("[-_]", one)[0].lower() for one in (code or job.domain.language, job.domain.language)
    )
    return "" if theirs == ours else Locale("en").languages.get(theirs, theirs)


def _picker(table: dict[str, Any]) -> dict[str, Any]:
    header, roles = table["columns"]["header"], table["columns"]["roles"]
    return table | {
        "header": str(header).lower(),
        "columns": [
            {"role": role, "field": str(number), "label": f"Column {number + 1}"}
            for number, role in enumerate(roles)
        ],
    }
