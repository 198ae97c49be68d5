"""The number by which spaCy knows a string: its place among spaCy's symbols, or else its hash."""

import struct

# In the order of spaCy 3's numbering, which its files depend on.
_NAMES = [
    "",
    *("IS_ALPHA", "IS_ASCII", "IS_DIGIT", "IS_LOWER", "IS_PUNCT", "IS_SPACE", "IS_TITLE"),
    *("IS_UPPER", "LIKE_URL", "LIKE_NUM", "LIKE_EMAIL", "IS_STOP", "IS_OOV_DEPRECATED"),
    *("IS_BRACKET", "IS_QUOTE", "IS_LEFT_PUNCT", "IS_RIGHT_PUNCT", "IS_CURRENCY"),
    *(f"FLAG{number}" for number in range(19, 64)),
    *("ID", "ORTH", "LOWER", "NORM", "SHAPE", "PREFIX", "SUFFIX", "LENGTH", "CLUSTER"),
    *("LEMMA", "POS", "TAG", "DEP", "ENT_IOB", "ENT_TYPE", "HEAD", "SENT_START", "SPACY"),
    *("PROB", "LANG", "ADJ", "ADP", "ADV", "AUX", "CONJ", "CCONJ", "DET", "INTJ", "NOUN"),
    *("NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X", "EOL", "SPACE"),
    *(f"DEPRECATED{number:03}" for number in range(1, 277)),
    *("PERSON", "NORP", "FACILITY", "ORG", "GPE", "LOC", "PRODUCT", "EVENT", "WORK_OF_ART"),
    *("LANGUAGE", "LAW", "DATE", "TIME", "PERCENT", "MONEY", "QUANTITY", "ORDINAL"),
    *("CARDINAL", "acomp", "advcl", "advmod", "agent", "amod", "appos", "attr", "aux"),
    *("auxpass", "cc", "ccomp", "complm", "conj", "cop", "csubj", "csubjpass", "dep", "det"),
    *("dobj", "expl", "hmod", "hyph", "infmod", "intj", "iobj", "mark", "meta", "neg", "nmod"),
    *("nn", "npadvmod", "nsubj", "nsubjpass", "num", "number", "oprd", "obj", "obl"),
    *("parataxis", "partmod", "pcomp", "pobj", "poss", "possessive", "preconj", "prep", "prt"),
    *("punct", "quantmod", "relcl", "rcmod", "root", "xcomp", "acl", "ENT_KB_ID", "MORPH"),
    *("ENT_ID", "IDX", "_"),
]
_SYMBOLS = {name: number for number, name in enumerate(_NAMES)}
_MASK, _MIX = 2**64 - 1, 0xC6A4A7935BD1E995


def string_id(string: str) -> int:
    return _SYMBOLS[string] if string in _SYMBOLS else _murmur_64a(string.encode(), seed=1)


def _murmur_64a(data: bytes, seed: int) -> int:
    whole = len(data) & ~7
    state = seed ^ (len(data) * _MIX & _MASK)
    for (block,) in struct.iter_unpack("<Q", data[:whole]):
        block = block * _MIX & _MASK
        state = (state ^ ((block ^ block >> 47) * _MIX & _MASK)) * _MIX & _MASK
    if tail := data[whole:]:
        state = (state ^ int.from_bytes(tail, "little")) * _MIX & _MASK
    state = (state ^ state >> 47) * _MIX & _MASK
    return int(state ^ state >> 47)
