"""An evaluation job: snapshot the corpus, watch the evaluator, keep its report."""

from contextlib import ExitStack

from engine.errors import EngineError
from engine.results import Progress
from intents.selectors import corpus, tests
from intents.services import answer_sheets, encoders, evaluating, files, jobs
from intents.worker import snapshots, watching


def run(attempt: jobs.Attempt) -> None:
    domain, compare = attempt.job.domain, attempt.job.arguments["compare"]
    snapshot, last_change = snapshots.take(attempt)
    intents = dict(domain.intents.values_list("name", "pk"))  # now, so that a rename meanwhile does no harm
    start = answer_sheets.starting_point(domain)
    encoder = no_encoder = ""
    with ExitStack() as stack:
        if compare or domain.pretrained:
            attempt.report(Progress("Fetching the pretrained model", 0.0))
            try:
                encoders.require_installed()
                encoder = str(stack.enter_context(files.unpacked(encoders.provide())))
            except EngineError as error:
                if domain.pretrained:
                    raise
                no_encoder = str(error)  # the other models can be compared all the same
        found = watching.run(
            attempt,
            "intents.worker.evaluator:evaluate",
            corpus=snapshot,
            options=domain.training_options | {"pretrained": encoder if domain.pretrained else ""},
            compare=compare,
            encoder=encoder,
            documents=corpus.documents(domain) if compare else [],
            questions=[tuple(question) for question in tests.questions(domain)],
            earlier=answer_sheets.read(start, intents),
        )
    evaluating.finish(
        attempt, found | {"no_encoder": no_encoder}, intents=intents, last_change=last_change, start=start
    )
