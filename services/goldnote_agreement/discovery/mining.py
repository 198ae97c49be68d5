"""Topics by latent Dirichlet allocation, and phrases that nobody has annotated."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from goldnote.api.agreement_discovery import Phrase, Topic
from goldnote.graph import Span

# scikit-learn's list holds words that name anatomy and findings.
STOP_WORDS = ENGLISH_STOP_WORDS - {"back", "side", "thick", "thin", "full", "empty", "front", "top"}
_WORD = r"[^\W\d_][^\W_]+(?:-[^\W_]+)*"
_RUN = re.compile(rf"\b{_WORD}(?: +{_WORD})*")
# De-identified corpora write a run of X for what they removed.
_REDACTED = re.compile(r"x{3,}")
LONGEST = 4


def _runs(text: str) -> Iterator[list[str]]:
    """Words in a row, broken at punctuation, numbers, line ends and stop words."""
    for found in _RUN.findall(text.lower()):
        run: list[str] = []
        for word in [*found.split(), "the"]:
            if word not in STOP_WORDS and not _REDACTED.fullmatch(word):
                run.append(word)
            elif run:
                yield run
                run = []


def topics(texts: Sequence[str], count: int, seed: int) -> list[Topic]:
    words = [[word for run in _runs(text) for word in run] for text in texts]
    spread = Counter(word for each in words for word in set(each))
    # A word in most documents separates none of them.
    most = len(texts) * 0.6 if len(texts) > 10 else len(texts)
    vocabulary = sorted(
        (w for w, n in spread.items() if 2 <= n <= most), key=lambda w: (-spread[w], w)
    )
    if not (vocabulary := vocabulary[:5_000]):
        return []
    counts = CountVectorizer(analyzer=iter, vocabulary=vocabulary).transform(words)
    model = LatentDirichletAllocation(min(count, len(texts)), max_iter=15, random_state=seed)
    shares = model.fit_transform(counts).mean(axis=0)
    weights = model.components_ / model.components_.sum(axis=1, keepdims=True)
    # Weighing in how much a word belongs to one topic keeps common words from heading them all.
    relevance = weights / (weights.T @ shares) ** 0.4
    return [
        Topic(words=[vocabulary[w] for w in relevance[n].argsort()[::-1][:10]], share=shares[n])
        for n in shares.argsort()[::-1]
    ]


def phrases(
    documents: Sequence[tuple[str, Sequence[Span]]], limit: int, known: set[str]
) -> list[Phrase]:
    """Ranked by documents and length. What is annotated anywhere, or `known`, is left out."""
    counts: Counter[tuple[str, ...]] = Counter()
    spread: Counter[tuple[str, ...]] = Counter()
    covered = {tuple(term.lower().split()) for term in known}
    for text, spans in documents:
        covered.update(tuple(text[start:end].lower().split()) for start, end in spans)
        found = [
            tuple(run[at : at + size])
            for run in _runs(_outside(text, spans))
            for size in range(1, LONGEST + 1)
            for at in range(len(run) - size + 1)
        ]
        counts.update(found)
        spread.update(set(found))
    # A phrase that nearly always stands inside a longer one is no phrase of its own.
    nested = {
        part
        for words, count in counts.items()
        for part in (words[1:], words[:-1])
        if spread[words] > 1 and count >= 0.8 * counts[part]
    }
    kept = [w for w, n in spread.items() if n > 1 and w not in nested and w not in covered]
    kept.sort(key=lambda words: (-spread[words] * (0.25 if len(words) == 1 else 1), words))
    return [Phrase(text=" ".join(w), count=counts[w], documents=spread[w]) for w in kept[:limit]]


def _outside(text: str, spans: Sequence[Span]) -> str:
    pieces, at = [], 0
    for start, end in sorted(spans):
        pieces.append(text[at:start])
        at = max(at, end)
    return "\n".join([*pieces, text[at:]])
