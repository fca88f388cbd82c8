import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from intents.web import markdown


def test_an_upload_with_nothing_in_it_is_refused_at_once(editor, cast):
    files = [SimpleUploadedFile("empty.txt", b"")]

    response = editor.post(reverse("add-source-files", args=["travel"]), {"file": files})

    assert response.json()["error"].startswith("empty.txt is empty.")


def test_corrected_text_shows_at_once_and_can_be_corrected_again(editor, cast, run_jobs):
    editor.post(reverse("add-source-text", args=["travel"]), {"title": "Pets", "text": "Dogs fly free."})
    run_jobs()
    source = cast.domain.sources.get()
    url = reverse("save-source", args=[source.pk])

    editor.post(url, {"field": "markdown", "value": "Cats fly free.", "was": "Dogs fly free."})
    assert "Cats fly free." in editor.get(reverse("source", args=["travel", source.pk]) + "?edit").text
    editor.post(url, {"field": "markdown", "value": "Owls fly free.", "was": "Cats fly free."})
    run_jobs()

    assert cast.domain.sources.get().markdown.strip() == "Owls fly free."


@pytest.mark.parametrize(("line", "block"), [(1, "Title"), (3, "First"), (4, "First"), (7, "two")])
def test_the_block_at_a_passages_line_is_marked(line, block):
    html = markdown.to_html("# Title\n\nFirst\nparagraph\n\n- one\n- two\n", cited_line=line)

    assert html.split('id="cited" class="cited">')[1].startswith(block)


def test_a_document_cannot_run_or_load_anything():
    html = markdown.to_html("<img src=x> ![a](http://example.com/a.png) [b](javascript:alert(1))")

    assert ("<img" in html, 'href="javascript' in html) == (False, False)
