from engine.corpus import Slot
from tests.engine.formats.reading import SAMPLES, read, sample


def test_samples_are_filled_from_their_slot_types_in_the_files_language():
    found = sample("de-DE.json")

    assert found.corpus.language == "de"
    assert found.said("Reise")[:2] == [
        "nach [Köln](Ziel) am [Montag](Tag)",
        "nach [Kölle](Ziel) am [4. März](Tag)",
    ]
    assert "no value for 'Grund'" in found.todos("Reise")


def test_the_dialog_gives_required_slots_and_their_questions():
    found = sample("de-DE.json")

    assert list(found.intents) == ["Reise"]
    assert found.slots("Reise")["Ziel"] == Slot("Ziel", "Stadt", required=True, prompt="Wohin?")


def test_one_locale_of_several_is_read():
    model = (SAMPLES / "de-DE.json").read_bytes()

    found = read({"de-DE.json": model, "fr-FR.json": model}, language="fr")

    assert (found.corpus.language, list(found.skipped)) == ("fr", ["de-DE.json"])
