"""The terms of ontology subsets, fetched once for a training or a preview."""

from goldnote.api.ontology import Ontology
from goldnote.errors import Invalid
from goldnote.graph import Concept
from goldnote.kit.identity import Caller
from goldnote.kit.ontology import Ontologies
from goldnote.kit.runtime import Runtime
from goldnote.templates import Item, Subset, Templates, WordList
from goldnote.templates.model import LIST_ITEMS
from goldnote.templates.syntax import escape

_TERM_CHARACTERS = 200


class Subsets:
    def __init__(self, runtime: Runtime, caller: Caller, limit: int = LIST_ITEMS) -> None:
        self._ontologies = Ontologies(runtime.peer("ontology"))
        self._caller, self._limit = caller, limit
        self._fetched: dict[str, list[Item]] = {}
        self.versions: dict[str, str] = {}

    async def fill(self, templates: Templates) -> Templates:
        """With items in place of every subset."""

        async def filled(words: WordList, marked: bool) -> WordList:
            if not words.subset:
                return words
            items = await self._items(words.subset)
            if marked:
                items = [item.model_copy(update={"text": escape(item.text)}) for item in items]
            return WordList(items=[*words.items, *items][:LIST_ITEMS], range=words.range)

        return Templates(
            templates=templates.templates,
            lists={name: await filled(each, True) for name, each in templates.lists.items()},
            terms={name: await filled(each, False) for name, each in templates.terms.items()},
        )

    async def of_binding(self, subset: Subset) -> list[Item]:
        """Nothing if it is not loaded yet, or is licensed: a model's answers reach anyone."""
        found = await self._ontology(subset)
        return await self._items(subset) if found and not found.licence else []

    async def _ontology(self, subset: Subset) -> Ontology | None:
        every = await self._ontologies.all(self._caller)
        return next((each for each in every if each.name == subset.ontology and each.serving), None)

    async def _items(self, subset: Subset) -> list[Item]:
        if (key := subset.model_dump_json()) not in self._fetched:
            self._fetched[key] = await self._fetch(subset)
        return self._fetched[key]

    async def _fetch(self, subset: Subset) -> list[Item]:
        name, found = subset.ontology, await self._ontology(subset)
        if not (found and found.serving):
            raise Invalid(f"A list names the ontology {name}, which is not loaded.")
        self.versions[name] = version = found.serving.version
        scope = {"root": subset.root, "semantic_types": subset.semantic_types, "version": version}
        items: list[Item] = []
        async for each in self._ontologies.subset(self._caller, name, **scope):
            concept = Concept(ontology=name, code=each.code, term=each.term, version=version)
            terms = dict.fromkeys([each.term, *each.synonyms])
            items += [Item(text=t, concept=concept) for t in terms if len(t) <= _TERM_CHARACTERS]
            if len(items) >= self._limit:
                break
        return items[: self._limit]
