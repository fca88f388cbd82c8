import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

TABLE = b"greet,hello there\nleave,see you\n"


@pytest.fixture
def bring(api, run_jobs):
    def bring(files, **fields):
        parts = [SimpleUploadedFile(name, data) for name, data in files.items()]
        answer = api.post("/api/v1/domains/travel/import", {"file": parts, **fields})
        run_jobs()
        return (
            api.get(f"/api/v1/jobs/{answer.json()['id']}").json()
            if answer.status_code == 202
            else answer.json()
        )

    return bring


def test_several_files_and_a_choice_of_columns_are_one_import(api, bring):
    columns = json.dumps({"a.csv": {"roles": ["intent", "text"], "header": False}})

    job = bring({"a.csv": TABLE, "b.jsonl": b'{"text": "ta", "intent": "thank"}'}, columns=columns)

    assert (job["state"], job["result"]["added"]["intents"]) == ("done", 3)
    lines = api.get("/api/v1/domains/travel/export?format=jsonl").text.splitlines()
    assert sorted(json.loads(line)["text"] for line in lines) == ["hello there", "see you", "ta"]


@pytest.mark.parametrize("columns", ["[", '{"a.csv": {"roles": ["colour"]}}'])
def test_columns_that_make_no_sense_are_refused(bring, columns):
    assert bring({"a.csv": TABLE}, columns=columns)["error"]["field"] == "columns"


def test_columns_for_a_table_that_is_not_there_fail_the_import(bring):
    job = bring({"a.csv": b"text,intent\nhi,greet\n"}, columns='{"b.csv": {"roles": ["intent", "text"]}}')

    assert job["error"] == "There is no table named “b.csv”. The tables are: a.csv."


def test_unusable_columns_come_back_with_the_table(bring):
    job = bring({"a.csv": TABLE}, columns='{"a.csv": {"roles": ["text", ""]}}')

    assert (job["state"], job["result"]["tables"][0]["rows"][0]) == ("failed", ["greet", "hello there"])


def test_an_unknown_format_lists_the_known_ones(api):
    error = api.get("/api/v1/domains/travel/export?format=pdf").json()["error"]

    assert (error["field"], "rasa, neuralnine, domain" in error["message"]) == ("format", True)
