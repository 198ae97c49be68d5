"""Spell out a mention's abbreviations from the document that holds it.

The search for a definition follows Schwartz and Hearst (2003), in both orders: `long form (LF)`
and `LF (long form)`. It also reads `(long form, LF)` and `long form (another name; LF)`.
"""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from goldnote.tagging import term_key
from goldnote_ontology.index.words import IGNORED

# The longest term of the ontology that a phrase ends with, if any.
LastTerm: TypeAlias = Callable[[str], str | None]

_SHORT = r"[\w-]{0,10}[A-Z][\w-]{0,10}[A-Z\d][\w-]{0,12}"
_CANDIDATE = re.compile(rf"(?<![\w-]){_SHORT}")
_ASIDE = re.compile(rf" ?[(\[] ?{_SHORT} ?[)\]]")
_CLAUSE_END = re.compile(r"[.;:!?]\s|[()\[\]]|\n\s*\n")
_OPENED = re.compile(r"[(\[]\s*(?:([^()\[\]]{2,100})(?:[,;/]| or)\s*)?$")
_CLOSED = re.compile(r"s?(?: type \w+)?\s*[()\];,/]| or ")
_EXPLAINED = re.compile(r"s?\s*(?:[(\[]([^()\[\],;]{4,100})[)\],;]|=\s*([^.,;=\n]{4,100}))")
_SUBTYPE = re.compile(r"(?<=[A-Z]{2})\d+$")
_NUMBER = re.compile(r"\d|\b[IVX]+\b(?!-)")
_LONGEST = 12
_MENTION = 300
_OCCURRENCES = 50


def expand(mention: str, context: str, last_term: LastTerm) -> str | None:
    """None if the document defines nothing in the mention."""
    if mention[1:].islower() or len(mention) > _MENTION:
        return None

    def spell(found: re.Match[str]) -> str:
        if whole := _definition(found[0], context, last_term):
            return whole
        parts = found[0].split("-")
        if len(parts) == 1:
            return found[0]
        return "-".join(_CANDIDATE.sub(spell, part) for part in parts)

    # `Adenomatous polyposis coli (APC) tumours` already says it all.
    expanded = _definition(mention, context, last_term) or _CANDIDATE.sub(
        spell, _ASIDE.sub("", mention) or mention
    )
    # A definition may use another abbreviation: `attenuated FAP (AFAP)`.
    return _CANDIDATE.sub(spell, expanded) if expanded != mention else None


def spells(short: str, long: str) -> bool:
    """Whether the letters run through the phrase in order, and start each of its main words."""
    letters = "".join(filter(str.isalnum, short.lower()))
    starts = iter(letters)
    main = [word for word in term_key(long).split() if word not in IGNORED]
    return _long_form(short, long) == long and all(word[0] in starts for word in main)


def _definition(short: str, context: str, last_term: LastTerm) -> str | None:
    """`Long QT syndrome (LQT3)` leaves the subtype's number to the abbreviation."""
    long = _written_out(short, context, last_term)
    if long and (number := _SUBTYPE.search(short)) and not _NUMBER.search(long):
        return f"{long} {number[0]}"
    return long


def _written_out(short: str, context: str, last_term: LastTerm) -> str | None:
    short = short.removesuffix("s") if short[:-1].isupper() else short
    if not 2 <= len(short) <= _LONGEST or short[1:].islower():
        return None
    guess = None
    for at in _occurrences(short, context):
        end = at + len(short)
        opened = _CLOSED.match(context, end) and _OPENED.search(context, max(0, at - 110), at)
        if opened:
            before = _CLAUSE_END.split(context[max(0, at - 300) : opened.start()])[-1]
            for phrase in filter(None, (opened[1], before)):
                words = phrase.split()[-min(len(short) + 5, 2 * len(short) + 1) :]
                if long := _by_initials(short, words) or _long_form(short, " ".join(words)):
                    return long
            guess = guess or _akin(short, before, last_term)
        if not context[at - 1 : at].isalnum() and (after := _EXPLAINED.match(context, end)):
            inside = (after[1] or after[2]).strip()
            if _long_form(short, inside) == inside:
                return inside
    return guess


def _occurrences(short: str, context: str) -> Iterator[int]:
    at = -1
    for _ in range(_OCCURRENCES):
        if (at := context.find(short, at + 1)) < 0:
            return
        yield at


def _by_initials(short: str, words: list[str]) -> str | None:
    """One word for each letter is the surest reading, though it may not be the shortest."""
    last = words[-len(short) :]
    return " ".join(last) if "".join(word[0] for word in last).lower() == short.lower() else None


def _long_form(short: str, before: str) -> str | None:
    """The shortest end of `before` that has the letters in order, the first starting a word."""
    letters = [letter for letter in short.lower() if letter.isalnum()]
    folded = before.lower()
    if len(folded) != len(before):
        before = folded
    at = len(folded)
    for number, letter in reversed(list(enumerate(letters))):
        at = folded.rfind(letter, 0, at)
        while number == 0 and at > 0 and folded[at - 1].isalnum():
            at = folded.rfind(letter, 0, at)
        if at < 0:
            return None
    long = before[before.rfind(" ", 0, at + 1) + 1 :]
    return long if len(long) > len(short) + 2 and short not in long else None


def _akin(short: str, before: str, last_term: LastTerm) -> str | None:
    """`Myotonic dystrophy (DM)` takes its letters from Latin, in another order."""
    term = last_term(before.rstrip())
    starts = {word[0] for word in term_key(term or "").split()}
    letters = set(filter(str.isalpha, short.lower()))
    return term if 2 * len(starts & letters) > len(letters) else None
