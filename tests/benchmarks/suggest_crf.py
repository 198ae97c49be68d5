"""The baseline: linear-chain CRFs over BIO tags, with the usual word features.

An entity that overlaps a longer one goes to a second CRF, so that the baseline can nest too.
"""

from sklearn_crfsuite import CRF

from goldnote import text as splitter
from goldnote.graph import Entity, Graph
from goldnote.model.layout import segment

LAYERS = 2


def _sentences(text):
    for start, sentence in segment(text):
        spans = splitter.tokens(text, start, start + len(sentence.text))
        words = [text[a:b].lower() for a, b in spans]
        padded = ["^", "^", *words, "$", "$"]
        yield (
            spans,
            [
                {
                    "word": word,
                    "prefix": word[:4],
                    "suffix": word[-3:],
                    "title": text[a].isupper(),
                    "digit": word[0].isdigit(),
                    "heading": sentence.heading,
                    "left pair": f"{padded[at + 1]} {word}",
                    "right pair": f"{word} {padded[at + 3]}",
                    **{str(step): padded[at + 2 + step] for step in (-2, -1, 1, 2)},
                }
                for at, (word, (a, _)) in enumerate(zip(words, spans, strict=True))
            ],
        )


def _tags(spans, entities):
    layers = [["O"] * len(spans) for _ in range(LAYERS)]
    for entity in sorted(entities, key=lambda each: (each.start - each.end, each.type)):
        start, end = entity.start, entity.end
        inside = [at for at, (a, b) in enumerate(spans) if a < end and start < b]
        for tags in layers:
            if inside and all(tags[at] == "O" for at in inside):
                for at in inside:
                    tags[at] = ("B" if at == inside[0] else "I") + entity.type
                break
    return layers


def predict(examples, texts, iterations=60):
    rows = [
        (features, _tags(spans, example.graph.entities))
        for example in examples
        for spans, features in _sentences(example.text)
    ]
    models = [
        CRF(c1=0.05, c2=0.05, max_iterations=iterations).fit(
            [features for features, _ in rows], [tags[layer] for _, tags in rows]
        )
        for layer in range(LAYERS)
    ]
    return [_graph(models, text) for text in texts]


def _graph(models, text):
    found = []
    for spans, features in _sentences(text):
        for model in models:
            previous = "O"
            for (start, end), tag in zip(spans, model.predict_single(features), strict=True):
                if tag[0] == "I" and previous[1:] == tag[1:]:
                    found[-1][2] = end
                elif tag != "O":
                    found.append([tag[1:], start, end])
                previous = tag
    distinct = enumerate(dict.fromkeys(map(tuple, found)))
    return Graph(entities=[Entity(id=f"e{n}", type=t, spans=[(a, b)]) for n, (t, a, b) in distinct])
