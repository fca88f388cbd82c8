"""The examples in docs/importing.md."""

import re
from pathlib import Path

from tests.engine.formats.reading import files_of, read, zipped

PAGE = (Path(__file__).parents[3] / "docs/importing.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_the_tables_read_as_the_page_says():
    marked, questions = (read({"table.csv": block}) for block in blocks("csv"))

    assert marked.said("book_flight") == ["fly to [Goa](city)", "any seats to [Pune](city)?"]
    assert marked.replies("book_flight") == ["Looking for flights to {city}."]
    assert questions.said("when_do_you_open") == ["When do you open?", "What are your hours?"]


def test_the_python_example_converts_an_agent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("agent.zip").write_bytes(zipped(files_of("dialogflow")))

    exec(*blocks("python"), {})

    assert "Málaga" in Path("corpus.csv").read_text(encoding="utf-8")
