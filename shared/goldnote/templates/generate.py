"""Draw annotated sentences from templates."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate

from goldnote.errors import Invalid
from goldnote.graph import Entity, Graph, Relation, Value
from goldnote.schema import Schema, current_names
from goldnote.templates.model import Item, Templates
from goldnote.templates.syntax import Choice, Mark, Notes, Part, Slot, parse

_STEPS = 2_000
_DEPTH = 60
_CHARACTERS = 20_000


@dataclass
class _Scope:
    outer: "_Scope | None"
    names: dict[str, Entity] = field(default_factory=dict)

    def find(self, name: str) -> Entity | None:
        return self.names.get(name) or (self.outer.find(name) if self.outer else None)


class Generator:
    """Refuses, by place, templates that cannot be read or that do not fit the schema."""

    def __init__(self, templates: Templates, schema: Schema | None = None) -> None:
        self.lists = templates.lists
        self.templates = [
            parse(template, f"Template {number}")
            for number, template in enumerate(templates.templates, 1)
        ]
        self.items = {
            name: [
                (item, parse(item.text, f"List {name}, item {number}"))
                for number, item in enumerate(each.entries(), 1)
            ]
            for name, each in self.lists.items()
        }
        self.weights = {
            name: list(accumulate(item.weight for item, _ in items))
            for name, items in self.items.items()
        }
        for number, parts in enumerate(self.templates, 1):
            self._check(parts, f"Template {number}", schema)
        for name, items in self.items.items():
            for number, (_, parts) in enumerate(items, 1):
                self._check(parts, f"List {name}, item {number}", schema)

    def sample(self, count: int, seed: int = 0) -> Iterator[tuple[str, Graph]]:
        """`count` examples, from each template in turn."""
        chance = random.Random(seed)
        for index in range(count if self.templates else 0):
            number = index % len(self.templates)
            yield _Draw(self, chance, f"Template {number + 1}").finish(self.templates[number])

    def _check(self, parts: list[Part], place: str, schema: Schema | None) -> None:
        for part in parts:
            if isinstance(part, str):
                continue
            if isinstance(part, Choice):
                for option in part.options:
                    self._check(option, place, schema)
                continue
            types = [new for _, new in part.notes.retype]
            if isinstance(part, Mark):
                types.append(part.type)
                self._check(part.parts, place, schema)
            elif not (each := self.lists.get(part.list)):
                raise Invalid(f"{place}: there is no list {part.list}. Add it, or fix the name.")
            elif not (each.items or each.range or each.subset):
                raise Invalid(f"{place}: the list {part.list} is empty.")
            if schema is not None:
                _check_names(part, types, schema, place)


def _check_names(part: Mark | Slot, types: list[str], schema: Schema, place: str) -> None:
    filled = [fill.rpartition(".")[2] for fill in part.fills] if isinstance(part, Slot) else []
    for what, used, declared in (
        ("entity type", types, current_names(schema.entities)),
        ("relation", [kind for kind, _ in part.notes.relations], current_names(schema.relations)),
        (
            "attribute",
            [*filled, *part.notes.attributes],
            {a.name: t.name for t in schema.entities for a in t.attributes},
        ),
    ):
        for name in used:
            if name not in declared:
                raise Invalid(f"{place}: the schema has no {what} {name}.")


def read_marked(marked: str, place: str = "The example") -> tuple[str, Graph]:
    """One example, written with the marks of a template."""
    generator = Generator(Templates())
    parts = parse(marked, place)
    generator._check(parts, place, None)
    return _Draw(generator, random.Random(0), place).finish(parts)


class _Draw:
    def __init__(self, generator: Generator, chance: random.Random, place: str) -> None:
        self.generator, self.chance, self.place = generator, chance, place
        self.text = ""
        self.steps = 0
        self.entities: list[Entity] = []
        self.around: list[Entity] = []
        self.links: list[tuple[Entity, str, str, _Scope]] = []
        self.fills: list[tuple[str, str, Value, _Scope]] = []

    def finish(self, parts: list[Part]) -> tuple[str, Graph]:
        self.expand(parts, _Scope(None), 0)
        for name, attribute, value, scope in self.fills:
            if entity := scope.find(name):
                entity.attributes[attribute] = value
        # A name that is missing belongs to an optional part that was left out.
        ends = dict.fromkeys(
            (kind, source.id, target.id)
            for source, kind, name, scope in self.links
            if (target := scope.find(name)) and target is not source
        )
        relations = [
            Relation(id=f"r{number}", type=kind, source=source, target=target)
            for number, (kind, source, target) in enumerate(ends, 1)
        ]
        self.entities.sort(key=lambda entity: entity.spans)
        return self.text.rstrip(), Graph(entities=self.entities, relations=relations)

    def expand(self, parts: list[Part], scope: _Scope, depth: int) -> None:
        self.steps += 1
        if self.steps > _STEPS or depth > _DEPTH or len(self.text) > _CHARACTERS:
            raise Invalid(f"{self.place} grows without end. Does a list keep using itself?")
        for part in parts:
            if isinstance(part, str):
                self.write(part)
            elif isinstance(part, Choice):
                self.expand(self.chance.choice(part.options), scope, depth + 1)
            elif isinstance(part, Mark):
                self.mark(part, scope, depth + 1)
            elif not part.optional or self.chance.random() < 0.5:
                self.slot(part, scope, depth + 1)

    def write(self, words: str) -> None:
        """A part that is left out leaves no space behind."""
        if self.text[-1:] in ("", " ", "\n"):
            words = words.lstrip(" ")
        if words[:1] in (".", ",") and not self.around:
            self.text = self.text.rstrip(" ")
        self.text += words

    def mark(self, mark: Mark, scope: _Scope, depth: int) -> None:
        start = len(self.text)
        entity = Entity(id=f"e{self.steps}", type=mark.type, spans=[(0, 0)])
        self.around.append(entity)
        self.expand(mark.parts, scope, depth)
        self.around.pop()
        written = self.text[start:]
        entity.text = written.strip()
        if entity.text:
            start += len(written) - len(written.lstrip())
            entity.spans = [(start, start + len(entity.text))]
            self.entities.append(entity)
            self.note(entity, mark.notes, scope)

    def slot(self, slot: Slot, scope: _Scope, depth: int) -> None:
        item, parts = self.pick(slot.list)
        start, known, inner = len(self.text), len(self.entities), _Scope(scope)
        self.expand(parts, inner, depth)
        value = self.text[start:].strip() if item.value is None else item.value
        for fill in slot.fills if value != "" else ():
            name, _, attribute = fill.rpartition(".")
            if name:
                self.fills.append((name, attribute, value, scope))
            elif self.around:
                self.around[-1].attributes[attribute] = value
        made = self.entities[known:]
        sources = {source.id for source, *_ in self.links}
        free = [entity for entity in made if entity.id not in sources] or made
        head = inner.names.get("head") or (free[-1] if free else None)
        if owner := self.around[-1] if self.around else head:
            owner.attributes.update(item.attributes)
            if item.concept and not owner.concepts:
                owner.concepts = [item.concept]
        for old, new in slot.notes.retype:
            for entity in made:
                if entity.type == old or (not old and entity is head):
                    entity.type = new
        if head:
            self.note(head, slot.notes, scope)

    def pick(self, name: str) -> tuple[Item, list[Part]]:
        numbers, items = self.generator.lists[name].range, self.generator.items[name]
        if numbers and (not items or self.chance.random() < 0.5):
            steps = self.chance.randint(0, int((numbers.high - numbers.low) / numbers.step + 1e-9))
            written = f"{numbers.low + steps * numbers.step:.6f}".rstrip("0").removesuffix(".")
            return Item(text=written), [written]
        if not items:
            raise Invalid(f"{self.place}: the list {name} has no terms.")
        return self.chance.choices(items, cum_weights=self.generator.weights[name])[0]

    def note(self, entity: Entity, notes: Notes, scope: _Scope) -> None:
        if notes.name:
            scope.names[notes.name] = entity
        entity.attributes.update(notes.attributes)
        self.links.extend((entity, kind, target, scope) for kind, target in notes.relations)
