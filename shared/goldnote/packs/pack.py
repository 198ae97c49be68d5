"""A pack, read from its files and checked against its own schema."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from pydantic import Field

from goldnote.api.documents_projects import Example, Guidelines
from goldnote.api.packs import PackSummary
from goldnote.clinical import sections
from goldnote.clinical.context import Polarity
from goldnote.clinical.files import Items, Written
from goldnote.clinical.labels import LabelRule
from goldnote.clinical.lexicon import Group, Term
from goldnote.clinical.rules import Rules
from goldnote.clinical.sections import SectionRule, Sections
from goldnote.clinical.sites import Sites
from goldnote.clinical.summary import SummaryRule
from goldnote.errors import Invalid
from goldnote.graph import Graph, Name
from goldnote.packs.checks import check_example, check_rules
from goldnote.packs.folder import check_files, parse, validate
from goldnote.schema import Schema, SectionType
from goldnote.templates import Generator, Item, Templates, WordList, read_marked
from goldnote.templates.syntax import escape

_SHOWN_EXAMPLES = 2


class Manifest(Written):
    name: Name
    title: str = ""
    description: str = Field(default="", max_length=10_000)
    labelled_by: str = Field(default="", description="Who wrote and labelled the examples.")
    encoder: bool = Field(default=True, description="False makes a smaller, faster model.")
    generated: int = Field(default=3_000, ge=0, le=50_000, description="Sentences to draw.")
    sections: Literal["radiology"] | None = None
    annotate: Items = []
    unlabelled: Items = []
    certainty: dict[Polarity, str] = {}
    certainty_follows: str = ""
    ending: Items = []
    whole_words: bool = False
    misspelt: Items = Field(default=[], max_length=200)
    trust: float = Field(default=0, ge=0, le=1)
    context: Items = []
    sites: Sites | None = None
    summary: SummaryRule | None = None


class TemplateFile(Written):
    """`Templates`, except that a list may be given as its items alone."""

    templates: list[str] = []
    lists: dict[str, list[str | Item] | WordList] = {}
    terms: dict[str, list[str | Item] | WordList] = {}


class Pack:
    """Each part is read when first used; `check` reads them all."""

    def __init__(self, files: dict[str, str]) -> None:
        check_files(files)
        self.files = files
        self.manifest = parse("pack.yaml", files["pack.yaml"], Manifest)
        self.name, self.encoder = self.manifest.name, self.manifest.encoder

    def check(self) -> None:
        _ = self.rules, self.guidelines
        try:
            list(Generator(self.templates, self.schema).sample(len(self.templates.templates)))
        except Invalid as error:
            raise Invalid(f"templates.yaml: {error}") from None

    @cached_property
    def schema(self) -> Schema:
        schema = parse("schema.yaml", self.files["schema.yaml"], Schema)
        declared = {section.name for section in schema.sections}
        found = [SectionType(name=name) for name in self._sections.types if name not in declared]
        extras = {**schema.extras, "pack": self.name}
        return Schema(**{**dict(schema), "sections": schema.sections + found, "extras": extras})

    @cached_property
    def rules(self) -> Rules:
        settings = {name: value for name, value in self.manifest if name in Rules.model_fields}
        labels = parse("labels.yaml", self.files.get("labels.yaml", ""), dict[str, LabelRule])
        parts = {"pack": self.name, "definition": self.schema, "terms": self._terms}
        written = {**settings, **parts, "sections": self._sections, "labels": labels}
        rules = validate("lexicon.yaml", written, Rules)
        check_rules(rules)
        return rules

    @cached_property
    def templates(self) -> Templates:
        """With a list of ready-marked items for each term and group that a template names."""
        source = self.files.get("templates.yaml", "")
        written = parse("templates.yaml", source, TemplateFile)
        used = set(re.findall(r"\{([^\s{}():?]+)", source))
        lists: dict[str, list[Item]] = {}
        for term in self.rules.terms:
            forms = list(term.forms()) if {term.name, term.group} & used else []
            for form in forms:
                text = f"[{escape(form)}]({term.type})" if term.type else escape(form)
                item = Item(text=text, attributes=term.attributes, weight=len(forms) ** -0.5)
                for name in {term.name, term.group} & used:
                    lists.setdefault(name, []).append(item)
        templates = {
            "templates": written.templates,
            "lists": _word_lists([*lists.items(), *written.lists.items()]),
            "terms": _word_lists([*self.terms.items(), *written.terms.items()]),
        }
        return validate("templates.yaml", templates, Templates)

    @cached_property
    def terms(self) -> dict[str, list[str]]:
        """The lexicon's plain phrases, by entity type."""
        terms: dict[str, list[str]] = {}
        for term in self.rules.terms:
            if term.type and (forms := list(term.forms())):
                terms.setdefault(term.type, []).extend(forms)
        return terms

    def examples(self) -> list[tuple[str, Graph]]:
        """Each line of examples.txt is a sentence with all its entities and relations marked."""
        examples = []
        for number, line in enumerate(self.files.get("examples.txt", "").splitlines(), 1):
            if line.strip() and not line.startswith("#"):
                place = f"examples.txt line {number}"
                text, graph = read_marked(line, place)
                check_example(graph, self.schema, place)
                examples.append((text, graph))
        return examples

    @cached_property
    def guidelines(self) -> Guidelines:
        shown: dict[str, list[Example]] = {}
        for text, graph in self.examples():
            for entity in {entity.type: entity for entity in graph.entities}.values():
                note = self.manifest.labelled_by
                example = Example(type=entity.type, text=text, spans=entity.spans, note=note)
                shown.setdefault(entity.type, []).append(example)
        types = [*self.schema.entities, *self.schema.relations, *self.schema.sections]
        written = {
            "text": self.files.get("guidelines.md", ""),
            "types": {each.name: each.description for each in types if each.description},
            "examples": [each for group in shown.values() for each in group[:_SHOWN_EXAMPLES]],
        }
        return validate("guidelines.md", written, Guidelines)

    def summary(self) -> PackSummary:
        return PackSummary(
            name=self.name,
            title=self.manifest.title or self.name,
            description=self.manifest.description,
            entities=sum(not entity.abstract for entity in self.schema.entities),
            relations=[relation.name for relation in self.schema.relations],
            sections=[section.name for section in self.schema.sections],
            labels=[label.name for label in self.schema.labels],
        )

    @cached_property
    def _sections(self) -> Sections:
        own = parse("sections.yaml", self.files.get("sections.yaml", ""), dict[str, SectionRule])
        shared = sections.radiology().types if self.manifest.sections else {}
        return validate("sections.yaml", {"types": {**shared, **own}}, Sections)

    @cached_property
    def _terms(self) -> list[Term]:
        groups = parse("lexicon.yaml", self.files.get("lexicon.yaml", ""), dict[str, Group])
        return [
            validate(f"lexicon.yaml > {name} > {written['name']}", written, Term)
            for name, group in groups.items()
            for written in group.listed(name)
        ]


def _word_lists(lists: Iterable[tuple[str, object]]) -> dict[str, object]:
    return {name: {"items": each} if isinstance(each, list) else each for name, each in lists}
