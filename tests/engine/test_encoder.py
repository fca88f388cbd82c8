import sys

import numpy as np
import pytest

from engine.corpus import Document
from engine.encoder import Encoder
from engine.errors import BundleError, EngineError
from engine.retrieval import Index
from tests.engine.tiny_encoder import MEANINGS, write_encoder

hub = pytest.importorskip("huggingface_hub")
pytest.importorskip("tokenizers")

POLICY = Document("policy", "", "Each passenger may check 20 kg of baggage.\n\nA hot meal is served at noon.")


@pytest.fixture
def offline(monkeypatch):
    asked = []

    def download(name, _file):
        asked.append(name)
        raise OSError("no network")

    monkeypatch.setattr(hub, "hf_hub_download", download)
    return asked


@pytest.fixture
def encoder(tmp_path, offline):
    return Encoder.load(write_encoder(tmp_path / "tiny"))


def test_vectors_have_unit_length_and_keep_the_order_of_texts_of_any_length(encoder):
    vectors = encoder.encode(["money " * 400, "luggage", "", "a hot meal \ud83d"] * 10)

    assert (vectors.shape, vectors.dtype) == ((40, 5), np.float32)
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert vectors.argmax(axis=1).tolist() == [2, 1, 0, 3] * 10
    assert encoder.encode([]).shape == (0, 5)


@pytest.mark.parametrize("place", ["São", "Sa\u0303o", "SAO"])
def test_pieces_know_their_place_in_the_text_as_given(encoder, place):
    text = f"😀  unknown, {place} Paulo 退款"

    encoded, empty = encoder.encode_tokens([text, ""])

    assert [text[start:end] for start, end in encoded.offsets] == [
        "😀",
        "unknown",
        ",",
        place,
        "Paul",
        "o",
        *"退款",
    ]
    assert encoded.pieces.argmax(axis=1).tolist() == [0, 0, 0, 4, 4, 4, 0, 0]
    assert encoded.sentence == pytest.approx(encoder.encode([text])[0])
    assert (empty.pieces.shape, empty.offsets) == ((0, 5), [])


def test_a_saved_encoder_loads_without_the_network(encoder, tmp_path, offline):
    encoder.save(tmp_path / "copy")
    copy = Encoder.load(str(tmp_path / "copy"))
    copy.save(tmp_path / "copy")

    assert (copy.fingerprint, offline) == (encoder.fingerprint, [])
    assert copy.encode(["food"]) == pytest.approx(encoder.encode(["food"]))


def test_a_missing_or_damaged_folder_is_an_error_and_no_download(encoder, tmp_path, offline):
    encoder.save(tmp_path / "copy")
    (tmp_path / "copy" / "model.onnx").write_bytes(b"not a model")

    with pytest.raises(EngineError, match="is not an encoder"):
        Encoder.load(str(tmp_path / "nowhere"))
    with pytest.raises(EngineError, match="is damaged"):
        Encoder.load(tmp_path / "copy")
    assert offline == []


def test_without_the_network_the_message_says_so(offline):
    with pytest.raises(EngineError, match="Check the network"):
        Encoder.load()


def test_without_the_extra_the_message_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)

    with pytest.raises(EngineError, match=r"intent-studio\[pretrained\]"):
        Encoder.load()


def test_an_index_with_an_encoder_finds_a_synonym(encoder, tmp_path):
    Index.build([POLICY], encoder=encoder).save(tmp_path / "index")
    index = Index.load(tmp_path / "index", encoder)

    assert index.needs_encoder
    assert index.answer("any food?").to_json() == {
        "text": "A hot meal is served at noon.",
        "source": "policy",
        "answered": True,
    }
    assert not index.answer("where is my money").answered


def test_an_index_without_its_encoder_matches_by_words_and_refuses_another(encoder, tmp_path):
    Index.build([POLICY], encoder=encoder).save(tmp_path / "index")
    other = Encoder.load(write_encoder(tmp_path / "other", [["encoder"], *MEANINGS[1:]]))

    assert Index.load(tmp_path / "index").answer("hot meal") == Index.build([POLICY]).answer("hot meal")
    with pytest.raises(BundleError, match="another encoder"):
        Index.load(tmp_path / "index", other)


def test_the_default_encoder_matches_a_paraphrase():
    try:
        encoder = Encoder.load()
    except EngineError as error:
        pytest.skip(str(error))
    index = Index.build([POLICY], encoder=encoder)

    answer = index.answer("how much luggage can a passenger have")

    assert (answer.answered, answer.passage.text) == (True, "Each passenger may check 20 kg of baggage.")
    assert not index.answer("how deep is the ocean").answered
