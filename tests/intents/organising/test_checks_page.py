import pytest
from django.urls import reverse

from intents.models import Intent, Job, Slot, Source, Todo, Utterance
from intents.selectors import findings
from intents.services import checking, intents, utterances

CHECKS = reverse("checks", args=["travel"])


def shown(editor, kind, **query):
    return [one for one in editor.get(CHECKS, query).context["findings"] if one.finding.check == kind]


def fix(editor, one, label):
    return editor.post(reverse("fix-finding", args=["travel", one.row.key, one.fixes.index(label)]))


def flight(desk, **fields):
    Intent.objects.filter(name="book_flight").update(**fields)


def alike(desk):
    desk.write("book_flight", *(f"I need a plane ticket {n}" for n in range(6)))
    desk.write("fly", *(f"I need a plane ticket {n}" for n in range(6, 12)))


def raw_utterance(desk, text, **fields):
    Utterance.objects.create(domain=desk.domain, intent=desk.intent("book_flight"), text=text, **fields)


FAULTS = [
    (
        "conflicting-utterance",
        "Delete from greet",
        lambda d: (d.write("book_flight", "hi"), d.write("greet", "Hi!")),
    ),
    (
        "near-duplicate",
        "Delete from book_flight",
        lambda d: (d.write("book_flight", "help"), d.write("aid", "help please")),
    ),
    ("similar-intents", "Merge into book_flight", alike),
    (
        "untagged-value",
        "Tag as destination",
        lambda d: d.write("book_flight", "to [Goa](destination)", "🎉 see Goa"),
    ),
    ("empty-utterance", "Delete it", lambda d: raw_utterance(d, " ")),
    ("undeclared-slot", "Add the slot", lambda d: raw_utterance(d, "today", spans=[[0, 5, "date"]])),
    (
        "unused-slot",
        "Delete the slot",
        lambda d: Slot.objects.create(intent=d.intent("book_flight"), name="date"),
    ),
    (
        "unknown-placeholder",
        "Change to {origin}",
        lambda d: d.write("book_flight", answers=["From {orign}."]),
    ),
    ("unknown-placeholder", "Add the slot", lambda d: d.write("book_flight", answers=["On {date}."])),
    ("unknown-intent", "Remove the condition", lambda d: flight(d, only_after=["gone"])),
    ("unknown-intent", "Remove the condition", lambda d: raw_utterance(d, "yes", previous_intent="gone")),
    ("missing-collection", "Turn passages off", lambda d: flight(d, retrieval_enabled=True)),
]


@pytest.mark.parametrize(("kind", "label", "spoil"), FAULTS)
def test_one_click_fixes_a_finding_and_undo_brings_it_back(desk, editor, kind, label, spoil):
    spoil(desk)
    (one,) = shown(editor, kind)
    assert {editor.get(address).status_code for _, address in one.links} == {200}

    undo = fix(editor, one, label).json()["undo"]
    assert shown(editor, kind) == []

    editor.post(undo)
    assert [again.row.key for again in shown(editor, kind)] == [one.row.key]


def test_a_fix_never_deletes_the_last_of_two_twins(desk, editor):
    desk.write("book_flight", "hi")
    greet = desk.write("greet", "hi")
    (one,) = shown(editor, "conflicting-utterance")
    utterances.delete(greet.utterances.get(), by=desk.by)

    assert fix(editor, one, "Delete from book_flight").status_code == 409
    assert desk.said("book_flight") == ["hi"]


def test_a_dismissal_outlasts_edits_until_it_is_restored(desk, editor):
    desk.write("book_flight", "fly")
    (one,) = shown(editor, "few-utterances")

    editor.post(reverse("dismiss-finding", args=["travel", one.row.key]))
    assert not desk.last_change.needs_training
    desk.write("book_flight", "fly away")
    assert shown(editor, "few-utterances") == []
    assert len(shown(editor, "few-utterances", dismissed=1)) == 1

    editor.post(reverse("restore-finding", args=["travel", one.row.key]))
    assert "only 2 utterances" in shown(editor, "few-utterances")[0].finding.message


def test_an_error_cannot_be_dismissed(desk, editor):
    raw_utterance(desk, " ")
    (one,) = shown(editor, "empty-utterance")

    assert editor.post(reverse("dismiss-finding", args=["travel", one.row.key])).status_code == 400


def test_what_changes_without_an_edit_is_found_too(desk, editor):
    editor.get(CHECKS)
    source = Source.objects.create(domain=desk.domain, title="Policy", state="failed", error="It is empty.")
    Todo.objects.create(domain=desk.domain, where="stories.yml", what="Rebuild the story.")

    assert shown(editor, "failing-source")[0].links[0][1] == reverse("source", args=["travel", source.pk])
    assert shown(editor, "import-todo")[0].links[0][1] == reverse("todos", args=["travel"])


def test_a_large_domain_shows_its_last_findings_while_a_worker_checks_again(
    desk, editor, run_jobs, monkeypatch
):
    monkeypatch.setattr(findings, "QUICK_ROWS", 1)
    desk.write("book_flight", "fly", "fly away")
    assert "Checking the domain" in editor.get(CHECKS).text
    run_jobs()
    desk.write("book_flight", answers=["Done."])

    assert "Checking again" in editor.get(CHECKS).text
    assert len(shown(editor, "no-reply")) == 1
    assert Job.objects.filter(kind=Job.Kind.CHECK).count() == 1
    run_jobs()

    assert "Checking again" not in editor.get(CHECKS).text
    assert shown(editor, "no-reply") == []


def test_a_few_long_utterances_are_left_to_a_worker_too(desk, editor, monkeypatch):
    monkeypatch.setattr(findings, "QUICK_ROWS", 10)
    desk.write("book_flight", "fly " * 200)
    assert "Checking" not in editor.get(CHECKS).text

    desk.write("book_flight", "go " * 200)

    assert "Checking again" in editor.get(CHECKS).text


def test_findings_past_the_most_of_a_kind_are_counted_and_take_their_turn(desk, editor, monkeypatch):
    monkeypatch.setattr(checking, "MOST_OF_A_KIND", 1)
    intents.create(desk.domain, name="greet", by=desk.by)
    (first,) = shown(editor, "no-reply")
    assert "2 more will be listed" in editor.get(CHECKS).text

    editor.post(reverse("dismiss-finding", args=["travel", first.row.key]))

    assert [one.finding.intent for one in shown(editor, "no-reply")] == ["greet"]
