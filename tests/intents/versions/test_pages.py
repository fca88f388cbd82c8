import lxml.html
import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from intents.models import SavedTurn
from intents.selectors import versions
from intents.services import domains, held_back, intents, replies, utterances


@pytest.fixture
def shown(editor):
    def shown(name, *arguments, **query):
        answer = editor.get(reverse(name, args=["travel", *arguments]), query)
        assert answer.status_code == 200
        return lxml.html.fromstring(answer.text).find(".//main")

    return shown


def words(element):
    return " ".join(" ".join(element.itertext()).split())


@pytest.mark.parametrize("address", [("versions",), ("version", 2)])
def test_the_models_open_on_what_broke_with_a_way_to_fix_it(cast, second, shown, address):
    main = shown(*address)

    assert "v2 against v1 (live)" in words(main)
    assert "Fixed 1 Broke 1 Same 2 1 still failing v2 breaks 1 test that v1 passes" in words(main)
    assert "by luck. This could be no more than that." in words(main)
    broken = main.get_element_by_id("broken")
    assert "Talk to a person! was person" in words(broken)
    person = cast.domain.intents.get(name="person")
    assert reverse("intent", args=["travel", person.pk]) in broken.xpath(".//a/@href")


def test_publishing_says_first_what_broke_and_can_be_undone(cast, editor, first, second):
    address = reverse("publish", args=[second.pk])

    assert editor.post(address).json() == {
        "message": "v2 breaks 1 test that v1 passes, so it is not published.",
        "location": reverse("version", args=["travel", 2]),
    }
    assert versions.live(cast.domain) == first
    published = editor.post(address, {"accepting": 1}).json()
    assert (published["message"], versions.live(cast.domain)) == ("v2 is live.", second)
    assert editor.post(published["undo"]).json() == {"message": "v1 is live again."}


def test_a_version_shows_the_settings_that_it_was_trained_with_and_its_losses(cast, first, trained, shown):
    domains.tune(cast.domain, by=cast.editor, learning_rate=0.02, seed=7)
    trained()
    domains.tune(cast.domain, by=cast.editor, seed=8)

    main = shown("version", 2)

    assert "learning rate 0.02" in words(main)
    assert "seed 7" in words(main)
    assert "All at their defaults" in words(shown("version", 1))
    (curve,) = main.xpath(".//polyline/@points")
    assert len(set(curve.split())) == len(first.manifest["parts"]["parser"]["losses"])


def test_a_viewer_is_offered_nothing_that_writes(cast, editor, second, shown):
    editor.force_login(cast.viewer)

    for address in [("versions",), ("version", 2), ("tests",)]:
        assert shown(*address).xpath(".//@data-post") == []


def test_the_changes_between_two_versions_are_listed_as_text(cast, first, trained, shown):
    greet = cast.domain.intents.get(name="greet")
    utterances.add(greet, lines="<b>howdy</b>", by=cast.editor)
    held_back.add(cast.domain, lines="ahoy", intent="greet", by=cast.editor)
    replies.add(greet, text="Welcome!", by=cast.editor)
    intents.update(cast.domain.intents.get(name="person"), name="human", by=cast.editor)
    trained()

    forwards, backwards = (words(shown("version-diff", number)) for number in (2, 1))

    assert "1 intent changed, 1 utterance added, 1 test-only utterance added, 1 reply added." in forwards
    assert "<b>howdy</b>" in forwards
    assert (
        "1 intent changed, 1 utterance deleted, 1 test-only utterance deleted, 1 reply deleted." in backwards
    )


def test_lost_files_are_named_in_place_of_a_download_or_a_diff(editor, first, trained, shown):
    second = trained()
    for file in (second.bundle, second.corpus):
        default_storage.delete(file.name)

    download = editor.get(reverse("version-bundle", args=["travel", 2]))

    assert (download.status_code, download.text) == (
        409,
        "The files of v2 are missing or damaged. Train again.",
    )
    assert "corpus of this version is missing or damaged" in words(shown("version-diff", 2))


def test_the_tests_page_can_show_only_the_failing(second, shown):
    text = words(shown("tests", failing=1))

    assert "v2 passes 2 of 4 tests." in text
    assert ("Track my order!" in text, "Hello!" in text) == (True, False)


def test_more_tests_cost_a_page_no_more_queries(cast, second, shown, run_jobs, django_assert_max_num_queries):
    def queries(address, most=100):
        with django_assert_max_num_queries(most) as made:
            shown(*address)
        return len(made)

    few = {address: queries(address) for address in [("version", 2), ("tests",)]}
    lines = "\n".join(f"talk to a person {number}" for number in range(30))
    held_back.add(cast.domain, lines=lines, intent="person", by=cast.editor)
    shown("version", 2)
    run_jobs()

    assert all(queries(address) <= count for address, count in few.items())


def test_words_that_the_reply_lacks_fail_a_saved_conversation(editor, first, shown, run_jobs):
    editor.post(reverse("add-test", args=["travel"]), {"text": "hello"})
    turn = SavedTurn.objects.get()

    editor.post(reverse("save-savedturn", args=[turn.pk]), {"field": "words", "value": "Good day"})

    shown("test", turn.conversation_id)
    run_jobs()
    main = shown("test", turn.conversation_id, savedturn=turn.pk)
    assert "The reply lacks “Good day”. It reads: “Hello!”" in words(main)
