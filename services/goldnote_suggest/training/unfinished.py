"""What can safely be learned from layers that nobody has finished."""

from collections.abc import Sequence
from dataclasses import replace

from goldnote import text as splitter
from goldnote.api.documents_layers import Coverage
from goldnote.graph import quote
from goldnote.templates import Item, Templates, WordList
from goldnote_suggest.training.examples import Example


def prepare(examples: Sequence[Example], templates: Templates) -> tuple[list[Example], Templates]:
    """Keep only the sentences of open layers that hold an entity or a rejection.

    A type that only open layers have has no negative example, so a network would find it
    everywhere. Its phrases become a term list instead.
    """
    finished = [each for each in examples if not each.open]
    taught = sorted({entity.type for each in finished for entity in each.graph.entities})
    terms = {
        kind: each.model_copy(update={"items": [*each.items]})
        for kind, each in templates.terms.items()
    }
    opened = []
    for example in (each for each in examples if each.open):
        starts = set()
        for entity in (*example.graph.entities, *example.rejected):
            if entity.type in taught:
                starts.add(entity.start)
        for entity in example.graph.entities:
            if entity.type not in taught and len(phrase := quote(example.text, entity.spans)) < 200:
                item = Item(text=phrase, concept=next(iter(entity.concepts), None))
                terms.setdefault(entity.type, WordList()).items.append(item)
        regions = [s for s in splitter.sentences(example.text) if not starts.isdisjoint(range(*s))]
        coverage = Coverage(regions=regions, entities=taught, sections=[], labels=[])
        opened += [replace(example, coverage=coverage)] if regions else []
    return [*finished, *opened], templates.model_copy(update={"terms": terms})
