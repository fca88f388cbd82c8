"""Bytes as people save them, turned into text."""

from charset_normalizer import from_bytes

from engine.corpus import base_language
from engine.errors import EngineError

# What Windows saves as "ANSI". Offered every encoding, the library garbles short files.
_LANGUAGES_BY_CODE_PAGE = {
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "cp1250": "bs cs hr hu pl ro sk sl sq",
    "cp1251": "be bg kk mk ru sr uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "gb18030": "zh",
}
_CODE_PAGES = {code: page for page, codes in _LANGUAGES_BY_CODE_PAGE.items() for code in codes.split()}


def decode(data: bytes, language: str = "en") -> str:
    """UTF-8, UTF-16 or the language's Windows code page. EngineError if the bytes are none of them."""
    code_page = _CODE_PAGES.get(base_language(language), "cp1252")
    matches = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", code_page],
        threshold=float("inf"),  # markup and emoji look like noise, but are text
        preemptive_behaviour=False,
    )
    if not matches:
        raise EngineError("This is not text in a known encoding. Save it as UTF-8.", code="not-text")
    # Valid UTF-8 is never an accident, however well its bytes would read in the code page.
    return str(max(matches, key=lambda match: match.encoding == "utf_8"))
