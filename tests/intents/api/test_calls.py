import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests import travel, website


def upload(api, call, name, data, **fields):
    return api.post(f"/api/v1/domains/{call}", {"file": SimpleUploadedFile(name, data), **fields})


def test_a_created_domain_is_listed(api):
    response = api.send("/domains", name="Pizza shop", language="it")

    assert (response.status_code, response.json()["slug"]) == (201, "pizza-shop")
    assert api.get("/api/v1/domains").json() == [
        {"slug": "travel", "name": "Travel", "language": "en", "role": "editor"},
        {"slug": "pizza-shop", "name": "Pizza shop", "language": "it", "role": "owner"},
    ]


@pytest.mark.parametrize(("query", "fields"), [("?mode=replace", {}), ("", {"mode": "replace"})])
def test_what_replaces_a_corpus_is_exported_byte_for_byte(api, run_jobs, query, fields):
    started = upload(api, f"travel/import{query}", "travel.json", travel.FILE, **fields)
    assert (started.status_code, started.json()["state"]) == (202, "queued")
    run_jobs()

    job = api.get(f"/api/v1/jobs/{started.json()['id']}").json()

    assert (job["state"], job["progress"], job["error"], job["result"]["utterances"]) == ("done", 1, None, 20)
    assert api.get("/api/v1/domains/travel/export?format=nlg_intents").content == travel.FILE


def test_a_domain_of_documents_alone_answers_without_training(api, run_jobs):
    api.send("/domains", name="Help")
    assert upload(api, "help/sources", "refunds.txt", b"Refunds take 14 days.").status_code == 202
    run_jobs()

    answer = api.send("/domains/help/chat", text="how long do refunds take").json()

    assert (answer["kind"], answer["reply"]) == ("document", "Refunds take 14 days.")


def test_a_trained_bot_parses_and_keeps_two_clients_conversations_apart(api, run_jobs):
    upload(api, "travel/import", "travel.json", travel.FILE)
    job = api.send("/domains/travel/train").json()
    assert api.send("/domains/travel/train").json()["id"] == job["id"]
    run_jobs()
    assert api.get(f"/api/v1/jobs/{job['id']}").json()["result"]["version"] == 1

    def say(text, **fields):
        return api.send("/domains/travel/chat", text=text, **fields)

    parse = api.send("/domains/travel/parse", text="fly from Goa to Pune").json()
    assert (parse["intent"], [slot["value"] for slot in parse["slots"]]) == ("book_flight", ["Goa", "Pune"])

    a, b = say("book a flight from Goa").json(), say("book a flight to Agra").json()
    assert [(turn["kind"], turn["slots"]) for turn in (a, b)] == [
        ("ask", {"origin": "Goa"}),
        ("ask", {"destination": "Agra"}),
    ]
    assert a["conversation"] != b["conversation"]
    assert ("destination" in a["reply"], "origin" in b["reply"]) == (True, True)
    assert (
        say("Pune", conversation=a["conversation"]).json()["reply"] == "Looking for flights from Goa to Pune."
    )


def test_sources_are_listed_and_deleted(api, run_jobs):
    upload(
        api, "travel/sources", "refunds.txt", b"Refunds take 14 days.", title="Refunds", collection="policy"
    )
    run_jobs()
    (source,) = api.read("/domains/travel/sources")

    assert (source["title"], source["collection"], source["state"]) == ("Refunds", "policy", "ready")
    assert api.delete(f"/api/v1/sources/{source['id']}").status_code == 204
    assert api.read("/domains/travel/sources") == []


def test_a_source_is_fetched_from_its_url(api, run_jobs, settings):
    with website.serve() as site:
        site.pages["/refunds.txt"] = b"Refunds take 14 days."
        settings.FETCH_ALLOWED_HOSTS = ["127.0.0.1"]
        job = api.post("/api/v1/domains/travel/sources", {"url": f"{site.url}/refunds.txt"}).json()
        run_jobs()

    assert api.read(f"/jobs/{job['id']}")["state"] == "done"
    assert [source["state"] for source in api.read("/domains/travel/sources")] == ["ready"]


def test_a_queued_training_is_cancelled(api):
    upload(api, "travel/import", "travel.json", travel.FILE)
    job = api.send("/domains/travel/train").json()

    assert api.send(f"/jobs/{job['id']}/cancel").json()["state"] == "cancelled"


def test_an_owner_deletes_a_domain(cast, api_of):
    owner = api_of(cast.owner)

    assert owner.delete("/api/v1/domains/travel").status_code == 204
    assert owner.read("/domains") == []


def test_an_imported_file_runs_no_code(api, run_jobs, tmp_path):
    corpus = f"nlu:\n- intent: greet\n  examples: !!python/object/apply:os.mkdir ['{tmp_path / 'ran'}']\n"
    job = upload(api, "travel/import", "nlu.yml", corpus.encode()).json()

    run_jobs()

    assert api.read(f"/jobs/{job['id']}")["state"] in ("done", "failed")
    assert list(tmp_path.iterdir()) == []
