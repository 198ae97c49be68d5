"""The one matcher and scorer. Agreement, evaluation, adjudication and model scoring all use it.

>>> from goldnote.graph import Entity, Graph
>>> gold = Graph(entities=[Entity(id="a", type="Drug", spans=[(0, 11)])])
>>> found = Graph(entities=[Entity(id="b", type="Drug", spans=[(0, 16)])])
>>> score([(gold, found)], "exact").entities.f1, score([(gold, found)], "overlap").entities.f1
(0.0, 1.0)
"""

from goldnote.matching.matcher import Matching, MatchRule, Pairing, match
from goldnote.matching.radgraph import RadGraphVariant, radgraph_f1
from goldnote.matching.scope import at_level, restrict
from goldnote.matching.scores import FacetScore, Score, Scores, score, summarise
from goldnote.matching.tally import FACETS, Facet, Tally, compare

__all__ = [
    "FACETS",
    "Facet",
    "FacetScore",
    "MatchRule",
    "Matching",
    "Pairing",
    "RadGraphVariant",
    "Score",
    "Scores",
    "Tally",
    "at_level",
    "compare",
    "match",
    "radgraph_f1",
    "restrict",
    "score",
    "summarise",
]
