"""`$lookup`, `$validate-code` and `$expand`. A code system is an ontology, found by its URL."""

from typing import Any
from uuid import uuid4

import numpy as np

from goldnote.errors import Invalid, NotFound
from goldnote.kit.identity import Caller
from goldnote.kit.runtime import Runtime
from goldnote.kit.store import Row, now
from goldnote_ontology.browse.concepts import detail
from goldnote_ontology.browse.search import starting
from goldnote_ontology.fhir.resources import Coding, Compose, Filter, Inputs, Part
from goldnote_ontology.index.columns import Mask, row
from goldnote_ontology.index.terminology import Terminology
from goldnote_ontology.ontologies.repository import Ontologies, system, version_with
from goldnote_ontology.ontologies.shelf import Opened, Shelf

Members = dict[str, tuple[Opened, Mask]]


def _parameter(name: str, kind: str, value: Any) -> Row:
    return {"name": name, f"value{kind}": value}


def _parameters(*parameters: Row) -> Row:
    return {"resourceType": "Parameters", "parameter": list(parameters)}


def _property(code: str, kind: str, value: Any) -> Row:
    parts = [_parameter("code", "Code", code), _parameter("value", kind, value)]
    return {"name": "property", "part": parts}


class Operations:
    def __init__(self, runtime: Runtime) -> None:
        self._ontologies = runtime.part(Ontologies)
        self._shelf = runtime.part(Shelf)

    async def lookup(self, caller: Caller, inputs: Inputs) -> Row:
        coding = self._codings(inputs, inputs.system)[0]
        opened = await self._open(caller, coding.system, coding.version)
        terminology = opened.index.terminology
        found = detail(terminology, coding.code or "", opened.version)
        below = row(terminology.children, terminology.require(found.code))
        return _parameters(
            _parameter("name", "String", opened.name),
            _parameter("version", "String", opened.version),
            _parameter("display", "String", found.term),
            *(
                {"name": "designation", "part": [_parameter("value", "String", synonym)]}
                for synonym in found.synonyms
            ),
            _property("inactive", "Boolean", found.obsolete),
            *(_property("definition", "String", text) for text in [found.definition] if text),
            *(_property("parent", "Code", parent.code) for parent in found.parents),
            *(_property("child", "Code", terminology.codes[child]) for child in below),
            *(_property("semanticType", "String", name) for name in found.semantic_types),
            *(_property("replacedBy", "Code", code) for code in found.replaced_by),
        )

    async def validate_in_system(self, caller: Caller, inputs: Inputs) -> Row:
        codings = self._codings(inputs, inputs.url or inputs.system)
        url = inputs.url or codings[0].system
        opened = await self._open(caller, url, codings[0].version)
        everything = np.ones(len(opened.index.terminology.codes), bool)
        return _verdict(codings, {url or "": (opened, everything)})

    async def validate_in_set(self, caller: Caller, inputs: Inputs) -> Row:
        return _verdict(self._codings(inputs, inputs.system), await self._members(caller, inputs))

    async def expand(self, caller: Caller, inputs: Inputs) -> Row:
        contains: list[Row] = []
        total = 0
        for url, (opened, members) in (await self._members(caller, inputs)).items():
            index, terminology = opened.index, opened.index.terminology
            if inputs.activeOnly:
                members = members & ~terminology.obsolete
            found = np.flatnonzero(members)
            if inputs.filter:
                named = index.lexicon.entry_concept[starting(inputs.filter, index)]
                found = np.intersect1d(found, named)
            page = found[max(0, inputs.offset - total) :][: inputs.count - len(contains)]
            total += len(found)
            for concept in page.tolist():
                item: Row = {"system": url, "version": opened.version}
                item |= {"code": terminology.codes[concept], "display": terminology.name(concept)}
                if terminology.obsolete[concept]:
                    item["inactive"] = True
                if inputs.includeDesignations and (synonyms := terminology.synonyms(concept)):
                    item["designation"] = [{"value": synonym} for synonym in synonyms]
                contains.append(item)
        expansion = {"identifier": uuid4().urn, "timestamp": now().isoformat(timespec="seconds")}
        url_given = inputs.valueSet.url if inputs.valueSet else inputs.url
        return {
            "resourceType": "ValueSet",
            **({"url": url_given} if url_given else {}),
            "status": "active",
            "expansion": {
                **expansion,
                "total": total,
                "offset": inputs.offset,
                **({"contains": contains} if contains else {}),
            },
        }

    def _codings(self, inputs: Inputs, url: str | None) -> list[Coding]:
        codings = inputs.codings(url)
        if not codings or not all(coding.code for coding in codings):
            raise Invalid("Give `code` with its system, or `coding`.")
        return codings

    async def _open(self, caller: Caller, url: str | None, version: str | None) -> Opened:
        if not url:
            raise Invalid("Give the code system's URL, as `system` or `url`.")
        for each in await self._ontologies.all():
            if url in (system(each), each["_id"]):
                if version and not version_with(each, "version", version):
                    released = (v for v in each["versions"] if v.get("release") == version)
                    version = next((v["version"] for v in released), version)
                return await self._shelf.open(caller, each["_id"], version)
        raise NotFound(f"No ontology has the URL {url}.")

    async def _members(self, caller: Caller, inputs: Inputs) -> Members:
        compose = inputs.valueSet.compose if inputs.valueSet else _implicit(inputs.url)
        members: Members = {}
        for part in compose.include:
            if part.system not in members:
                opened = await self._open(caller, part.system, part.version or inputs.systemVersion)
                members[part.system] = opened, np.zeros(len(opened.index.terminology.codes), bool)
            opened, mask = members[part.system]
            mask |= _selected(part, opened.index.terminology)
        for part in compose.exclude:
            if part.system in members:
                opened, mask = members[part.system]
                mask &= ~_selected(part, opened.index.terminology)
        return members


