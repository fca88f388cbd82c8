import pytest

from intents.services import intents, replies, utterances


class Desk:
    """The cast's editor, at work on the cast's domain."""

    def __init__(self, cast):
        self.domain, self.by = cast.domain, cast.editor

    def intent(self, name):
        return self.domain.intents.get(name=name)

    def write(self, name, *says, answers=()):
        intent = self.domain.intents.filter(name=name).first() or intents.create(
            self.domain, name=name, by=self.by
        )
        if says:
            utterances.add(intent, lines="\n".join(says), by=self.by)
        for text in answers:
            replies.add(intent, text=text, by=self.by)
        return intent

    def said(self, name):
        """In the editor's shorthand. No name: out of scope."""
        written = []
        for text, spans in self.domain.utterances.filter(intent__name=name).values_list("text", "spans"):
            for start, end, slot in reversed(spans):
                text = f"{text[:start]}[{text[start:end]}]({slot}){text[end:]}"
            written.append(text)
        return written

    @property
    def last_change(self):
        return self.domain.changes.first()


@pytest.fixture
def desk(cast):
    return Desk(cast)
