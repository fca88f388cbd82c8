import pytest
from django.core.files.storage import default_storage

from intents import history
from intents.errors import Conflict
from intents.models import Job, Slot
from intents.selectors import failures, snapshots, versions
from intents.services import (
    held_back,
    intents,
    lessons,
    saved_conversations,
    slots,
    sources,
    trials,
    utterances,
    webhooks,
)


def told(domain, failed):
    return [(str(one.turn or one.utterance), one.expected) for one in failures.described(domain, failed)]


@pytest.fixture
def result(cast, run_jobs):
    """Such as "1 of 2", once what is missing has run."""

    def result(version):
        trials.standing(cast.domain, version)
        run_jobs()
        return str(trials.standing(cast.domain, version).comparison.trial)

    return result


def test_a_training_is_followed_by_what_it_fixed_and_broke(cast, first, second):
    comparison, job, _ = trials.standing(cast.domain, second, first)

    assert job is None
    assert told(cast.domain, comparison.fixed_tests) == [("Thanks a lot!", "thanks")]
    assert told(cast.domain, comparison.broken_tests) == [("Talk to a person!", "person")]
    assert told(cast.domain, comparison.failing_tests) == [("Track my order!", "greet")]
    assert (comparison.fixed, comparison.broke, comparison.same) == (1, 1, 2)


def test_without_tests_nothing_runs(cast, first):
    assert trials.standing(cast.domain, first) == trials.Standing()
    assert not cast.domain.jobs.filter(kind=Job.Kind.TEST).exists()


def test_tests_are_not_trained_on_and_ask_for_no_training(cast, first, trained):
    from engine.training.parser import examples

    held_back.add(cast.domain, lines="howdy partner", intent="greet", by=cast.editor)
    saved_conversations.start(cast.domain, text="ahoy sailor", by=cast.editor)
    assert versions.changes_since(cast.domain, first) == 0

    second = trained()

    then, now = (examples.choose(snapshots.corpus(version)) for version in (first, second))
    assert now == then
    utterances.update(cast.domain.utterances.get(test_only=True), test_only=False, by=cast.editor)
    assert versions.changes_since(cast.domain, second) == 1


def test_a_message_that_is_trained_on_is_refused_as_a_test(cast, first):
    with pytest.raises(Conflict, match="would prove nothing: the bot is trained on it in greet"):
        held_back.add(cast.domain, lines="hello", intent="greet", by=cast.editor)


@pytest.mark.parametrize("name", ["greet", "person"])
def test_a_real_message_with_a_tests_words_does_not_put_it_into_training(cast, first, talk, name):
    held_back.add(cast.domain, lines="howdy partner", intent="greet", by=cast.editor)
    turn, intent = talk("howdy partner"), cast.domain.intents.get(name=name)
    same_words = cast.domain.utterances.filter(text="howdy partner").values_list("intent__name", "test_only")

    with pytest.raises(Conflict, match="is a test, so it is never trained on"):
        lessons.learn(turn, intent=intent, by=cast.editor)
    assert list(same_words.all()) == [("greet", True)]
    with history.record(cast.domain, by=cast.editor, summary="Accepted") as change:
        lessons.teach(change, turn, intent=intent, spans=[])
    assert list(same_words.all()) == [(name, True)]


def test_a_changed_test_runs_again_in_one_job(cast, first, result):
    held_back.add(cast.domain, lines="Hello!", intent="person", by=cast.editor)
    assert result(first) == "0 of 1"

    held_back.expect(cast.domain.utterances.get(test_only=True), intent="greet", by=cast.editor)

    waiting = trials.standing(cast.domain, first)
    assert (waiting.comparison, waiting.job) == (None, trials.standing(cast.domain, first).job)
    assert result(first) == "1 of 1"


def test_a_rename_breaks_no_test_of_an_older_version(cast, first, result):
    saved_conversations.start(cast.domain, text="track order A17", by=cast.editor)
    held_back.add(cast.domain, lines="Where is order [B204](order_id)", intent="track_order", by=cast.editor)

    slots.update(Slot.objects.get(name="order_id"), name="number", by=cast.editor)
    intents.update(cast.domain.intents.get(name="track_order"), name="parcel", by=cast.editor)

    assert result(first) == "2 of 2"


def test_a_test_calls_no_webhook(cast, first, result, receiver):
    webhooks.add(cast.domain, name="find_order", url=receiver.url, by=cast.editor)
    turn = saved_conversations.start(cast.domain, text="track order A17", by=cast.editor).turns.get()

    assert (turn.kind, result(first), receiver.calls) == ("action", "1 of 1", [])


def test_documents_are_tested_before_any_training_and_again_when_they_change(cast, policy, result, run_jobs):
    saved_conversations.start(cast.domain, text="may cats travel in the cabin", by=cast.editor)
    assert result(None) == "1 of 1"

    sources.edit(
        policy, title="Baggage", collection="", text="Cats may not travel in the cabin.", by=cast.editor
    )
    run_jobs()

    assert result(None) == "0 of 1"
    (failure,) = failures.described(cast.domain, cast.domain.trials.get().failures.all())
    assert failure.details[0].startswith("The reply lacks “Cats and small dogs may travel in the cabin.”")


def test_a_run_that_failed_is_only_tried_again_on_request(cast, first, run_jobs):
    held_back.add(cast.domain, lines="Hello!", intent="greet", by=cast.editor)
    default_storage.delete(first.bundle.name)
    trials.standing(cast.domain, first)
    run_jobs()

    job = trials.standing(cast.domain, first).job

    assert (job.state, job.error) == ("failed", "The files of v1 are missing or damaged. Train again.")
    assert trials.standing(cast.domain, first, retry=True).job.state == "queued"