def _implicit(url: str | None) -> Compose:
    """SNOMED CT's way to name a whole system or a subtree serves for every ontology."""
    address, marked, rest = (url or "").partition("?fhir_vs")
    if not marked or (rest and not rest.startswith("=isa/")):
        raise NotFound(
            "Give `valueSet`, or as `url` a code system's URL with ?fhir_vs or ?fhir_vs=isa/CODE."
        )
    filters = [Filter(property="concept", op="is-a", value=rest[5:])] if rest else []
    return Compose(include=[Part(system=address, filter=filters)])


def _selected(part: Part, terminology: Terminology) -> Mask:
    listed = terminology.scope(codes=[each.code or "" for each in part.concept])
    mask = np.ones(len(terminology.codes), bool) if listed is None else listed
    for rule in part.filter:
        root = terminology.require(rule.value)
        mask &= terminology.below(root) != (rule.op == "is-not-a")
        mask[root] &= rule.op != "descendent-of"
    return mask


def _verdict(codings: list[Coding], members: Members) -> Row:
    """A concept is valid if any of its codings is."""
    valid, message, display = False, "", None
    for coding in codings:
        url = coding.system or next(iter(members))
        opened, mask = members.get(url, (None, None))
        concept = opened.index.terminology.find(coding.code or "") if opened else None
        if opened is None or mask is None or concept is None or not mask[concept]:
            message = f"The code {coding.code} of {url} is not among those asked about."
            continue
        terminology = opened.index.terminology
        display = terminology.name(concept)
        terms = {term.casefold() for term in (display, *terminology.synonyms(concept))}
        if valid := not coding.display or coding.display.casefold() in terms:
            message = (
                f"The code {coding.code} is inactive." if terminology.obsolete[concept] else ""
            )
            break
        message = f"The display is not a term of the code {coding.code}."
    said = {"message": message, "display": display}
    return _parameters(
        _parameter("result", "Boolean", valid),
        *(_parameter(name, "String", value) for name, value in said.items() if value),
    )
