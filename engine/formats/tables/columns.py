"""Guessing which column of a table is which, from its header or else from what its cells look like."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import mean

from engine.formats.receipt import Columns

_NAMES = {
    "text": "text utterance question example sentence query phrase pattern message input sample instruction "
    "prompt q trainingphrase userinput usersays usermessage expression texto pregunta pergunta frase ejemplo "
    "exemplo texte exemple enonce frage satz beispiel ausserung domanda testo vraag tekst вопрос текст 问题 "
    "文本 質問 प्रश्न",
    "intent": "intent intentname label tag class intention intencion intencao intento etiqueta absicht "
    "интент намерение 意图 标签",
    "reply": "answer reply replies response output a botresponse respuesta resposta reponse antwort "
    "antworten risposta antwoord ответ 答案 回答 回复 उत्तर",
    "slots": "slots",
    "group": "category topic categoria categorie kategorie thema",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_LONGEST_NAME = 40

Rows = Sequence[Sequence[str]]


def _role(cell: str) -> str:
    """`Question 2`, `QUESTIONS` and `Réponse` are all known."""
    folded = unicodedata.normalize("NFKD", cell[:_LONGEST_NAME].lower())
    name = re.sub(r"[\s\d_.:*#()\u0300-\u036f-]", "", folded)
    return _ROLES.get(name) or (_ROLES.get(name.removesuffix("s"), "") if len(name) > 2 else "")


def named(row: Sequence[str]) -> tuple[str, ...] | None:
    """The roles, if this row is a header that names enough of them."""
    roles = [_role(cell) for cell in row]
    if "text" in roles and "intent" not in roles and "reply" not in roles and "group" in roles:
        roles[roles.index("group")] = "intent"  # beside answers, a category groups many of them
    if "text" not in roles or not {"intent", "reply"} & set(roles):
        return None
    if roles.count("intent") > 1:  # such as an intent and its tags: the plainest name wins
        first = min(
            (at for at, role in enumerate(roles) if role == "intent"),
            key=lambda at: "int" not in row[at].lower(),
        )
        roles = ["" if role == "intent" and at != first else role for at, role in enumerate(roles)]
    return tuple("" if role == "group" else role for role in roles)


def guess(rows: Rows) -> tuple[Columns, bool]:
    """The best guess from rows of one length, and whether it is safe to go by."""
    if roles := named(rows[0]):
        return Columns(roles, header=True), True
    has_header = len(rows) > 1 and any(len(cell) > 1 and _role(cell) for cell in rows[0])
    body = rows[has_header:]
    cells = {at: [row[at] for row in body if row[at]] for at in range(len(rows[0]))}
    wordy = [
        at for at, column in cells.items() if _share(column, lambda cell: any(map(str.isalpha, cell))) > 0.5
    ]
    found = [""] * len(rows[0])
    if len(wordy) < 2:
        return Columns(tuple("text" if at in wordy else "" for at in cells), has_header), False
    first, second = wordy[:2]
    is_safe = len(wordy) == 2
    if _is_labels(cells[second]) != _is_labels(cells[first]):
        label, text = (second, first) if _is_labels(cells[second]) else (first, second)
        found[label], found[text] = "intent", "text"
        # A label that only the first row has may be the name of its column.
        counts = Counter(cells[label])
        if (
            not has_header
            and counts[rows[0][label]] == 1
            and (len(counts) > 1 and sorted(counts.values())[1] > 1)
        ):
            return Columns(tuple(found), header=True), False
    else:
        if _share(cells[second], _is_question) > max(0.5, _share(cells[first], _is_question)):
            first, second = second, first
        found[first], found[second] = "text", "reply"
        is_safe &= _share(cells[first], _is_question) > 0.5 and (has_header or _is_question(rows[0][first]))
    return Columns(tuple(found), has_header), is_safe


def _share(cells: Sequence[str], test: Callable[[str], bool]) -> float:
    return mean(map(test, cells)) if cells else 0


def _is_question(cell: str) -> bool:
    return cell.endswith(("?", "？", "؟"))


def _is_labels(cells: Sequence[str]) -> bool:
    """Names such as `track_order`, or a few short phrases that each come often."""
    if _share(cells, lambda cell: bool(re.fullmatch(r"#?[\w./+-]*\w", cell, re.ASCII))) > 0.9:
        return True
    is_short = _share(cells, lambda cell: len(cell.split()) <= 4 and cell[-1] not in ".!?。！？") > 0.9
    return is_short and 2 * len(set(cells)) <= len(cells)
