import json
from dataclasses import replace

import pytest

from engine.formats import nlg_intents
from tests import cafe
from tests.engine.authoring import SHOP, corpus
from tests.engine.cli.test_commands import run


def saved(path, whole):
    """Without the replies, whose models take longest."""
    path.write_bytes(nlg_intents.write(corpus(*(replace(one, replies=()) for one in whole.intents))))
    return path


@pytest.fixture
def bot(tmp_path):
    return saved(tmp_path / "bot.json", cafe.CORPUS)


def test_json_has_the_scores_on_a_test_file_and_each_model(bot, tmp_path):
    rows = [("refund my money now", "refund"), ("when do you open", "hours"), ("I want a refund", "hours")]
    (test := tmp_path / "test.jsonl").write_text(
        "".join(json.dumps({"text": text, "intent": intent}) + "\n" for text, intent in rows)
    )

    done = run("evaluate", bot, "--test", test, "--compare", "--json")

    found = json.loads(done.stdout)
    assert (done.returncode, found["intent"], found["slot_f1"]) == (0, 66.67, None)
    assert found["per_intent"]["refund"] == {"precision": 50.0, "recall": 100.0, "f1": 66.67, "tested": 1}
    assert found["confusions"] == [{"intent": "hours", "taken_for": "refund", "count": 1}]
    assert list(found["models"]) == ["parser", "naive_bayes", "bag_of_words", "starspace", "starspace_ngrams"]
    assert "Add --pretrained" in done.stderr


def test_without_json_it_prints_the_weakest_and_the_suspects(bot):
    done = run("evaluate", bot, "--folds", 2)

    assert "over 2 folds, of 40 utterances" in done.stdout.splitlines()[0]
    assert all(title in done.stdout for title in ("Weakest intents", "Weakest slots", "hours → refund"))
    assert f"Possibly mislabelled\n{cafe.MISLABELLED!r}" in done.stdout


def test_a_small_corpus_gets_no_number(tmp_path):
    done = run("evaluate", saved(tmp_path / "shop.json", SHOP))

    assert (done.returncode, done.stdout) == (0, "Intents: too little data\n")
    assert "It takes 20" in done.stderr


@pytest.mark.parametrize(
    ("options", "said"), [(["--folds", 1], "from 2 to 20"), (["--test", "absent.jsonl"], "absent.jsonl")]
)
def test_bad_input_ends_with_a_message(bot, options, said):
    done = run("evaluate", bot, *options)

    assert (done.returncode, done.stdout, said in done.stderr, "Traceback" in done.stderr) == (
        1,
        "",
        True,
        False,
    )
