"""Trains the real parser on a split, and asks it as a bot would."""

from pathlib import Path
from tempfile import TemporaryDirectory

from engine import manifest, outline
from engine.bot import Bot
from engine.bundle import Bundle
from engine.evaluation import cases, encoders
from engine.evaluation.cases import Case, Outcome, Split, Trial
from engine.inference.parser import Parser
from engine.options import TrainingOptions
from engine.results import Parse
from engine.training.inline import Inline
from engine.training.parser import examples, part
from engine.training.run import Report, Run


def trial(split: Split, options: TrainingOptions, report: Report) -> Trial:
    from engine.training.parser import fitting, linear  # noqa: F401  before the clock starts

    encoder = encoders.load(options.pretrained) if options.pretrained else None
    with TemporaryDirectory() as scratch:
        out, started = Path(scratch, "bundle"), encoders.clock(options.pretrained)
        with manifest.writing(out, {"parts": {"parser": {}, "outline": {}}}) as folder:
            (folder / "parser").mkdir()
            run = Run(options, folder / "parser", None)
            part.train(examples.choose(split.corpus), encoder, run, report, Inline)
            outline.write(split.corpus, folder / "outline")
        seconds = encoders.clock(options.pretrained) - started
        bundle = Bundle(out)
        bundle.parser = Parser(out / "parser", encoder)
        bot = Bot(bundle)
        parses = bot.parse_many([case.text for case in split.held_out])
        outcomes = [
            _outcome(case, bot.parse(case.text, without=barred) if barred else parse)
            for case, parse, barred in zip(split.held_out, parses, cases.barred(split), strict=True)
        ]
    return Trial(outcomes, seconds, bundle.parser.threshold)


def _outcome(case: Case, parse: Parse) -> Outcome:
    own = next((guess.confidence for guess in parse.ranking if guess.intent == case.intent), 0.0)
    return Outcome(case, parse.intent, parse.confidence, own, tuple((s.name, s.value) for s in parse.slots))
