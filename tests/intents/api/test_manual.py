"""Runs the examples of docs/api.md against a real studio."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.clients import Api

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text("utf-8")


@pytest.fixture(scope="module")
def demo(running_studio):
    (api := Api(running_studio)).wait_for_the_demo()
    return api


@pytest.fixture(autouse=True)
def _environment(demo, monkeypatch):
    monkeypatch.setenv("API", demo.url)
    monkeypatch.setenv("TOKEN", demo.token)


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_each_command_answers_with_the_fields_shown_below_it(need):
    need(shutil.which("curl"), "curl is not installed")

    for command, shown in zip(examples("sh"), examples("json"), strict=True):
        answer = subprocess.run(command, shell=True, capture_output=True, check=True).stdout
        assert json.loads(answer).items() >= json.loads(shown).items()


def test_the_script_prints_what_its_comment_says(capsys):
    (script,) = examples("python")

    exec(script, {})

    assert capsys.readouterr().out == script.rpartition("# ")[2]
