from django.forms import model_to_dict

from intents import statements
from intents.models import Conversation, Domain, Turn
from intents.services import chat


def test_a_loaded_row_equals_the_one_that_the_orm_loads(cast):
    Domain.objects.filter(pk=cast.domain.pk).update(phrases=[["done", "Voilà 🎉"]], keep_logs=False)
    query = f"SELECT {statements.columns(Domain, 'd')} FROM intents_domain d WHERE id = %s"

    loaded = statements.load(Domain, statements.fetch(query, cast.domain.pk))

    assert repr(model_to_dict(loaded)) == repr(model_to_dict(Domain.objects.get(pk=cast.domain.pk)))


def test_inserted_rows_get_their_keys_and_times_and_take_any_text(cast):
    conversation = chat.start(cast.domain)
    turn = Turn(conversation=conversation, domain=cast.domain, text="a\0b", answer={"reply": "c\ud800"})

    statements.insert(conversation)
    statements.insert(turn)

    stored = Turn.objects.get(pk=turn.pk)
    assert (stored.text, stored.answer, stored.at) == ("a\ufffdb", {"reply": "c\ufffd"}, turn.at)
    assert stored.conversation.started_at == conversation.started_at


def test_an_update_tells_whether_a_row_met_its_condition(cast):
    statements.insert(conversation := chat.start(cast.domain))

    def advance():
        changed = {"length": 1, "state": {"at": "%s"}}
        return statements.update(
            Conversation, changed, "id = %s AND length = %s", id=conversation.pk, length=0
        )

    assert [advance(), advance()] == [True, False]
    assert Conversation.objects.get().state == {"at": "%s"}
