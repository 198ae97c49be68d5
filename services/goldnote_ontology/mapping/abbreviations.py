"""Spell out a mention's abbreviations from the document that holds it.

The search for a definition follows Schwartz and Hearst (2003), in both orders: `long form (LF)`
and `LF (long form)`.
"""

import re
from collections.abc import Callable
from typing import TypeAlias

# The longest term of the ontology that a phrase ends with, if any.
LastTerm: TypeAlias = Callable[[str], str | None]

_SHORT = r"[\w-]{0,10}[A-Z][\w-]{0,10}[A-Z\d][\w-]{0,12}"
_CANDIDATE = re.compile(rf"(?<![\w-]){_SHORT}")
_ASIDE = re.compile(rf" ?[(\[] ?{_SHORT} ?[)\]]")
_CLAUSE_END = re.compile(r"[.;:!?]\s|[()\[\]]|\n\s*\n")
_OPENED = re.compile(r"[(\[]\s*$")
_CLOSED = re.compile(r"s?\s*[)\];,]")
_EXPLAINED = re.compile(r"s?\s*(?:[(\[]([^()\[\]]{4,100})[)\]]|=\s*([^.,;=\n]{4,100}))")
_LONGEST = 12
_OCCURRENCES = 50


def expand(mention: str, context: str, last_term: LastTerm) -> str | None:
    """None if the document defines nothing in the mention."""
    if mention[1:].islower():
        return None
    if len(mention) <= _LONGEST and (whole := _definition(mention, context, last_term)):
        return whole

    def spell(found: re.Match[str]) -> str:
        if whole := _definition(found[0], context, last_term):
            return whole
        parts = found[0].split("-")
        if len(parts) == 1:
            return found[0]
        return "-".join(_CANDIDATE.sub(spell, part) for part in parts)

    # `Adenomatous polyposis coli (APC) tumours` already says it all.
    expanded = _CANDIDATE.sub(spell, _ASIDE.sub("", mention) or mention)
    return expanded if expanded != mention else None


def _definition(short: str, context: str, last_term: LastTerm) -> str | None:
    short = short.removesuffix("s") if short[:-1].isupper() else short
    if not 2 <= len(short) <= _LONGEST or short[1:].islower():
        return None
    at = -1
    for _ in range(_OCCURRENCES):
        if (at := context.find(short, at + 1)) < 0:
            break
        end = at + len(short)
        if _CLOSED.match(context, end) and (opened := _OPENED.search(context, max(0, at - 4), at)):
            before = _CLAUSE_END.split(context[max(0, at - 200) : opened.start()])[-1]
            words = before.split()[-min(len(short) + 5, 2 * len(short)) :]
            if long := _long_form(short, " ".join(words)) or _unordered(short, words, last_term):
                return long
        elif not context[at - 1 : at].isalnum() and (after := _EXPLAINED.match(context, end)):
            inside = (after[1] or after[2]).strip()
            if _long_form(short, inside) == inside:
                return inside
    return None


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
    return long if len(long) > len(short) + 2 and short not in long.split() else None


def _unordered(short: str, words: list[str], last_term: LastTerm) -> str | None:
    """`Myotonic dystrophy (DM)` takes its letters from Latin, in another order."""
    term = last_term(" ".join(words))
    starts = {word[0] for word in re.findall(r"\w+", (term or "").lower())}
    return term if 2 * len(starts & set(short.lower())) > len(set(short)) else None
