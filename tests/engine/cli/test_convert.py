import json

import pytest

from engine.cli.convert import convert
from engine.errors import FormatError
from tests.engine.formats.reading import SAMPLES


def test_it_writes_the_file_and_prints_the_receipt(tmp_path, capsys):
    convert(SAMPLES / "rasa-yaml", tmp_path / "new/out.csv", to="CSV")

    printed = capsys.readouterr().out
    assert printed.startswith("Read Rasa YAML. Intents: 5. Utterances: 6.")
    assert all(
        part in printed for part in ("Skipped: domain.yml", "To do: balance", "CSV cannot hold: 2 slot")
    )
    assert "hello,greet,Hello!," in (tmp_path / "new/out.csv").read_text(encoding="utf-8")


def test_columns_can_be_named_and_the_receipt_can_be_json(tmp_path, capsys):
    (table := tmp_path / "a.csv").write_text("greet,1,hello\n")

    convert(table, tmp_path / "out", to="jsonl", columns="intent,,text", header=False, as_json=True)

    assert json.loads(capsys.readouterr().out)["utterances"] == 1
    assert json.loads((tmp_path / "out").read_text()) == {"text": "hello", "intent": "greet", "slots": []}


@pytest.mark.parametrize(
    ("source", "to", "cause"),
    [("a.csv", "pdf", "not a format"), ("out", "csv", "corpus itself"), ("b", "csv", "read")],
)
def test_a_refusal_leaves_the_output_alone(tmp_path, source, to, cause):
    for name in ("a.csv", "out"):
        (tmp_path / name).write_text("text,intent\nhi,greet\n")

    with pytest.raises(FormatError, match=cause):
        convert(tmp_path / source, tmp_path / "out", to=to)
    assert (tmp_path / "out").read_text() == "text,intent\nhi,greet\n"
