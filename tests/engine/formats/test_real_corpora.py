"""Files that people wrote for other tools, with their expected counts. They are not part of the project."""

import json
import re
from pathlib import Path

import pytest

from engine import checks, formats
from engine.errors import FormatError
from engine.formats import nlg_intents

FOLDER = Path(__file__).parents[4] / "shared/corpora"
MANIFEST = FOLDER / "manifest.json"
ENTRIES = json.loads(MANIFEST.read_bytes()) if MANIFEST.exists() else []  # with none, the test is skipped
OUR_NAMES = {"intents-json": "neuralnine", "watson-csv": "csv"}


def wordings(corpus, receipt):
    """Those kept as replies or questions, and those that the receipt quotes."""
    kept = {reply.text for intent in corpus.intents for reply in intent.replies}
    prompts = {slot.prompt for intent in corpus.intents for slot in intent.slots if slot.prompt}
    remarks = (*receipt.skipped, *receipt.altered)
    quoted = [found[1] for one in remarks if (found := re.search("wording \\w+: “(.*)”", one.why, re.DOTALL))]
    return kept, prompts, quoted


@pytest.mark.parametrize("entry", ENTRIES, ids=[entry["name"] for entry in ENTRIES])
def test_it_gives_the_expected_counts(entry):
    try:
        corpus, receipt = formats.read_path(FOLDER / entry["path"], language=entry["language"])
    except FormatError as error:
        if entry.get("ambiguous") and error.code in ("one-column", "broken-rows"):
            return
        raise

    spans = sum(len(utterance.spans) for intent in corpus.intents for utterance in intent.utterances)
    overlapping = sum("overlaps slot" in problem.why for problem in receipt.altered)
    found = {"intents": receipt.intents, "utterances": receipt.utterances, "slot_spans": spans + overlapping}
    assert receipt.format == OUR_NAMES.get(entry["format"], entry["format"])
    assert {key: count for key, count in found.items() if entry[key] is not None} == {
        key: entry[key] for key in found if entry[key] is not None
    }
    kept, prompts, quoted = wordings(corpus, receipt)
    if prompts or quoted:  # tools differ in whether a slot's question is a reply
        assert len(kept) + len(prompts) + len(quoted) >= (entry["replies"] or 0)
    else:
        assert len(kept) == (entry["replies"] or 0)
    assert [finding for finding in checks.run(corpus) if finding.severity == "error"] == []
    assert formats.read(nlg_intents.write(corpus), filename="export.json")[0] == corpus
