"""reStructuredText, by way of HTML. A document can neither read files nor bring its own HTML."""

import re

from docutils import core, nodes

from engine import limits
from engine.documents import html
from engine.documents.extracted import Extracted
from engine.errors import DocumentError

LONGEST_CHARACTERS = 2 * limits.MB  # docutils holds some hundred times what it reads

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,
    "raw_enabled": False,
    "halt_level": 5,
    "warning_stream": False,
    "doctitle_xform": False,
    "docinfo_xform": False,
    "embed_stylesheet": False,
    "syntax_highlight": "none",
    "math_output": "LaTeX",
}
_ROLE = re.compile(r":[\w:.-]+:`~?([^`<]+?) ?(?:<[^`]*>)?`|`([^`]+)`_+")
_DIRECTIVE_LINE = re.compile(r"\A\.\. [\w:.-]+::|^ +:[\w-]+:(?: .*)?$", re.MULTILINE)
_WITHOUT_TEXT = re.compile(r"\.\. (?:include|literalinclude|raw|toctree|index|highlight|auto\w+)::")


def read(content: str) -> Extracted:
    if len(content) > LONGEST_CHARACTERS:
        limit = LONGEST_CHARACTERS // limits.MB
        raise DocumentError(f"reStructuredText is limited to {limit} MB. Split it into parts.", "too-large")
    try:
        tree = core.publish_doctree(content, settings_overrides=_SETTINGS)
        _keep_only_text(tree)
        page = core.publish_from_doctree(tree, writer="html5", settings_overrides=_SETTINGS)
    except RecursionError as error:
        raise DocumentError("Its lists or quotations nest too deep. Flatten them.", "too-deep") from error
    return Extracted("", html.to_markdown(page.decode()))


def _keep_only_text(tree: nodes.document) -> None:
    """What docutils does not know, such as Sphinx's directives and roles, keeps its words."""
    for message in list(tree.findall(nodes.system_message)):
        if re.match(r"Line \d+ exceeds the line-length-limit", message[0].astext()):
            raise DocumentError("It has a line of more than 10,000 characters. Break it up.", "too-large")
        source = "\n".join(block.astext() for block in message.findall(nodes.literal_block))
        shown = message["level"] > 2 and not _WITHOUT_TEXT.match(source)
        parts = _DIRECTIVE_LINE.sub("", source).split("\n\n") if shown else []
        message.parent.replace(message, [nodes.paragraph(text=" ".join(part.split())) for part in parts])
    for unknown in list(tree.findall(nodes.problematic)):
        unknown.parent.replace(unknown, nodes.Text(_ROLE.sub(r"\1\2", unknown.astext())))
    for node in list(tree.findall(nodes.Element)):
        # A picture can ask to be embedded, which would read a file.
        if isinstance(node, nodes.image) or "contents" in node["classes"]:
            node.parent.remove(node)
    tree.transform_messages.clear()
