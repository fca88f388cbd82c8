import json
import shutil
from dataclasses import replace

import pytest

from engine import training
from engine.bundle import Bundle
from engine.corpus import Document, Reply, Utterance
from engine.errors import BundleError, TrainingError
from engine.options import TrainingOptions
from tests.engine.authoring import QUICK, SHOP, corpus, intent, interrupt_training
from tests.engine.tiny_encoder import write_encoder

GREET, TRACK = SHOP.intents
POLICY = [Document("refunds", "Refunds", "Refunds take 14 days.")]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pipeline") / "bundle"
    training.train(SHOP, folder, options=QUICK, documents=POLICY)
    return folder


@pytest.fixture
def bundle(original, tmp_path):
    return shutil.copytree(original, tmp_path / "bundle")


def remade(manifest):
    return {name for name, part in manifest["parts"].items() if part.get("reused") is False}


def checksums(folder):
    return {name: part["checksum"] for name, part in Bundle.load(folder).manifest["parts"].items()}


def test_a_new_wording_leaves_the_parser_alone(bundle):
    reworded = corpus(GREET, replace(TRACK, replies=(Reply("See {order} online."),)))

    assert remade(training.train(reworded, bundle, options=QUICK)) == {"generator"}
    assert Bundle.load(bundle).replies.say("track", {"order": "A1"}).text == "See A1 online."


def test_a_new_utterance_leaves_the_generator_alone(bundle):
    grown = corpus(replace(GREET, utterances=(*GREET.utterances, Utterance("howdy"))), TRACK)

    assert remade(training.train(grown, bundle, options=QUICK)) == {"parser"}


def test_exact_replies_and_test_only_utterances_train_nothing(bundle):
    utterances = (*GREET.utterances, Utterance("howdy", test_only=True))
    edited = corpus(replace(GREET, replies=(Reply("Hi!"),), utterances=utterances), TRACK)

    assert remade(training.train(edited, bundle, options=QUICK)) == set()
    assert Bundle.load(bundle).replies.say("greet", {}).text == "Hi!"


def test_a_changed_document_trains_no_network(bundle):
    changed = [replace(POLICY[0], markdown="Refunds take 5 days.")]

    assert remade(training.train(SHOP, bundle, options=QUICK, documents=changed)) == {"index"}
    assert Bundle.load(bundle).index.answer("how long do refunds take").passage.text == "Refunds take 5 days."


def test_the_same_seed_gives_the_same_bundle(original, bundle):
    manifest = training.train(SHOP, bundle, options=replace(QUICK, retrain_everything=True))

    assert remade(manifest) == {"parser", "generator"}
    assert checksums(bundle) == checksums(original)


@pytest.mark.parametrize("part", ["parser", "generator"])
def test_a_resumed_run_ends_where_an_unbroken_one_would(original, tmp_path, monkeypatch, part):
    settings = {"options": QUICK, "only": part, "checkpoints": tmp_path / "checkpoints"}

    interrupt_training(tmp_path / "out", monkeypatch, **settings)
    assert not (tmp_path / "out").exists()
    seen = []
    training.train(SHOP, tmp_path / "out", report=lambda progress: seen.append(progress.fraction), **settings)

    assert seen[1] > 0.6
    assert checksums(tmp_path / "out")[part] == checksums(original)[part]


def test_only_keeps_the_other_parts(original, bundle):
    training.train(corpus(intent("bye", ["bye", "see you"])), bundle, options=QUICK, only="parser")

    served = Bundle.load(bundle)
    assert served.parser.intents == ["bye"]
    assert served.replies.say("track", {"order": "A1"}).text == "Order A1 is on the tracking page."
    assert checksums(bundle)["index"] == checksums(original)["index"]


def test_training_again_repairs_a_damaged_part(bundle):
    (bundle / "generator" / "step.onnx").write_bytes(b"cut short")
    with pytest.raises(BundleError, match=r"generator .* is damaged"):
        Bundle.load(bundle)

    assert remade(training.train(SHOP, bundle, options=QUICK)) == {"generator"}


def test_an_intent_without_utterances_is_named_and_the_rest_trains(bundle):
    manifest = training.train(corpus(GREET, TRACK, intent("refund")), bundle, options=QUICK)

    assert manifest["notes"] == ["Skipped for having no utterances to train on: refund."]
    assert Bundle.load(bundle).parser.intents == ["greet", "track"]


def test_an_empty_corpus_is_refused_with_a_next_step(tmp_path):
    with pytest.raises(TrainingError, match="Add an intent"):
        training.train(corpus(intent("draft")), tmp_path / "out")


def test_replies_train_the_parser_when_there_are_no_utterances(tmp_path):
    bot = corpus(intent("hours", replies=["We open at nine."], exact=True))

    manifest = training.train(bot, tmp_path / "out", options=QUICK)

    assert "learnt from the replies" in manifest["notes"][0]


def test_a_folder_that_is_no_bundle_is_left_alone(tmp_path):
    (tmp_path / "manifest.json").write_text('{"name": "someone else\'s"}')

    with pytest.raises(BundleError, match="is not a bundle"):
        training.train(SHOP, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["manifest.json"]


def test_a_file_put_beside_a_bundle_survives_training(bundle):
    (bundle / "notes.txt").write_text("mine")

    training.train(SHOP, bundle, options=QUICK)

    assert (bundle / "notes.txt").read_text() == "mine"


def test_a_bundle_from_a_later_release_asks_for_an_upgrade(bundle):
    (bundle / "manifest.json").write_text(json.dumps({"format": 99, "parts": {}}))

    with pytest.raises(BundleError, match="Upgrade"):
        Bundle.load(bundle)


def test_accumulation_and_other_sizes_train_a_working_parser(tmp_path):
    options = TrainingOptions(epochs=150, batch_size=4, accumulation=2, hidden_size=24, vocabulary_cap=100)

    training.train(SHOP, tmp_path / "out", options=options, only="parser")

    parse = Bundle.load(tmp_path / "out").parser.parse("track order Z5")
    assert (parse.intent, [slot.value for slot in parse.slots]) == ("track", ["Z5"])


def test_settings_that_cannot_work_name_the_fix(tmp_path):
    with pytest.raises(TrainingError, match="from 1 to 4,096"):
        TrainingOptions(batch_size=0)
    with pytest.raises(TrainingError, match="no device 'abacus'"):
        training.train(SHOP, tmp_path / "out", options=TrainingOptions(device="abacus"))


def test_a_pretrained_bundle_serves_without_the_encoders_folder(tmp_path):
    write_encoder(tmp_path / "encoder")
    options = TrainingOptions(pretrained=str(tmp_path / "encoder"))

    training.train(SHOP, tmp_path / "out", options=options, only="parser", documents=POLICY)
    shutil.rmtree(tmp_path / "encoder")

    served = Bundle.load(tmp_path / "out")
    parse = served.parser.parse("track order Z5")
    assert (parse.intent, [slot.value for slot in parse.slots]) == ("track", ["Z5"])
    assert served.index.needs_encoder
    assert served.encoder_of("index") is served.encoder_of("parser") is not None


def test_an_encoder_stays_only_as_long_as_a_part_needs_it(bundle, tmp_path):
    write_encoder(tmp_path / "encoder")

    def encoders(manifest):
        return sum(name.startswith("encoder") for name in manifest["parts"])

    assert encoders(training.index(POLICY, bundle, pretrained=str(tmp_path / "encoder"))) == 1
    assert encoders(training.train(SHOP, bundle, options=QUICK)) == 1
    assert encoders(training.index(POLICY, bundle)) == 0
