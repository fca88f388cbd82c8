from datetime import timedelta

from django.core.files.base import ContentFile
from django.urls import reverse
from django.utils import timezone

from intents.models import Domain, Endpoint, Utterance
from intents.selectors import diffs
from intents.services import deleted_domains, domains, files, intents, utterances, webhooks

HISTORY = reverse("history", args=["travel"])


def test_a_diff_shows_who_changed_which_words_as_text(desk, editor):
    flight = desk.write("book_flight", "fly to [Goa](destination)")
    change = utterances.reword(flight.utterances.get(), text="<b> to Goa", by=desk.by)

    page = editor.get(HISTORY, {"change": change.pk}).text

    assert "<del>fly</del><ins>&lt;b&gt;</ins> to [Goa](destination)" in page
    assert "editor · <time" in page


def test_a_huge_change_shows_a_part_of_each_table_and_counts_the_rest(desk, django_assert_max_num_queries):
    flight = desk.write("book_flight", *(f"fly {n}" for n in range(4_100)))
    change = intents.delete(flight, by=desk.by)

    with django_assert_max_num_queries(3):
        diff = diffs.of(change)

    assert len(diff.rows) <= diffs.ROWS
    assert len(diff.rows) + diff.left_out == 4_103
    assert sorted(diff.totals) == ["1 intent", "2 slots", "4,100 utterances"]
    assert {(row.noun, row.place) for row in diff.rows} == {
        ("intent", ""),
        ("slot", "book_flight"),
        ("utterance", "book_flight"),
    }


def test_a_long_text_is_shown_around_its_difference():
    pieces = diffs.between("word " * 9_000 + "old end", "word " * 9_000 + "new end")

    assert [piece for piece in pieces if piece.kind != "same"] == [("removed", "old"), ("added", "new")]
    assert sum(len(piece.text) for piece in pieces) < 300


def add_webhook(cast):
    webhooks.add(cast.domain, name="book", url="https://example.com/hook?key=hush", by=cast.owner)
    return Endpoint.objects.get()


def test_no_diff_shows_a_webhooks_secret_or_address(cast, editor):
    endpoint = add_webhook(cast)
    webhooks.delete(endpoint.webhook, by=cast.owner)

    pages = [editor.get(HISTORY, {"change": change.pk}).text for change in cast.domain.changes.all()]

    assert "Deleted webhook" in pages[0]
    assert not any(endpoint.secret in page or "hush" in page for page in pages)


def test_only_an_owner_sees_and_restores_a_deleted_domain(cast, client):
    domains.delete(cast.domain, by=cast.owner)
    restore = reverse("restore-domain", args=["travel"])

    client.force_login(cast.editor)
    assert restore not in client.get("/").text
    assert client.post(restore).status_code == 404
    client.force_login(cast.owner)
    assert restore in client.get("/").text
    assert client.get(client.post(restore).json()["location"]).status_code == 200


def test_after_thirty_days_a_deleted_domain_goes_with_its_files(desk, cast, client, settings):
    desk.write("book_flight", "fly")
    webhooks.delete(add_webhook(cast).webhook, by=cast.owner)
    recent = domains.create(name="Recent", by=cast.owner)
    _, kept = (files.store(one, "sources", ContentFile(b"text")) for one in (cast.domain, recent))
    deletion = domains.delete(cast.domain, by=cast.owner)
    for one, days in ((cast.domain, 30), (recent, 29)):
        Domain.objects.filter(pk=one.pk).update(deleted_at=timezone.now() - timedelta(days=days))
    client.force_login(cast.owner)
    assert client.post(reverse("restore-domain", args=["travel"])).status_code == 404
    assert client.post(reverse("undo", args=[deletion.pk])).status_code == 404

    deleted_domains.purge()

    assert list(Domain.objects.all()) == [recent]
    assert not Utterance.objects.exists()
    assert not Endpoint.objects.exists()
    assert [path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()] == [settings.MEDIA_ROOT / kept]
