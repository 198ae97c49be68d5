"""Everything that serves one version of an ontology."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from goldnote_ontology.index.columns import Progress
from goldnote_ontology.index.lexicon import Lexicon
from goldnote_ontology.index.meaning import Meaning, phrase
from goldnote_ontology.index.spelling import Spelling
from goldnote_ontology.index.terminology import Terminology


@dataclass(eq=False)
class Index:
    terminology: Terminology
    lexicon: Lexicon
    spelling: Spelling
    meaning: Meaning | None = None

    def __post_init__(self) -> None:
        lexicon, starts = self.lexicon, self.terminology.starts
        entries = lexicon.term_entry[lexicon.term_entry >= 0]
        self.entry_forms = np.bincount(entries).astype(np.float32)
        sizes = np.fromiter(map(len, self.terminology.terms), np.int32)
        self.entry_sizes = sizes[lexicon.entry_term]
        self.concept_terms = np.diff(starts).astype(np.float32)
        self.concept_entries = np.searchsorted(lexicon.entry_concept, np.arange(len(starts)))

    @classmethod
    def build(cls, terminology: Terminology, progress: Progress) -> "Index":
        lexicon = Lexicon.build(terminology, progress)
        return cls(terminology, lexicon, Spelling.build(lexicon))

    @classmethod
    def open(cls, folder: Path) -> "Index":
        return cls(Terminology.open(folder), Lexicon.open(folder), Spelling.open(folder))

    def save(self, folder: Path) -> None:
        for part in (self.terminology, self.lexicon, self.spelling):
            part.save(folder)

    def phrases(self) -> list[str]:
        """What is embedded for each entry."""
        return [phrase(self.terminology.terms[term]) for term in self.lexicon.entry_term.tolist()]
