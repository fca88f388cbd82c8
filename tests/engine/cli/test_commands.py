import json
import os
import pty
import re
import subprocess
import sys
from pathlib import Path

import pytest

from engine.bundle import Bundle
from engine.formats import nlg_intents
from tests.engine.authoring import SHOP

ENGINE = [sys.executable, "-m", "engine"]


def run(*arguments, lines=(), stdin=None):
    stdin = "".join(json.dumps(line) + "\n" for line in lines) if stdin is None else stdin
    return subprocess.run([*ENGINE, *map(str, arguments)], input=stdin, capture_output=True, text=True)


def answers(*arguments, lines):
    done = run(*arguments, lines=lines)
    assert (done.returncode, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_manuals_example_runs_as_written(tmp_path):
    root = Path(__file__).parents[3]
    (script,) = re.findall(r"```sh\n(.*?)```", (root / "docs/command-line.md").read_text("utf-8"), re.DOTALL)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path, "PYTHONPATH": str(root)}

    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=env, capture_output=True, check=True)

    parse, turn = map(json.loads, done.stdout.splitlines()[-2:])
    assert (parse["intent"], "20 kilograms" in turn["reply"]) == ("book_flight", True)


def test_the_demo_answers_its_three_first_messages(demo_bundle):
    texts = [
        "Hi I'm Divyanshu!",
        "book me a flight from Delhi to Mumbai for tomorrow",
        "how many kilograms of baggage can I bring on an economy flight",
    ]

    hello, flight, baggage = answers(
        "chat", demo_bundle, "--today", "2027-03-09", lines=[{"text": t} for t in texts]
    )

    assert (hello["intent"], "Divyanshu" in hello["reply"]) == ("greeting", True)
    assert flight["slots"] == {"origin": "Delhi", "destination": "Mumbai", "date": "2027-03-10"}
    assert all(value in flight["reply"] for value in ("Delhi", "Mumbai", "tomorrow"))
    assert (baggage["kind"], "20 kilograms" in baggage["reply"]) == ("document", True)


def test_piped_conversations_stay_apart(demo_bundle):
    lines = [
        {"text": "book a flight from Goa", "conversation": 1},
        {"text": "book a flight to Agra", "conversation": "b"},
        {"text": "Pune", "conversation": 1},
    ]

    assert answers("chat", demo_bundle, lines=lines)[2]["slots"] == {"origin": "Goa", "destination": "Pune"}


def test_train_then_parse_generate_and_ask(tmp_path):
    (tmp_path / "bot.json").write_bytes(nlg_intents.write(SHOP))
    (tmp_path / "sources").mkdir()
    (tmp_path / "sources" / "refunds.md").write_text("Refunds take 14 days.")
    out = tmp_path / "out"

    trained = run("train", tmp_path / "bot.json", "--out", out, "--sources", tmp_path / "sources")

    assert (trained.returncode, trained.stdout, "100% Done" in trained.stderr) == (0, "", True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bot.json", "out", "sources"]
    (parse,) = answers("parse", out, lines=[{"text": "track order Z5"}])
    assert parse["slots"] == [{"name": "order", "start": 12, "end": 14, "value": "Z5", "resolved": "Z5"}]
    assert [guess["intent"] for guess in parse["ranking"]] == ["track", "greet"]
    assert answers("generate", out, lines=[{"intent": "track", "slots": {"order": 0}}]) == [
        {"text": "Order 0 is on the tracking page.", "origin": "generated"}
    ]
    assert answers("ask", out, lines=[{"question": "how long do refunds take"}]) == [
        {"text": "Refunds take 14 days.", "source": "refunds", "answered": True}
    ]


def test_an_index_alone_chats_but_does_not_parse(tmp_path):
    (tmp_path / "refunds.txt").write_text("Refunds take 14 days.")
    assert run("index", tmp_path / "refunds.txt", "--out", tmp_path / "out").returncode == 0

    (turn,) = answers("chat", tmp_path / "out", lines=[{"text": "how long do refunds take"}])

    assert (turn["kind"], turn["reply"]) == ("document", "Refunds take 14 days.")
    assert "has no parser" in run("parse", tmp_path / "out", lines=[{"text": "hi"}]).stderr


def test_a_temperature_varies_the_wording(demo_bundle):
    lines = [{"intent": "track_order", "slots": {"order_id": "A17"}}] * 20

    assert len({said["text"] for said in answers("generate", demo_bundle, lines=lines)}) == 1
    assert (
        len({said["text"] for said in answers("generate", demo_bundle, "--temperature", 1, lines=lines)}) > 1
    )


def test_a_bad_line_keeps_its_place_and_the_rest_is_answered(demo_bundle):
    done = run(
        "parse", demo_bundle, stdin='\ufeff{"text": "hello"}\r\n\nnot json\n{"text": 5}\n{"text": "bye"}'
    )

    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line.get("intent", "error") for line in lines] == ["greeting", "error", "error", "farewell"]
    assert (done.returncode, "line 3" in done.stderr, "line 4: 'text'" in done.stderr) == (1, True, True)


