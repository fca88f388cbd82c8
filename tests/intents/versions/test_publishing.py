import pytest
from django.core.files.storage import default_storage

from engine.errors import BundleError
from intents.errors import Conflict
from intents.selectors import versions
from intents.services import held_back, training


def numbers(domain):
    return list(domain.versions.values_list("number", flat=True))


def test_a_version_that_broke_more_than_was_accepted_is_not_published(cast, first, second):
    with pytest.raises(Conflict, match="v2 breaks 1 test that v1 passes"):
        training.publish(second, by=cast.editor, accepting=0)
    assert versions.live(cast.domain) == first

    tally = training.publish(second, by=cast.editor, accepting=1)

    assert tally == {"against": 1, "fixed": 1, "broke": 1, "same": 2}
    assert versions.live(cast.domain) == second


def test_a_new_test_must_have_run_before_a_careful_publishing(cast, first, second, run_jobs):
    held_back.add(cast.domain, lines="I want a human!", intent="person", by=cast.editor)

    with pytest.raises(Conflict, match="has not been through today’s tests"):
        training.publish(second, by=cast.editor, accepting=1)
    run_jobs()
    with pytest.raises(Conflict, match="breaks 2 tests"):
        training.publish(second, by=cast.editor, accepting=1)


def test_each_rollback_goes_one_publishing_further_back(cast, first, trained):
    second, _, fourth = trained(), trained(), trained()
    for version in (second, fourth):
        training.publish(version, by=cast.editor)

    went = []
    while earlier := versions.before_live(cast.domain):
        training.roll_back(earlier, by=cast.editor)
        went.append(versions.live(cast.domain).number)

    assert went == [2, 1]


def test_a_rollback_from_a_stale_page_is_refused(cast, first, trained):
    for version in (trained(), third := trained()):
        training.publish(version, by=cast.editor)

    with pytest.raises(Conflict, match="went live meanwhile"):
        training.roll_back(first, by=cast.editor)

    assert versions.live(cast.domain) == third


def test_a_version_with_damaged_files_never_replaces_the_live_one(cast, first, trained):
    second = trained()
    default_storage.delete(second.bundle.name)

    with pytest.raises(BundleError, match="files of v2 are missing or damaged"):
        training.publish(second, by=cast.editor)

    assert versions.live(cast.domain) == first


def test_pruning_spares_the_live_version_and_the_one_to_roll_back_to(
    cast, first, trained, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(training, "KEPT_VERSIONS", 2)
    monkeypatch.setattr(training.jobs, "send", lambda job: None)
    training.publish(second := trained(), by=cast.editor)
    third = trained()

    with django_capture_on_commit_callbacks(execute=True):
        trained(), trained()

    assert numbers(cast.domain) == [5, 4, 2, 1]
    stored = [
        [default_storage.exists(file.name) for file in (version.bundle, version.corpus)]
        for version in (first, second, third)
    ]
    assert stored == [[True, True], [True, True], [False, False]]
    assert trained().number == 6
