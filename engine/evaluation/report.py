"""Runs a whole evaluation, and gathers what it found as JSON."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean
from typing import Any

from engine.corpus import Corpus, Document
from engine.errors import TrainingError
from engine.evaluation import (
    answers,
    cases,
    comparison,
    encoders,
    folds,
    lanes,
    ours,
    progress,
    replies,
    scores,
    suspects,
    words,
)
from engine.evaluation.cases import Split, Trial
from engine.options import TrainingOptions
from engine.results import Json, Progress
from engine.text import tokens

FOLDS, MOST_FOLDS = 5, 20
_DEFAULTS = TrainingOptions()
_REPORT_SECONDS = 0.1


def evaluate(
    corpus: Corpus,
    *,
    test: Corpus | None = None,
    fold_count: int = FOLDS,
    options: TrainingOptions = _DEFAULTS,
    compare: bool = False,
    encoder: str = "",
    documents: Sequence[Document] = (),
    questions: Sequence[cases.Question] = (),
    earlier: Sequence[answers.Answer] | None = None,
    report: Callable[[Progress], None] = lambda _: None,
) -> Json:
    """By cross-validation, or on the utterances of `test`.

    `compare` adds the other models; those that are pretrained use `encoder`, or else the options' own.
    With `documents`, their rankings are compared on the `questions`.
    With the `answers` of an `earlier` report, if only none, this one has its own, and the `progress` since.
    """
    if not 2 <= fold_count <= MOST_FOLDS:
        message = f"The number of folds is {fold_count}. Choose a value from 2 to {MOST_FOLDS}."
        raise TrainingError(message, code="option-out-of-range")
    report(Progress("Dealing the utterances into folds", 0.0))
    own = cases.of(corpus)
    speaking = replies.speaking(corpus)
    if not any(case.intent for case in own) and (test or not (speaking.intents or documents)):
        message = "There is nothing to evaluate yet. Add an intent with a few things that people say."
        raise TrainingError(message, code="empty-corpus")
    splits, notes = _test_split(corpus, test) if test else _folds(corpus, fold_count, options.seed, earlier)
    if encoder := options.pretrained or encoder:
        encoders.load(encoder)  # so that only one process downloads it

    parser = comparison.parser_name(options)
    tasks: dict[tuple[str, int], lanes.Task] = {
        (parser, number): partial(ours.trial, split, options) for number, split in enumerate(splits)
    }
    if speaking.intents:
        tasks["replies", 0] = partial(replies.score, speaking, options)
    tasks["insights", 0] = partial(_insights, own)
    if compare:
        from engine.evaluation import reply_rivals

        if len({case.intent for case in own} - {None}) > 1:
            tasks |= comparison.tasks(splits, options, encoder)
        for number, split in enumerate(reply_rivals.splits(speaking, fold_count, options.seed)):
            tasks["reply_models", number] = partial(reply_rivals.trial, split, options)
    done: dict[str, list[Any]] = defaultdict(list)
    for (name, _), result in lanes.run(tasks, _reporter(report)).items():
        done[name].append(result)

    found = _scored(corpus, done[parser], fewest=1 if test else scores.FEWEST_OF_ONE)
    found |= {"folds": None if test else len(splits), "replies": next(iter(done["replies"]), None)}
    found |= done["insights"][0] | {"notes": notes}
    if earlier is not None:
        found["answers"] = answers.of(done[parser])
        found["progress"] = progress.since(earlier, found["answers"], splits)
    if compare:
        trials = {name: done[name] for name in comparison.MODELS if done[name]}
        found["models"] = {name: comparison.summary(own_trials) for name, own_trials in trials.items()}
        found["pretrained"] = comparison.pretrained_verdict(trials)
        found["reply_models"] = reply_rivals.summary(done["reply_models"])
    if documents:
        from engine.evaluation import rankings

        report(Progress("Ranking the documents", 0.98))
        found["documents"] = rankings.compare(
            documents, questions, language=corpus.language, pretrained=options.pretrained
        )
    return found


def _folds(
    corpus: Corpus, count: int, seed: int, earlier: Sequence[answers.Answer] | None
) -> tuple[list[Split], list[str]]:
    splits = folds.splits(corpus, count, seed, earlier or ()) if cases.of(corpus) else []
    tested = [case.intent for split in splits for case in split.held_out if case.intent is not None]
    if len(tested) < scores.FEWEST_IN_ALL or len(set(tested)) < 2:
        return [], [
            f"There is too little to score: {len(tested)} utterances could be tested. It takes "
            f"{scores.FEWEST_IN_ALL}, from two or more intents that each have several different wordings."
        ]
    untested = sorted({intent.name for intent in corpus.intents} - set(tested))
    note = f"These need more different wordings before they can be tested: {_listed(untested)}."
    return splits, [note] if untested else []


def _test_split(corpus: Corpus, test: Corpus) -> tuple[list[Split], list[str]]:
    own, asked = cases.of(corpus), cases.of(test, test_only_too=True)
    if not any(case.intent for case in asked):
        raise TrainingError("The test file has no utterance with an intent.", code="empty-test")
    notes = []
    if unknown := sorted({c.intent for c in asked if c.intent} - {c.intent for c in own}):
        notes.append(
            f"The corpus has nothing to learn these from, so they count as wrong: {_listed(unknown)}."
        )
    known = {tokens.gist(case.text) for case in own}
    if seen := sum(tokens.gist(case.text) in known for case in asked):
        notes.append(f"{seen:,} of the test's utterances are also in the corpus, which flatters the scores.")
    if len(asked) < scores.FEWEST_IN_ALL:
        notes.append(f"The test has only {len(asked)} utterances: too few to say how the bot does on others.")
    return [Split(cases.as_corpus(corpus, own), asked)], notes


def _scored(corpus: Corpus, trials: Sequence[Trial], fewest: int) -> Json:
    everything, inside = [one for trial in trials for one in trial.outcomes], scores.in_scope(trials)
    names = dict.fromkeys([*(i.name for i in corpus.intents), *(one.case.intent or "" for one in inside)])
    return {
        **(scores.accuracy(trials) if trials else {"intent": None, "spread": None}),
        "tested": len(inside),
        **scores.slots(inside, fewest),
        "per_intent": scores.per_intent(inside, names, fewest),
        "confusions": scores.confusions(inside),
        "threshold": round(mean(trial.threshold for trial in trials), 2) if trials else None,
        "confidences": scores.confidences(everything),
        "mistakes": suspects.mistakes(everything),
    }


def _insights(own: Sequence[cases.Case], report: Callable[[float], None]) -> Json:
    return {"odd": suspects.odd(own), "words": words.of(own)}


def _listed(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def _reporter(report: Callable[[Progress], None]) -> Callable[[float], None]:
    shown_at = 0.0

    def show(share: float) -> None:
        nonlocal shown_at
        if time.monotonic() - shown_at >= _REPORT_SECONDS:
            shown_at = time.monotonic()
            report(Progress("Training and testing", 0.02 + 0.96 * share))

    return show
