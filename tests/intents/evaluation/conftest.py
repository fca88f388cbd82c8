import copy

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse

from engine.evaluation import evaluate
from engine.formats import nlg_intents
from intents.services import imports
from intents.worker import watching
from tests import cafe


@pytest.fixture(scope="session")
def cafe_report():
    return evaluate(cafe.CORPUS, fold_count=3, options=cafe.QUICK, earlier=[])


@pytest.fixture
def ids(cast, run_jobs):
    """Imports the cafe into the cast's domain, and gives each intent's id."""
    file = ContentFile(nlg_intents.write(cafe.CORPUS), name="cafe.json")
    imports.start(cast.domain, file=file, by=cast.editor)
    run_jobs()
    return dict(cast.domain.intents.values_list("name", "pk"))


@pytest.fixture
def evaluated(ids, editor, run_jobs, cafe_report, monkeypatch):
    """Presses Evaluate. The job gets the cafe's report, amended, instead of training its models again."""

    def evaluated(*, values=None, meanwhile=lambda: None, **amended):
        def report(*_, **__):
            meanwhile()
            return copy.deepcopy(cafe_report) | amended

        monkeypatch.setattr(watching, "run", report)
        assert editor.post(reverse("evaluate", args=["travel"]), values).status_code == 200
        run_jobs()

    return evaluated