def test_a_line_is_answered_before_the_next_is_sent(demo_bundle):
    with subprocess.Popen(
        [*ENGINE, "parse", demo_bundle], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b'{"text": "hello"}\n')
        process.stdin.flush()

        assert json.loads(process.stdout.readline())["intent"] == "greeting"


def test_a_terminal_gets_a_prompt(demo_bundle):
    ours, theirs = pty.openpty()
    os.write(ours, b"where is order A17\n\x04")

    done = subprocess.run([*ENGINE, "parse", demo_bundle], stdin=theirs, capture_output=True, text=True)

    os.close(ours)
    os.close(theirs)
    assert "text> track_order" in done.stdout
    assert "order_id = A17" in done.stdout


def test_serving_never_imports_torch(demo_bundle):
    script = (
        "import sys; from engine.bot import Bot;"
        "Bot.load(sys.argv[1]).respond(None, 'fly me from Goa to Pune');"
        "print({'torch', 'sklearn', 'django'} & set(sys.modules))"
    )

    assert subprocess.check_output([sys.executable, "-c", script, demo_bundle], text=True) == "set()\n"


def test_validate_names_the_intent_and_the_field(tmp_path):
    broken = {"version": "1.0", "domain": "d", "intents": [{"id": "greet", "dialogue_act": "inform"}]}
    (tmp_path / "bot.json").write_text(json.dumps(broken))

    done = run("validate", tmp_path / "bot.json")

    first = done.stdout.splitlines()[0]
    assert (done.returncode, first.startswith("error"), "greet" in first, "description" in first) == (
        1,
        *[True] * 3,
    )


def test_warnings_alone_do_not_fail_validation(tmp_path):
    (tmp_path / "bot.json").write_bytes(nlg_intents.write(SHOP))

    done = run("validate", tmp_path / "bot.json", "--json")

    assert (done.returncode, {finding["severity"] for finding in json.loads(done.stdout)}) == (0, {"warning"})


def test_a_stray_file_in_a_folder_is_only_a_warning(tmp_path):
    (tmp_path / "train.csv").write_text("text,intent\nhi,greet\n")
    (tmp_path / "README.md").write_text("About this corpus.")

    done = run("validate", tmp_path)

    assert (done.returncode, done.stdout.startswith("warning: README.md")) == (0, True)


def test_train_reads_a_file_in_the_language_given_and_names_what_is_held_out(tmp_path):
    (corpus := tmp_path / "corpus").mkdir()
    (corpus / "train.csv").write_bytes("text,intent\nпривет,hi\nпока,bye\n".encode("cp1251"))
    (corpus / "test.csv").write_bytes("text,intent\nздравствуй,hi\n".encode("cp1251"))

    done = run("train", corpus, "--out", tmp_path / "bot", "--language", "ru")

    assert "not trained on: 1." in done.stderr
    assert Bundle.load(tmp_path / "bot").utterances("hi") == ("привет",)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "missing.json", "--out", "unused"], "missing.json"),
        (["train", "missing.json", "--out", "tests"], "is not a bundle"),
        (["parse", "tests"], "is not a bundle"),
        (["parse"], "Missing argument"),
        (["chat", "tests", "--today", "soon"], "--today"),
    ],
)
def test_bad_input_ends_with_status_1_and_a_message(arguments, cause):
    done = run(*arguments)

    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (1, True, False)
