import subprocess
import sys
from datetime import date

from django.core.files.base import ContentFile

from engine.formats import nlg_intents
from intents.models import Doubt, Intent, Job, SavedConversation, SavedTurn, Utterance
from intents.selectors import evaluations
from intents.services import answer_sheets, domains, evaluating, imports, jobs, sources
from tests import cafe
from tests.engine.authoring import corpus, intent
from tests.engine.tiny_encoder import write_encoder
from tests.intents.evaluation.reading import address, parts, words

COMPARE = address("compare-models")


def add_guide(cast):
    source = sources.add_text(cast.domain, title="Guide", text=cafe.GUIDE, by=cast.editor).source_id
    saved = SavedConversation.objects.create(domain=cast.domain, title="Guide")
    for text, word in cafe.QUESTIONS.items():
        expected = {"kind": SavedTurn.Kind.DOCUMENT, "source": source, "words": [word]}
        saved.turns.create(domain=cast.domain, text=text, day=date(2027, 1, 1), **expected)


def test_a_real_comparison_ranks_models_for_intents_documents_and_replies(
    cast, ids, editor, run_jobs, settings, tmp_path
):
    settings.ENCODER = str(write_encoder(tmp_path / "encoder"))
    domains.tune(cast.domain, by=cast.editor, epochs=5)
    add_guide(cast)

    editor.post(address("evaluate"), {"compare": "1"})
    run_jobs()

    job = Job.objects.get(kind=Job.Kind.EVALUATE)
    assert (job.state, job.error) == ("done", "")
    tables = ("intent-models", "document-models", "reply-models")
    assert [len(parts(editor, COMPARE, f"//*[@id='{one}']//tbody/tr")) for one in tables] == [7, 3, 3]
    assert "The pretrained switch" in words(editor, COMPARE, "//*[@id='verdict']")
    assert f"{job.result['intent']:.1f}%" in words(editor, address("evaluation"))
    assert not cast.domain.versions.exists()


def test_a_bot_of_documents_alone_has_its_rankings_compared(cast, editor, run_jobs, settings, tmp_path):
    settings.ENCODER = str(write_encoder(tmp_path / "encoder"))
    cast.intent.delete()
    add_guide(cast)

    editor.post(address("evaluate"), {"compare": "1"})
    run_jobs()

    assert words(editor, COMPARE, "//*[@id='document-models']//td") == " ".join(["100%"] * 9)


def test_a_small_domain_is_told_so_on_every_page(cast, editor, run_jobs, settings, tmp_path):
    settings.ENCODER = str(write_encoder(tmp_path / "encoder"))
    few = corpus(intent("greet", ["hello", "good day"]), intent("bye", ["goodbye", "see you"]))
    imports.start(cast.domain, file=ContentFile(nlg_intents.write(few), name="a.json"), by=cast.editor)

    editor.post(address("evaluate"), {"compare": "1"})
    run_jobs()

    for route in ("evaluation", "insights", "compare-models"):
        said = words(editor, address(route))
        assert ("Too little data" in said, "%" in said) == (True, False)


def test_an_empty_domain_is_refused_with_a_next_step(editor):
    refused = editor.post(address("evaluate"))

    assert (refused.status_code, "Add some intents" in refused.json()["error"]) == (400, True)


def test_a_second_press_joins_the_job_that_is_under_way(cast, ids, editor):
    first = evaluating.start(cast.domain, by=cast.editor)

    assert evaluating.start(cast.domain, by=cast.editor) == first
    assert editor.post(address("evaluate"), {"compare": "1"}).status_code == 409
    assert "Evaluating" in words(editor, address("evaluation"))


def test_a_cancelled_evaluation_leaves_the_earlier_one(cast, evaluated):
    evaluated(intent=70.0)

    evaluated(intent=90.0, meanwhile=lambda: jobs.cancel(Job.objects.get(state="running")))

    assert cast.domain.evaluations.get().summary["intent"] == 70.0
    assert Doubt.objects.filter(text=cafe.MISLABELLED).exists()


def test_an_evaluation_that_is_half_stored_never_shows_and_goes_with_the_next(cast, evaluated, monkeypatch):
    evaluated(intent=70.0)
    with monkeypatch.context() as patched:
        patched.setattr(answer_sheets, "keep", lambda *_: 1 / 0)
        evaluated(intent=80.0)
    assert evaluations.newest(cast.domain).summary["intent"] == 70.0

    evaluated(intent=90.0)

    assert cast.domain.evaluations.get().summary["intent"] == 90.0


def test_edits_during_an_evaluation_do_no_harm(editor, ids, evaluated):
    def edit():
        Intent.objects.filter(name="refund").update(name="money_back")
        Utterance.objects.filter(text=cafe.MISLABELLED).delete()

    evaluated(meanwhile=edit)

    said = words(editor, address("confusion", ids["hours"], ids["refund"]))
    assert ("taken for money_back" in said, "Changed since" in said) == (True, True)


def test_a_comparison_outlives_later_evaluations_and_needs_no_encoder(editor, evaluated, settings, tmp_path):
    settings.ENCODER = str(tmp_path)  # it holds none
    measures = {"intent": 81.25, "spread": 2.0, "train_seconds": 1.0}

    evaluated(values={"compare": "1"}, models={"parser": measures}, pretrained=None)
    evaluated()

    said = words(editor, COMPARE)
    assert ("81.3%" in said, "The pretrained model could not be tried" in said) == (True, True)


def test_the_web_process_imports_neither_torch_nor_the_evaluator():
    code = (
        "import sys, studio.wsgi, studio.urls;"
        "print({'torch', 'sklearn', 'engine.evaluation'} & set(sys.modules))"
    )

    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
