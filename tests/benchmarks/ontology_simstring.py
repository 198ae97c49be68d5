"""Markup's method: SimString retrieves by cosine of trigrams, and Levenshtein distance ranks."""

from pysimstring import simstring
from rapidfuzz.distance import Levenshtein


class SimString:
    def __init__(self, terms, folder, threshold):
        folder.mkdir(exist_ok=True)
        self._path, self._threshold, self._codes = str(folder / "terms"), threshold, {}
        for term, code in terms:
            self._codes.setdefault(term.lower(), code)
        writer = simstring.writer(self._path, 3, False, True)
        for term in self._codes:
            writer.insert(term)
        writer.close()
        self._reader = simstring.reader(self._path)
        self._reader.measure, self._reader.threshold = simstring.cosine, threshold

    def map(self, text):
        text = text.lower()
        found = sorted(self._reader.retrieve(text), key=lambda t: Levenshtein.distance(text, t))
        return list(dict.fromkeys(self._codes[term] for term in found))[:5]
