"""UMLS names languages by three letters, and the other formats by two."""

from collections.abc import Callable

from goldnote.api.ontology import LoadOptions

_UMLS = {
    "ara": "ar", "baq": "eu", "chi": "zh", "cze": "cs", "dan": "da", "dut": "nl", "eng": "en",
    "est": "et", "fin": "fi", "fre": "fr", "ger": "de", "gre": "el", "heb": "he", "hun": "hu",
    "ice": "is", "ita": "it", "jpn": "ja", "kor": "ko", "lav": "lv", "lit": "lt", "nor": "no",
    "pol": "pl", "por": "pt", "rus": "ru", "scr": "hr", "spa": "es", "swe": "sv", "tur": "tr",
    "ukr": "uk",
}  # fmt: skip


def _short(language: str) -> str:
    language = language.lower().partition("-")[0]
    return _UMLS.get(language, language)


def language_filter(options: LoadOptions, default: str = "en") -> Callable[[str | None], bool]:
    """Whether to keep a term in some language. One that states none is kept."""
    wanted = {_short(language) for language in options.languages or [default]}
    return lambda language: not language or _short(language) in wanted
