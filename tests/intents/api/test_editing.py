import pytest

from intents.models import Change, Intent, Utterance


@pytest.fixture
def flight(cast):
    return f"/intents/{cast.intent.pk}"


def test_an_intent_is_added_changed_and_deleted(api):
    added = api.send("/domains/travel/intents", name="greet", description="Say hello", exact=True)
    path = f"/intents/{added.json()['id']}"
    assert (added.status_code, added.json()["description"]) == (201, "Say hello")

    changed = api.change(path, name="welcome").json()

    assert (changed["name"], changed["exact"], changed) == ("welcome", True, api.read(path))
    assert api.read("/domains/travel/intents?name=welcome") == [changed]
    assert api.delete(f"/api/v1{path}").status_code == 204
    assert [intent["name"] for intent in api.read("/domains/travel/intents")] == ["book_flight"]


@pytest.mark.parametrize(
    ("body", "refusal"),
    [
        ({"name": "book_flight"}, 409),
        ({"name": " "}, 400),
        ({"name": "new", "descripton": "misspelt"}, 400),
        ({"name": "new", "exact": "yes"}, 400),
        ({"name": "new", "only_after": ["nothing"]}, 400),
    ],
)
def test_a_refused_intent_leaves_nothing_behind(api, fault, body, refusal):
    assert fault(api.send("/domains/travel/intents", **body))[0] == refusal
    assert (Intent.objects.count(), Change.objects.count()) == (1, 0)


def test_a_change_is_in_the_history_under_its_users_name(cast, api, flight):
    api.send(f"{flight}/utterances", text="fly me away")

    assert Change.objects.get().by == cast.editor


@pytest.mark.parametrize(
    ("kind", "body", "change"),
    [
        ("utterances", {"text": "fly"}, "text"),
        ("replies", {"text": "Flying."}, "text"),
        ("slots", {"name": "day"}, "prompt"),
    ],
)
def test_a_change_to_a_row_that_changed_meanwhile_is_refused(api, fault, flight, kind, body, change):
    row = api.send(f"{flight}/{kind}", **body).json()
    path = f"/{kind}/{row['id']}"
    first = api.change(path, **{change: "one"}, revision=row["revision"]).json()

    second = api.change(path, **{change: "two"}, revision=row["revision"])

    assert fault(second)[:2] == (409, "stale-write")
    assert api.change(path, **{change: "two"}, revision=first["revision"]).json()[change] == "two"


def test_a_renamed_slot_takes_its_tags_and_placeholders_along(api, flight):
    said = api.send(f"{flight}/utterances", text="fly from [Goa](origin)").json()
    reply = api.send(f"{flight}/replies", text="From {origin}.").json()

    api.change(f"/slots/{api.read(flight)['slots'][0]['id']}", name="start")

    assert api.read(f"/utterances/{said['id']}")["slots"][0]["name"] == "start"
    assert api.read(f"/replies/{reply['id']}")["text"] == "From {start}."


def test_a_slot_is_added_with_its_settings_and_deleted(api, flight):
    slot = api.send(f"{flight}/slots", name="day", type="date", required=True, buttons=["today"]).json()

    assert api.read(flight)["slots"][-1] == slot
    assert (slot["type"], slot["required"], slot["buttons"]) == ("date", True, ["today"])
    assert api.delete(f"/api/v1/slots/{slot['id']}").status_code == 204
    assert len(api.read(flight)["slots"]) == 2


@pytest.mark.parametrize(
    "body",
    [
        {"text": "🛫 to [Goa](destination)"},
        {"text": "🛫 to Goa", "slots": [{"name": "destination", "start": 5, "end": 8}]},
        {"text": " 🛫 to Goa", "slots": [{"name": "destination", "start": 6, "end": 9, "value": "Goa"}]},
    ],
)
def test_tags_come_as_shorthand_or_as_code_points(api, flight, body):
    added = api.send(f"{flight}/utterances", **body).json()

    assert added["text"] == "🛫 to Goa"
    assert added["slots"] == [{"name": "destination", "start": 5, "end": 8, "value": "Goa"}]
    assert api.read(f"{flight}/utterances") == [added]


