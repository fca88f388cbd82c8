"""Talks to a real studio over HTTP, as a script and as a signed-in editor would."""

import json
import re

import requests

from tests.processes import wait_for

PATIENCE = 120


class Api:
    def __init__(self, studio, token=None):
        self.url = f"{studio.url}/api/v1"
        self.token = token or studio.manage("token", "admin").strip()

    def call(self, method, path, **options):
        headers = {"Authorization": f"Bearer {self.token}"}
        return requests.request(method, self.url + path, headers=headers, timeout=PATIENCE, **options)

    def get(self, path):
        return _succeeded(self.call("GET", path))

    def post(self, path, **body):
        return _succeeded(self.call("POST", path, json=body))

    def upload(self, path, name, data):
        return _succeeded(self.call("POST", path, files={"file": (name, data)}))

    def job(self, job):
        return self.get(f"/jobs/{job['id']}")

    def outcome(self, job):
        return wait_for(lambda: (now := self.job(job))["state"] not in ("queued", "running") and now)

    def result(self, job):
        over = self.outcome(job)
        assert (over["state"], over["error"]) == ("done", None), over
        return over["result"]

    def wait_for_the_demo(self):
        """Its training, then its twelve documents."""
        for number in range(1, 14):
            self.result({"id": number})

    def create_domain(self, name, corpus):
        slug = self.post("/domains", name=name)["slug"]
        self.result(self.upload(f"/domains/{slug}/import", "corpus.json", corpus))
        return slug

    def add_document(self, slug, name, text):
        return self.upload(f"/domains/{slug}/sources", name, text.encode())

    def train(self, slug):
        return self.post(f"/domains/{slug}/train")

    def reply(self, slug, text):
        return self.post(f"/domains/{slug}/chat", text=text)["reply"]

    def export(self, slug):
        return json.dumps(self.get(f"/domains/{slug}/export"), ensure_ascii=False)


class Editor:
    """The admin in a browser."""

    def __init__(self, studio):
        self.url = studio.url
        with requests.Session() as session:
            session.get(studio.new_sign_in_link()).raise_for_status()
            self.cookies = session.cookies.get_dict()

    def page(self, path):
        return requests.get(self.url + path, cookies=self.cookies, timeout=PATIENCE)

    def write(self, path, **fields):
        headers = {"X-CSRFToken": self.cookies["csrftoken"]}
        return requests.post(self.url + path, fields, headers=headers, cookies=self.cookies, timeout=PATIENCE)

    def intents(self, slug):
        """Their ids, oldest first."""
        return sorted(set(map(int, re.findall(r"/intents/(\d+)/", self.page(f"/domains/{slug}/").text))))

    def add_utterance(self, intent, text):
        return self.write(f"/intents/{intent}/add-utterance", text=text)


def _succeeded(response):
    assert response.ok, (response.status_code, response.text)
    return response.json()
