"""Graphs written as marked-up sentences: `No [fever](Sign Polarity=absent #C1) today.`"""

import re

from goldnote.graph import Concept, Entity, Graph, Relation, quote

MARK = re.compile(r"\[([^\[\]]*)\]\(([^()]*)\)")


def plain(marked):
    return MARK.sub(r"\1", marked)


def graph(marked, *relations, prefix="e", **fields):
    """Entities are numbered from 1. A relation is (type, source's number, target's number)."""
    entities = []
    for n, found in enumerate(MARK.finditer(marked), 1):
        start, (kind, *details) = len(plain(marked[: found.start()])), found[2].split()
        entities.append(
            Entity(
                id=f"{prefix}{n}",
                type=kind,
                spans=[(start, start + len(found[1]))],
                text=found[1],
                attributes=dict(each.split("=") for each in details if "=" in each),
                concepts=[Concept(code=each[1:]) for each in details if each[0] == "#"],
            )
        )
    links = [
        Relation(id=f"r{n}", type=kind, source=f"{prefix}{a}", target=f"{prefix}{b}")
        for n, (kind, a, b) in enumerate(relations, 1)
    ]
    return Graph(entities=entities, relations=links, **fields)


def spans(*items):
    """Each item is (type, span, span…)."""
    return Graph(
        entities=[
            Entity(id=f"e{n}", type=kind, spans=list(places))
            for n, (kind, *places) in enumerate(items, 1)
        ]
    )


def read(graph, text=None):
    """A graph as a sorted list that ignores ids."""
    named = {
        e.id: " ".join(
            [
                f"{quote(text, e.spans) if text else e.text}:{e.type}",
                *(f"{name}={value}" for name, value in sorted(e.attributes.items())),
                *(f"#{concept.code}" for concept in e.concepts),
            ]
        )
        for e in graph.entities
    }
    links = [f"{named[r.source]} -{r.type}-> {named[r.target]}" for r in graph.relations]
    return sorted([*named.values(), *links])


def write_brat(folder, name, marked, *relations):
    found = graph(marked, *relations, prefix="T")
    lines = [f"{e.id}\t{e.type} {e.start} {e.end}\t{e.text}" for e in found.entities]
    said = [(e.id, name, value) for e in found.entities for name, value in e.attributes.items()]
    lines += [f"A{n}\t{name} {id} {value}" for n, (id, name, value) in enumerate(said, 1)]
    lines += [f"{r.id.upper()}\t{r.type} Arg1:{r.source} Arg2:{r.target}" for r in found.relations]
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.txt").write_text(plain(marked))
    (folder / f"{name}.ann").write_text("".join(f"{line}\n" for line in lines))
