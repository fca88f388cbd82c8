import gc
import json

import pytest

from engine import formats, limits
from engine.errors import FormatError

LINES = '{"text": "un café à Orléans", "intent": "order"}\n{"text": "tea", "intent": "order"}\n'
DOMAIN = '{"version": "1.0", "domain": "d", "intents": [\n%s]}'
INTENT = '{"id": "%s", "description": "%s", "dialogue_act": "inform"}'


def refusal(data):
    with pytest.raises(FormatError) as caught:
        formats.read(data, filename="bot.json")
    return caught.value


def test_the_format_is_recognised_by_content_not_by_name():
    assert formats.read(LINES.encode(), filename="a.json")[1].format == "jsonl"
    assert formats.read((DOMAIN % "").encode(), filename="a.jsonl")[1].format == "nlg_intents"
    with_a_record_on_its_own_line = b'{"intents": [], "x_studio": {"out_of_scope": [\n{"text": "hi"}\n]}}'
    assert formats.read(with_a_record_on_its_own_line, filename="a")[1].format == "nlg_intents"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n \n"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(encoding, line_end):
    saved = LINES.replace("\n", line_end).encode(encoding)

    assert formats.read(saved, filename="a") == formats.read(LINES.encode(), filename="a")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty"),
        (b" \n", "empty"),
        (b"Dear Sir,", "unknown-format"),
        (b'{"query": ["a"]}\n{"query": ["b"]}', "unknown-format"),
        (b"[1, 2]", "unknown-format"),
        (b'```json\n{\n"intents": []}\n```', "not-json"),
        (b'{"name": "a package"}', "unknown-format"),
        (b"\x89PNG\r\n\x81\x8d\x00", "not-text"),
        (b'{"version": "1.0", "domain": "d"}', "no-intents"),
        (b'{"version": "1.0", "domain": "d", "intents": [], "x_studio": {"format": 2}}', "newer-format"),
        (b'{"text": 1.5, "intent": "a"}', "nothing-usable"),
        (b"[" * 100_000, "too-deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_by_name(data, code):
    error = refusal(data)

    assert error.code == code
    assert gc.isenabled()
    assert str(error).startswith("bot.json")


def test_broken_json_is_refused_with_its_line_and_column():
    assert "bot.json, line 2, column 12" in str(refusal(b'{"intents": [\n{"id": "a" "description": ""}]}'))


def test_nesting_is_allowed_up_to_the_limit_and_brackets_in_text_do_not_count():
    def nested(depth):
        domain, version = json.dumps('\\"' + "[" * 150), "[" * depth + "]" * depth
        return f'{{"intents": [], "domain": {domain}, "version": {version}}}'.encode()

    assert formats.read(nested(limits.NESTING - 1), filename="a")[0].name == '\\"' + "[" * 150
    assert refusal(nested(limits.NESTING)).code == "too-deep"


@pytest.mark.parametrize(
    ("limit", "data", "named"),
    [
        ("CORPUS_BYTES", LINES, "larger than the limit"),
        ("UTTERANCES", LINES, "limit of 1 utterances"),
        ("INTENTS", DOMAIN % f"{INTENT % ('a', '')}, {INTENT % ('b', '')}", "limit of 1 intents"),
    ],
)
def test_a_file_past_a_limit_is_refused(monkeypatch, limit, data, named):
    monkeypatch.setattr(limits, limit, 1)

    assert named in str(refusal(data.encode()))


@pytest.mark.parametrize(
    ("spelt", "read"),
    [
        (r"a\u0000b", "a\ufffdb"),
        ("a\0b", "a\ufffdb"),
        (r"a\ud83db", "a\ufffdb"),
        (r"\uDE00\ud83d\ude00", "\ufffd😀"),
        (r"\\u0000 \\\u0000", "\\u0000 \\\ufffd"),
    ],
)
def test_what_no_database_can_store_is_replaced_and_reported(spelt, read):
    corpus, receipt = formats.read((DOMAIN % (INTENT % ("a", spelt))).encode(), filename="a")

    assert corpus.intents[0].description == read
    assert [problem.where for problem in receipt.altered] == ["line 2"]


def test_a_path_is_read_and_a_missing_one_is_named(tmp_path):
    path = tmp_path / "cafe.jsonl"
    with pytest.raises(FormatError, match=r"cafe\.jsonl cannot be read"):
        formats.read_path(path)
    path.write_text(LINES + "oops", encoding="utf-8")

    corpus, receipt = formats.read_path(path)

    assert corpus.name == "cafe"
    assert json.loads(json.dumps(receipt.to_json())) == {
        "format": "jsonl",
        "intents": 1,
        "utterances": 2,
        "test_only": 0,
        "replies": 0,
        "slot_types": 0,
        "language": None,
        "seen": 4,
        "kept": 3,
        "todos": [],
        "tables": [],
        "skipped": [{"where": "line 3, column 1", "why": receipt.skipped[0].why}],
        "altered": [],
    }
