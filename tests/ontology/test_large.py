"""Past ten thousand entries, meaning is searched through an inverted file."""

import zlib

import numpy as np

from goldnote.api.ontology import LoadOptions
from goldnote_ontology.browse.search import search
from goldnote_ontology.index.meaning import Meaning, quantise
from goldnote_ontology.index.whole import Index
from goldnote_ontology.loaders.draft import Draft

TABLE = np.random.default_rng(0).normal(size=(997, 32))


def embed(phrases):
    """Any unit vectors will do to test an index."""
    rows = np.array([[zlib.crc32(p.encode()) % 997, zlib.crc32(p.encode()) % 991] for p in phrases])
    vectors = TABLE[rows[:, 0]] + 0.5 * TABLE[rows[:, 1]]
    return 0.5 * vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def test_the_inverted_file_finds_a_phrase_and_keeps_to_a_scope(tmp_path):
    phrases = [f"term {number}" for number in range(24_000)]
    Meaning.build(phrases, np.arange(24_000) // 2, embed, lambda *_: None).save(tmp_path)
    meaning, queries = Meaning.open(tmp_path), quantise(embed(phrases[:100]))
    rows, entries = meaning.search(queries, 30, None)
    assert (rows == entries).sum() >= 95
    rows, entries = meaning.search(queries, 30, np.arange(24_000) % 2 == 0)
    assert (rows == entries).sum() >= 47 and not (entries % 2).any()


def test_a_new_release_embeds_only_what_is_new():
    asked = []

    def counted(phrases):
        asked.extend(phrases)
        return embed(phrases)

    old = Meaning.build(["a", "b", "c"], np.arange(3), embed, lambda *_: None)
    new = Meaning.build(["c", "d", "a"], np.arange(3), counted, lambda *_: None, old)
    assert set(asked[1:]) == {"d"}
    assert (new.vectors == quantise(embed(["c", "d", "a"]))).all()


def test_a_short_prefix_of_many_terms_gives_the_shortest_first():
    draft = Draft(LoadOptions())
    for number in range(20_000, 0, -1):
        draft.term(f"C{number}", f"carcinoma {number}")
    index = Index.build(draft.finish(), lambda *_: None)
    hits = search("car", index, None, 9, None)
    assert {hit.code for hit in hits} == {f"C{number}" for number in range(1, 10)}
