"""A small file that would grow past a limit is stopped by that limit's name, before it has grown."""

import io
import tracemalloc
import zipfile

import pytest

from engine import formats, limits
from engine.errors import FormatError
from tests.engine.formats.reading import read, refusal, zipped
from tests.engine.formats.test_tables import workbook

LITTLE = 20 * limits.MB


def declaring(*sizes):
    """A zip whose directory gives its files these sizes."""
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for number, size in enumerate(sizes):
            archive.writestr(f"{number}.json", "{}")
            archive.filelist[-1].file_size = size
    return data.getvalue()


def far_corner():
    with zipfile.ZipFile(io.BytesIO(workbook(Data=[["text", "intent"]]))) as book:
        return zipped(
            {name: book.read(name).replace(b'r="B1"', b'r="XFD999999"') for name in book.namelist()}
        )


def laughs():
    levels = (f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(12))
    return "l0: &l0 lol\n" + "".join(levels) + "nlu: *l12\n"


def doubling():
    return "%[i]\n    ~[a0]\n" + "".join(f"~[a{n}]\n    ~[a{n + 1}] ~[a{n + 1}]\n" for n in range(60))


def many_samples():
    digits = "~[d]\n" + "".join(f"    {n}\n" for n in range(10))
    return digits + "".join(f"%[i{n}]\n    ~[d] ~[d] ~[d] ~[d]\n" for n in range(600))


def long_values():
    types = [{"name": "T", "values": [{"name": {"value": "x" * 100_000}}]}]
    intents = [{"name": "i", "slots": [{"name": "s", "type": "T"}], "samples": ["{s}" * 900]}]
    return {"languageModel": {"intents": intents, "types": types}}


@pytest.fixture
def peak():
    read({"a.yml": "nlu: [{intent: i, examples: [hi]}]", "b.csv": "text,intent\nhi,i"})  # loads the readers
    tracemalloc.start()
    yield lambda: tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        pytest.param(declaring(201 * limits.MB), "limit of 200 MB", id="a file in a zip"),
        pytest.param(declaring(*[190 * limits.MB] * 3), "limit of 500 MB", id="unpacked size"),
        pytest.param(zipped({"in.zip": declaring(600 * limits.MB)}), "limit of 500 MB", id="a zip in a zip"),
        pytest.param(far_corner(), "10,000,000 cells", id="a workbook's far corner"),
        pytest.param('{"a":' * 200_000, "limit of 100", id="JSON nesting"),
        pytest.param("nlu: " + "[" * 200_000, "limit of 100", id="YAML nesting"),
        pytest.param(laughs(), "limit of 1,000,000 characters", id="YAML aliases"),
        pytest.param(many_samples(), "limit of 1,000,000 utterances", id="samples"),
    ],
)
def test_the_file_is_refused(peak, content, named):
    assert named in str(refusal({"bot": content}))
    assert peak() < LITTLE


@pytest.mark.parametrize(
    "content",
    [doubling(), "%[i]\n    " + "~[a]" * 900 + "\n~[a]\n    " + "x" * 100_000, long_values()],
    ids=["aliases that double", "a long alias", "a long value"],
)
def test_a_template_that_expands_too_far_is_skipped(peak, content):
    (why,) = read({"bot": content}).skipped.values()

    assert "limit of 2,000" in why
    assert peak() < LITTLE


def test_variants_of_messages_in_a_row_do_not_multiply(peak):
    messages = [{"speech": [f"Variant {n}" for n in range(5_000)]}, {"speech": "x" * 9_000}]

    found = read({"i.json": {"name": "i", "responses": [{"messages": messages}]}})

    assert (len(found.replies("i")), peak() < LITTLE) == (5_000, True)


def test_a_large_file_is_refused_unread(peak, tmp_path):
    with (path := tmp_path / "big.json").open("wb") as file:
        file.truncate(limits.CORPUS_BYTES + 1)

    with pytest.raises(FormatError, match="limit of 200 MB"):
        formats.read_path(path)
    assert peak() < LITTLE


def test_a_trained_model_beside_the_data_is_never_unpacked(peak):
    data = zipped({"nlu.md": "## intent:greet\n- hi", "model.tar.gz": bytes(LITTLE)})
    tracemalloc.reset_peak()

    assert (read({"bot.zip": data}).said("greet"), peak() < LITTLE) == (["hi"], True)
