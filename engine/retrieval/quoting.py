"""Choose what to quote: the best sentence, and no more around it than the question calls for."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from engine.retrieval.contents import Contents
from engine.retrieval.ranking import Ranking

_PASSAGE_CHARACTERS = 500
_RUN_ON_CHARACTERS = 300  # of prose that is quoted only because it follows
_MOST_SENTENCES = 3  # that are picked for their own score
_WORTH_ADDING = 0.8
_ASKED_BY_HEADING = 0.6


def choose(best: int, ranking: Ranking, contents: Contents) -> list[int]:
    """Sentence numbers, in reading order."""
    block = int(contents.sentence_block[best])
    section = contents.block_section[block]
    opens_section = best == 0 or contents.block_section[contents.sentence_block[best - 1]] != section
    if opens_section and ranking.headings[section] >= _ASKED_BY_HEADING * ranking.own[best] > 0:
        chosen = [best]
        following = _onward(best, contents)  # the heading is the question, and what follows is its answer
    else:
        chosen = _with_rivals(best, ranking, contents)
        following = _onward(chosen[-1], contents) if _introduces(chosen[-1], contents) else iter(())
    for sentence in following:
        listed = contents.block_is_item[contents.sentence_block[sentence]]
        limit = _PASSAGE_CHARACTERS if listed else _RUN_ON_CHARACTERS
        if len(contents.sentences[sentence]) > _room(chosen, contents, limit):
            break
        chosen.append(sentence)
    return chosen


def join(chosen: list[int], contents: Contents) -> str:
    parts = [contents.sentences[chosen[0]]]
    for previous, sentence in pairwise(chosen):
        if contents.sentence_block[sentence] != contents.sentence_block[previous]:
            parts.append("\n")
        else:
            parts.append(" " if sentence == previous + 1 else " … ")
        parts.append(contents.sentences[sentence])
    return "".join(parts)


def block_of(sentence: int, contents: Contents) -> range:
    block = contents.sentence_block[sentence]
    return range(*contents.sentence_block.searchsorted([block, block + 1]))


def _with_rivals(best: int, ranking: Ranking, contents: Contents) -> list[int]:
    """Add the sentences of the block that score nearly as well, or have words of the question that it lacks.

    The more of the question is left unmatched, the readier another sentence is taken.
    """
    block, hits = block_of(best, contents), ranking.hits
    if len(block) == 1 or ranking.own[best] <= 0:
        return [best]
    inside = np.flatnonzero((hits.units >= block.start) & (hits.units < block.stop))
    has = np.zeros((len(block), len(hits.shares)), bool)  # (sentences, words)
    has[hits.units[inside] - block.start, hits.words[inside]] = True
    closeness = ranking.own[block.start : block.stop] / ranking.own[best]
    lengths = np.array([len(sentence) for sentence in contents.sentences[block.start : block.stop]])
    chosen, unmatched = [best], hits.shares
    while len(chosen) < _MOST_SENTENCES:
        latest = chosen[-1] - block.start
        unmatched = unmatched * ~has[latest]
        closeness[latest] = -np.inf
        worth = np.where(lengths <= _room(chosen, contents), closeness + has @ unmatched + unmatched.sum(), 0)
        rival = int(worth.argmax())
        if worth[rival] <= _WORTH_ADDING or closeness[rival] <= 0:
            break
        chosen.append(block.start + rival)
    return sorted(chosen)


def _onward(start: int, contents: Contents) -> Iterator[int]:
    """The rest of a sentence's block, and of the list that it introduces or belongs to."""
    for previous, sentence in pairwise(range(start, len(contents.sentences))):
        above, block = contents.sentence_block[previous], contents.sentence_block[sentence]
        listed = contents.block_is_item[block] and contents.block_is_item[above]
        goes_on = listed or _introduces(previous, contents)
        if block != above and not (
            goes_on and contents.block_section[block] == contents.block_section[above]
        ):
            return
        yield sentence


def _introduces(sentence: int, contents: Contents) -> bool:
    return contents.sentences[sentence].endswith((":", "："))


def _room(chosen: list[int], contents: Contents, limit: int = _PASSAGE_CHARACTERS) -> int:
    return limit - sum(len(contents.sentences[sentence]) for sentence in chosen)
