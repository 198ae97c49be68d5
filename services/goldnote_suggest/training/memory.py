"""Build what a model remembers: words, phrases, term lists and concepts."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from goldnote.graph import Concept
from goldnote.matching import restrict
from goldnote.model.card import Card
from goldnote.model.concepts import Concepts, attribute_cues, phrase_cue
from goldnote.model.layout import Array, Layout, Sentence, find
from goldnote.model.lexicon import PHRASE_TOKENS, Lexicon, Matches, occurrences, places
from goldnote.tagging import Tagger, term_key
from goldnote.templates import Item, Templates
from goldnote_suggest.training.corpus import Corpus
from goldnote_suggest.training.examples import Example
from goldnote_suggest.training.variations import spelt

_LISTS = 48
_VOCABULARY = 60_000
_TERM_PRECISION = 0.6


def word_lists(templates: Templates, card: Card) -> list[Array]:
    """The phrase hashes of each term list, each plain word list and each attribute's values."""
    lists = [[item.text for item in each.entries()] for each in templates.terms.values()]
    others = [
        [item.text for item in each.entries() if not {"{", "["} & set(item.text)]
        for each in templates.lists.values()
    ]
    others += [
        sorted({*slot.known, *map(spelt, slot.known.values())})
        for slot in card.slots
        if slot.copies == "word"
    ]
    lists += sorted((each for each in others if len(each) >= 4), key=len, reverse=True)[:_LISTS]
    hashed = []
    for texts in lists:
        layout = Layout([Sentence(text) for text in texts])
        first = layout.offsets[(layout.sizes > 0) & (layout.sizes <= PHRASE_TOKENS)]
        hashed.append(layout.phrases(first, layout.end[first] - 1))
    return hashed


def vocabulary(corpus: Corpus) -> Array:
    """Features that occur twice; the rest teach the network what an unknown word is like."""
    counted = corpus.layout.live & ~corpus.varied[corpus.layout.row]
    keys, counts = np.unique(corpus.layout.features[counted], return_counts=True)
    counts[keys == 0] = 0
    top = np.argsort(-counts, kind="stable")[:_VOCABULARY]
    return np.sort(keys[top[counts[top] > 1]])


def remember(
    corpus: Corpus, card: Card, words: Array, lists: list[Array], rows: Array
) -> tuple[Lexicon, Matches]:
    """How often each phrase in these rows was given each type.

    For training, a document's own counts are left out. The network then trusts the memory
    only as far as it holds for new documents.
    """
    layout, types = corpus.layout, len(card.types)
    counted = rows & ~(corpus.generated | corpus.open | corpus.varied)
    table = [
        (gold.first, gold.last, card.types.index(gold.type))
        for gold in corpus.gold
        if counted[gold.row] and gold.last - gold.first < PHRASE_TOKENS
    ]
    starts, ends, kinds = np.array(table, np.int64).reshape(-1, 3).T
    phrases = np.unique(np.concatenate([layout.phrases(starts, ends), *lists]))
    first, last, which = occurrences(layout, phrases)
    counts = np.zeros((len(first), types + 1), np.float32)
    counts[find(places(first, last), places(starts, ends)) - 1, kinds] = 1
    counts[:, -1] = counted[layout.row[first]]

    total = np.zeros((len(phrases), types + 1), np.float32)
    np.add.at(total, which, counts)
    document = corpus.document[layout.row[first]]
    _, pair = np.unique(document * len(phrases) + which, return_inverse=True)
    own = np.zeros_like(counts)
    np.add.at(own, pair, counts)
    listed = np.zeros((len(phrases), len(lists) + 1), np.float32)
    for column, keys in enumerate(lists):
        listed[phrases.searchsorted(keys), column] = 1

    def weights(counts: Array, listed: Array) -> Array:
        return np.hstack([counts[:, :-1] / (counts[:, -1:] + 0.5), listed]).astype(np.float16)

    matches = Matches(layout.size, first, last, weights(total[which] - own[pair], listed[which]))
    return Lexicon(words, phrases, weights(total, listed)), matches


def write(
    folder: Path,
    corpus: Corpus,
    rows: Array,
    card: Card,
    lexicon: Lexicon,
    templates: Templates,
    coded: Mapping[str, Sequence[Item]],
) -> None:
    """All of a model's folder but its networks, as these rows taught it."""
    examples = [corpus.examples[at] for at in np.unique(corpus.example[rows & ~corpus.varied])]
    card.terms, card.term_scores = _trusted_terms(examples, card, templates)
    lexicon.save(folder / "lexicon.npz")
    known = _concepts(examples, coded).model_dump_json(exclude_defaults=True)
    (folder / "concepts.json").write_text(known, "utf-8")
    (folder / "model.json").write_text(card.model_dump_json(), "utf-8")


def _trusted_terms(
    examples: Sequence[Example], card: Card, templates: Templates
) -> tuple[dict[str, list[str]], dict[str, float]]:
    """A term list is suggested outright for as long as annotators mostly agree with it."""
    terms = {
        kind: [item.text for item in each.entries()]
        for kind, each in templates.terms.items()
        if kind in card.types
    }
    tagger = Tagger((term, kind) for kind, listed in terms.items() for term in listed)
    hits, matches = Counter[str](), Counter[str]()
    for example in (each for each in examples if terms and not each.open):
        regions, covered = example.coverage.regions, example.coverage.entities
        for start, end, kinds in tagger.find(example.text):
            if regions is None or any(a <= start and end <= b for a, b in regions):
                near = {e.type for e in example.graph.entities if e.start < end and start < e.end}
                asked = {kind for kind in kinds if covered is None or kind in covered}
                matches.update(asked)
                hits.update(asked & near)
    scores = {kind: round((hits[kind] + 3) / (matches[kind] + 4), 3) for kind in terms}
    scores = {kind: score for kind, score in scores.items() if score >= _TERM_PRECISION}
    return {kind: terms[kind] for kind in scores}, scores


def _concepts(examples: Sequence[Example], coded: Mapping[str, Sequence[Item]]) -> Concepts:
    """What annotators chose comes first, then the codes of listed terms."""
    known: dict[tuple[str, str], Concept] = {}
    votes: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    loose, types = set(), set()

    def identify(concept: Concept) -> tuple[str, str]:
        key = (concept.ontology, concept.code or concept.term)
        known.setdefault(key, concept)
        return key

    for example in examples:
        for entity in restrict(example.graph, example.coverage.regions).entities:
            if entity.concepts:
                text = " ".join(example.text[start:end] for start, end in entity.spans)
                shared = attribute_cues(entity.type, entity.attributes)
                loose.update(shared)
                types.add(entity.type)
                for cue in (phrase_cue(entity.type, term_key(text)), *shared):
                    votes[cue][identify(entity.concepts[0])] += 1
    chosen = {}
    for kind, items in coded.items():
        for item in items:
            if item.concept:
                types.add(kind)
                chosen[phrase_cue(kind, term_key(item.text))] = (identify(item.concept), 0.62)
    for cue, counted in votes.items():
        key, count = counted.most_common(1)[0]
        share = count / (counted.total() + (1 if cue in loose else 0.2))
        if cue not in loose or share > 0.6:
            chosen[cue] = (key, round(share, 3))
    order = {key: at for at, key in enumerate(known)}
    cues = {cue: (order[key], share) for cue, (key, share) in chosen.items()}
    return Concepts(concepts=list(known.values()), types=sorted(types), cues=cues)
