"""Two intents too close to call: "Did you mean …?", and the answer to it."""

from engine.dialogue import asking, signals
from engine.dialogue.message import Message
from engine.dialogue.scene import Scene, Step
from engine.dialogue.slots import label
from engine.dialogue.state import Doubt
from engine.results import Parse
from engine.text import tokens

_TOO_CLOSE = 0.15  # between the two best confidences
_ONE_OF_THE_TWO = 0.7  # their sum: below it, neither is likely


def about(scene: Scene, message: Message, parse: Parse) -> Doubt | None:
    if len(parse.ranking) < 2:
        return None
    first, second = parse.ranking[:2]
    # An author who demands more confidence than the two have together wants the fallback.
    enough = max(_ONE_OF_THE_TWO, scene.bot.threshold)
    if first.confidence - second.confidence > _TOO_CLOSE or first.confidence + second.confidence < enough:
        return None
    names = (first.intent, second.intent)
    is_plausible = all(
        scene.allows(name) and signals.uses(scene, scene.intent(name), message) for name in names
    )
    return Doubt(message.text, names) if is_plausible else None


def question(scene: Scene, doubt: Doubt) -> Step:
    first, second = _titles(scene, doubt)
    return Step(
        scene.phrases.say("did_you_mean", first=first, second=second), "confirm", buttons=(first, second)
    )


def chosen(scene: Scene, doubt: Doubt) -> str | None:
    """By its button, its place ("the second"), or a word of its title alone. A yes takes the likelier."""
    message, stems_of = scene.message, scene.knowledge.stems
    titles = _titles(scene, doubt)
    stems = set(stems_of(signals.substance(scene, message)))
    by_button = [tokens.gist(message.text) == tokens.gist(title) for title in titles]
    by_place = [
        bool(places := words.find(message)) and not stems_of(message.without(places))
        for words in (scene.phrases.first, scene.phrases.second)
    ]
    by_word = [
        bool(stems) and stems <= set(stems_of(Message(f"{title} {label(name)}")))
        for name, title in zip(doubt.intents, titles, strict=True)
    ]
    by_yes = [not stems and scene.phrases.yes.opening(message) is not None, False]
    if signals.is_negated(scene, message) and not any(by_button):
        return None
    for picked in (by_button, by_place, by_word, by_yes):
        if sum(picked) == 1:
            return doubt.intents[picked.index(True)]
    return None


def _titles(scene: Scene, doubt: Doubt) -> list[str]:
    titles = [asking.title(scene.intent(name)) for name in doubt.intents]
    return titles if len(set(titles)) == len(titles) else list(doubt.intents)