@pytest.mark.parametrize(
    "spans", [[(4, 99, None)], [(3, 3, None)], [(-1, 2, None)], [(0, 3, None), (2, 5, None)], [(0, 2, "Goa")]]
)
def test_a_tag_that_fits_nowhere_is_refused(api, fault, flight, spans):
    tags = [{"name": "origin", "start": a, "end": b} | ({"value": v} if v else {}) for a, b, v in spans]

    assert fault(api.send(f"{flight}/utterances", text="to Goa", slots=tags)) == (400, "bad-span", "slots")
    assert not Utterance.objects.exists()


def test_a_reworded_utterance_keeps_its_tags_until_others_are_sent(api, flight):
    path = f"/utterances/{api.send(f'{flight}/utterances', text='to [Goa](destination)').json()['id']}"

    reworded = api.change(path, text="fly to Goa", test_only=True).json()

    assert (reworded["slots"][0]["start"], reworded["test_only"]) == (7, True)
    assert api.change(path, slots=[]).json()["slots"] == []
    assert api.delete(f"/api/v1{path}").status_code == 204
    assert api.read(f"{flight}/utterances") == []


def test_the_same_utterance_is_not_added_twice(api, fault, flight):
    api.send(f"{flight}/utterances", text="fly")

    assert fault(api.send(f"{flight}/utterances", text="fly")) == (409, "repeated", "text")


def test_an_out_of_scope_example_has_no_intent_and_no_tags(api, fault):
    added = api.send("/domains/travel/out-of-scope", text="sing a song").json()

    assert (added["intent"], api.read("/domains/travel/out-of-scope")) == (None, [added])
    assert fault(api.send("/domains/travel/out-of-scope", text="sing [it](song)"))[2] == "slots"


def test_a_reply_keeps_its_conditions_and_a_change_leaves_the_rest(api, flight):
    settings = {"conditions": {"origin": "Goa"}, "samples": {"destination": "Agra"}, "outcome": "failure"}
    added = api.send(f"{flight}/replies", text="None to {destination}.", **settings).json()

    changed = api.change(f"/replies/{added['id']}", buttons=["Retry"], outcome=None).json()

    assert added.items() >= settings.items()
    assert changed == added | {"buttons": ["Retry"], "outcome": None, "revision": added["revision"] + 1}
    assert api.read(f"{flight}/replies") == [changed]
    assert api.delete(f"/api/v1/replies/{added['id']}").status_code == 204


def test_pages_follow_one_another_and_skip_nothing_while_others_edit(cast, api, flight):
    Utterance.objects.bulk_create(
        Utterance(domain=cast.domain, intent=cast.intent, text=text) for text in "abcde"
    )
    url, pages = f"/api/v1{flight}/utterances?limit=2", []

    while url:
        response = api.get(url)
        pages.append("".join(row["text"] for row in response.json()))
        url = response.get("Link", "").removeprefix("<").removesuffix('>; rel="next"')
        Utterance.objects.filter(text="a").delete()

    assert pages == ["ab", "cd", "e"]


@pytest.mark.parametrize("query", ["limit=0", "limit=1001", "after=-1", "after=x"])
def test_a_page_that_cannot_be_is_refused(api, fault, query):
    assert fault(api.get(f"/api/v1/domains?{query}")) == (400, "invalid", query.partition("=")[0])


def test_a_list_of_intents_takes_no_query_for_each(cast, api, django_assert_num_queries):
    Intent.objects.bulk_create(Intent(domain=cast.domain, name=str(number)) for number in range(20))
    api.read("/domains")

    with django_assert_num_queries(4):
        assert len(api.read("/domains/travel/intents")) == 21
