"""`python -m tests.installed` installs the project as its users do, and builds a bot with each install.

The environment is new, lies outside the checkout and has no extras. The wheel is of the files as they are,
and the git URL gives the last commit.
"""

import html
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tests import helpdesk
from tests.clients import Api, Editor
from tests.processes import Studio

CHECKOUT = Path(__file__).resolve().parents[1]

_ROUTES = [("Goa", "Pune"), ("Delhi", "Agra"), ("Pune", "Delhi"), ("Agra", "Goa")]
_WAYS = ["book a flight from [{}](origin) to [{}](destination)", "fly from [{}](origin) to [{}](destination)"]
_INTENTS = {
    "greet": (["hello", "hi there", "good morning", "hey"], "Hello!"),
    "book_flight": (
        [way.format(*route) for way in _WAYS for route in _ROUTES],
        "Looking for flights from {origin} to {destination}.",
    ),
}


def main():
    for name in ("PYTHONPATH", "DJANGO_SETTINGS_MODULE"):
        os.environ.pop(name, None)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(folder := Path(scratch))
        venv.create(folder / "environment", with_pip=True, symlinks=True)
        programs = folder / "environment" / "bin"
        pip = [programs / "pip", "--quiet"]
        subprocess.run([*pip, "wheel", "--no-deps", CHECKOUT], check=True)
        (wheel,) = folder.glob("*.whl")
        for number, source in enumerate([wheel, f"git+{CHECKOUT.as_uri()}"]):
            print(f"Installing {source}", flush=True)
            locked = ["--constraint", CHECKOUT / "requirements.lock"]
            subprocess.run([*pip, "install", "--no-compile", *locked, source], check=True)
            use(programs, folder / f"data-{number}")
            subprocess.run([*pip, "uninstall", "--yes", "intent-studio"], check=True)
    print("Both installs did the main job.")


def use(programs, data):
    data.mkdir()
    studio = Studio(data)
    studio.program = [programs / "intent-studio"]
    with studio:
        try:
            api, editor = Api(studio), Editor(studio)
            ask_the_demo(api)
            slug = build_a_bot(api, editor)
            open_every_tab(editor, slug)
            assert "Traceback" not in studio.output
        except BaseException:
            print(studio.output, file=sys.stderr)
            raise
        (export := data / "nlg_intents.json").write_text(api.export(slug))
    subprocess.run([programs / "intent-engine", "validate", export], check=True, stdout=subprocess.DEVNULL)


def ask_the_demo(api):
    api.wait_for_the_demo()
    assert "Mumbai" in api.reply("customer-support", "book me a flight from Delhi to Mumbai for tomorrow")


def build_a_bot(api, editor):
    slug = api.post("/domains", name="Travel")["slug"]
    for name, (utterances, reply) in _INTENTS.items():
        editor.write(f"/domains/{slug}/intents/add", name=name).raise_for_status()
        intent = editor.intents(slug)[-1]
        for text in utterances:
            editor.add_utterance(intent, text).raise_for_status()
        editor.write(f"/intents/{intent}/add-reply", text=reply).raise_for_status()
    api.result(api.add_document(slug, "baggage.md", helpdesk.POLICY))
    api.result(api.train(slug))
    assert api.reply(slug, "fly from Delhi to Goa") == "Looking for flights from Delhi to Goa."
    assert "20 kilograms" in api.reply(slug, "how many kilograms of checked baggage does economy allow")
    return slug


def open_every_tab(editor, slug):
    """With their scripts and styles, which the wheel has to carry."""
    links = re.findall(
        rf'(?:href|src)="(/(?:static|domains/{slug})/[^"]*)"', editor.page(f"/domains/{slug}/").text
    )
    assert "/static/js/studio.js" in links
    for link in set(links):
        assert editor.page(html.unescape(link)).ok, link


if __name__ == "__main__":
    main()
