"""The OBO flat file format, 1.2 and 1.4."""

import re
from collections.abc import Iterator

from goldnote_ontology.loaders.draft import PREFERRED, Draft
from goldnote_ontology.loaders.source import Member

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"(.*)')
_TRAILER = re.compile(r'\s!(?:\s.*)?$|\s\{[\w:/.#-]+=".*\}(?:\s+!.*)?$')
_ESCAPE = re.compile(r"\\(.)")
_SYNONYMS = ("synonym", "exact_synonym", "related_synonym", "broad_synonym", "narrow_synonym")

Stanza = list[tuple[str, str, str]]


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda found: " " if found[1] in "ntW" else found[1], text)


def _plain(value: str) -> str:
    return _unescape(_TRAILER.sub("", value)).strip()


def read(files: list[Member], draft: Draft) -> None:
    for member in files:
        stanzas = _stanzas(member, draft)
        header = {tag: value for _, tag, value in next(stanzas)[2]}
        draft.release = header.get("data-version")
        if name := header.get("ontology", "").removesuffix(".obo"):
            draft.url = f"http://purl.obolibrary.org/obo/{name}.owl"
        for place, kind, stanza in stanzas:
            if kind == "[Term]":
                _term(place, stanza, draft)


def _stanzas(member: Member, draft: Draft) -> Iterator[tuple[str, str, Stanza]]:
    start, kind, stanza = "", "", Stanza()
    for number, line in member.lines(draft.options.encoding):
        place, line = f"{member.name} line {number}", line.strip()
        if line.startswith("["):
            yield start, kind, stanza
            start, kind, stanza = place, _plain(line), []
        elif not line.startswith("!"):
            tag, colon, value = line.partition(":")
            if colon:
                stanza.append((place, tag.strip(), value.strip()))
            else:
                draft.fault(place, "expected a tag, a colon and a value.")
    yield start, kind, stanza


def _term(start: str, stanza: Stanza, draft: Draft) -> None:
    code = next((_plain(value) for _, tag, value in stanza if tag == "id"), "")
    if not code:
        draft.fault(start, "the term has no id.")
        return
    for place, tag, value in stanza:
        if tag == "name":
            draft.term(code, _plain(value), PREFERRED)
        elif tag == "def" or tag in _SYNONYMS:
            if not (quoted := _QUOTED.match(value)):
                draft.fault(place, f"the text of this {tag} must stand in double quotes.")
            elif tag == "def":
                draft.definitions[code] = _unescape(quoted[1])
            elif "obsolete_synonym" not in quoted[2]:
                draft.term(code, _unescape(quoted[1]))
        elif tag == "is_a":
            draft.parent(code, _plain(value))
        elif tag == "alt_id":
            draft.aliases[_plain(value)] = code
        elif tag == "namespace":
            draft.semantic_type(code, _plain(value))
        elif tag == "replaced_by":
            draft.replace(code, _plain(value))
        elif tag == "is_obsolete" and _plain(value) == "true":
            draft.obsolete.add(code)
