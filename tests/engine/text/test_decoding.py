import pytest

from engine.errors import EngineError
from engine.text.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["un café à Orléans", "€", "é", '{"größe": "£5"}', "plain"])
def test_a_short_text_reads_the_same_however_it_was_saved(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("language", "text", "code_page"),
    [("ru", "Привет", "cp1251"), ("zh-CN", "你好世界", "gb18030"), ("pl", "żółć", "cp1250")],
)
def test_the_language_chooses_the_code_page(language, text, code_page):
    assert decode(text.encode(code_page), language) == text
    assert decode(text.encode(), language) == text


def test_bytes_in_no_known_encoding_are_refused():
    with pytest.raises(EngineError, match="Save it as UTF-8"):
        decode(b"\x81\x8d\x8f\x90\x9d")
