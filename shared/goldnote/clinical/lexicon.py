"""A pack's terms: the phrases that name each thing, with its entity type and concept."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field, model_validator

from goldnote.clinical.files import Items, Written
from goldnote.clinical.phrases import Match, Phrases, spellings
from goldnote.clinical.reading import Reading
from goldnote.graph import Concept, Value


class Term(Written):
    name: str
    group: str = ""
    type: str | None = Field(default=None, description="With none, its phrases are no entity.")
    says: Items
    attributes: dict[str, Value] = {}
    code: str | None = Field(default=None, pattern=r"^\S+ \S+$", description="As `mesh D008168`.")
    sure: bool = Field(default=True, description="Marked wherever found, whatever the model says.")

    def concept(self) -> Concept | None:
        ontology, _, code = (self.code or "").partition(" ")
        name = self.name.replace("_", " ")
        return Concept(ontology=ontology, code=code, term=name) if code else None

    def forms(self) -> Iterator[str]:
        """The spellings that are plain words, and so can fill a template."""
        for phrase in self.says:
            for spelling in spellings(phrase):
                if not any(mark in spelling for mark in ("..", "[", "NUMBER", "COMMA", "END")):
                    yield spelling


class Group(Written):
    """Terms as a file lists them. A term's type is its group's, or else its own name."""

    type: str | None = None
    sure: bool = True
    terms: dict[str, dict[str, Any]]

    @model_validator(mode="before")
    @classmethod
    def _shorthand(cls, value: Any) -> Any:
        if isinstance(value, dict) and isinstance(terms := value.get("terms"), dict):
            full = {k: v if isinstance(v, dict) else {"says": v} for k, v in terms.items()}
            return {**value, "terms": full}
        return value

    def listed(self, group: str) -> Iterator[dict[str, Any]]:
        for name, fields in self.terms.items():
            kind = self.type if "type" in self.model_fields_set else name
            yield {"name": name, "group": group, "type": kind, "sure": self.sure, **fields}


class Lexicon:
    def __init__(self, terms: Sequence[Term]) -> None:
        self._phrases = Phrases((phrase, term) for term in terms for phrase in term.says)

    def find(self, reading: Reading, sentence: range) -> list[Match[Term]]:
        return self._phrases.longest(reading.words, sentence)

    def named(self, words: Sequence[str], within: range) -> Term | None:
        """The term that some words name. In "left-sided effusion" that is the last one."""
        found = self._phrases.longest(words, within)
        return next((match.value for match in reversed(found) if match.value.type), None)
