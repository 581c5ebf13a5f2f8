"""Bytes as text. A table has too few words to tell code pages apart, so the user's language narrows them."""

import re

from ..core.errors import InputError
from .words import quoted

ENCODINGS = {  # those worth offering, with the names that people know them by
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "cp1252": "Western European",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1254": "Turkish",
    "cp1258": "Vietnamese",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp932": "Japanese",
    "cp949": "Korean",
}
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_LATIN = {
    "bs|cs|hr|hu|pl|ro|sk|sl|sq|sr-latn": "cp1250",
    "et|lt|lv": "cp1257",
    "az|tr": "cp1254",
    "vi": "cp1258",
}
_OTHER_SCRIPTS = {
    "be|bg|kk|ky|mk|mn|ru|sr(?!-latn)|uk": ("cp1251", "koi8-r"),
    "el": ("cp1253",),
    "he": ("cp1255",),
    "ar|fa|ur": ("cp1256",),
    "th": ("cp874",),
    "zh-(hant|tw|hk|mo)": ("big5hkscs",),
    "zh": ("gb18030",),
    "ja": ("cp932", "euc_jis_2004"),
    "ko": ("cp949",),
}
_NOT_WESTERN = re.compile(
    r"""(?=[\x80-\xff]) (?:
      [\x80-\xff]{3}                                  # Western accents come singly or in pairs
    | [\x81\x8d\x8f\x90\x9a\x9d-\x9f\xdd\xde\xf0\xfd\xfe]  # ð, ý, þ, š and ž are rare
    | (?<=[a-zA-Z])[\xb3\xb9\xbe\xbf][a-z] | (?<=[aeiouy])\xb3  # ³ or ¿ in a word
    | \x9c(?![ui]) | \xf5(?!e) | \xf1(?![aeiou\xe1-\xfa])       # œ, õ and ñ lead to certain vowels
    | \xe8[aiouk\xe1\xed] | (?<![a-zA-Z\x80-\xff])\xe8[a-z] | [\xec\xf9][a-z] | \xf8[\xe1\xed]  # č, ě, ů, ř
    )""".encode("ascii", "ignore"),
    re.VERBOSE,
)


def guess_encoding(content: bytes, language: str) -> str:
    import chardet

    pages = _code_pages(language, content)
    found = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.ALL if pages else chardet.EncodingEra.MODERN_WEB,
        include_encodings=pages and (*_UNICODE, *pages),
        no_match_encoding=pages[0] if pages else "cp1252",
        max_bytes=len(content),
        prefer_superset=bool(not pages),
        compat_names=False,
    )["encoding"]
    if found is None:
        raise InputError("This file is neither a spreadsheet nor text. Save the table as .xlsx or .csv.")
    return "utf-8" if found in ("ascii", "utf-8-sig") else found


def decode(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding, errors="replace").removeprefix("\ufeff")
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding {quoted(encoding)}. Choose from {', '.join(ENCODINGS)}."
        ) from None


def _code_pages(language: str, content: bytes) -> tuple[str, ...] | None:
    """Those that spreadsheets save in, for a language such as fr-FR or zh_CN. None allows any."""
    tag = language.lower().replace("_", "-")
    for tags, pages in _OTHER_SCRIPTS.items():
        if re.match(rf"({tags})\b", tag):
            return pages
    page = next((page for tags, page in _LATIN.items() if re.match(rf"({tags})\b", tag)), "cp1252")
    foreign = page == "cp1252" and not content.isascii() and _NOT_WESTERN.search(content)
    return None if foreign else (page,)
