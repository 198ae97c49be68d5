"""What a loader has read so far. Facts about a concept may come in any order, and may repeat."""

from array import array

import numpy as np

from goldnote.api.ontology import MENTION_CHARACTERS, LoadOptions
from goldnote.errors import Invalid
from goldnote_ontology.index.terminology import Terminology

PREFERRED = 0
SYNONYM = 9
_LISTED = 20


class Draft:
    def __init__(self, options: LoadOptions) -> None:
        self.options = options
        self.release: str | None = None
        self.url: str | None = None
        self.warnings: list[str] = []
        self.obsolete: set[str] = set()
        self.definitions: dict[str, str] = {}
        self.replacements: dict[str, list[str]] = {}
        self.aliases: dict[str, str] = {}
        self.type_codes: dict[str, str] = {}
        self.concepts: dict[str, int] = {}
        self._terms: list[str] = []
        self._owners = array("i")
        self._ranks = array("b")
        self._parents: list[tuple[str, str]] = []
        self._types: list[tuple[str, str]] = []
        self._dropped: set[str] = set()
        self._faults: list[str] = []
        self._fault_count = 0

    def term(self, code: str, term: str, rank: int = SYNONYM) -> None:
        """The first term of the lowest rank is the preferred one."""
        if term := " ".join(term.replace("\0", " ").split()):
            self._terms.append(term[:MENTION_CHARACTERS])
            self._owners.append(self.concepts.setdefault(code, len(self.concepts)))
            self._ranks.append(rank)

    def parent(self, code: str, parent: str) -> None:
        if code != parent:
            self._parents.append((code, parent))

    def unknown_parents(self) -> set[str]:
        return {parent for _, parent in self._parents} - self.concepts.keys() - self.aliases.keys()

    def semantic_type(self, code: str, name: str) -> None:
        self._types.append((code, name))

    def replace(self, code: str, successor: str) -> None:
        if successor not in self.replacements.setdefault(code, []):
            self.replacements[code].append(successor)

    def keep_only(self, codes: set[str]) -> None:
        self._dropped = self.concepts.keys() - codes

    def fault(self, place: str, cause: str) -> None:
        self._fault_count += 1
        if len(self._faults) < _LISTED:
            self._faults.append(f"{place}: {cause}")

    def finish(self) -> Terminology:
        self._report_faults()
        kept = self._kept()
        if not kept:
            raise Invalid("No terms were found. Check the file, and any filters that you set.")
        rows = {code: number for number, code in enumerate(kept)}
        order = np.lexsort((self._ranks, self._owners)).tolist()
        ends = np.cumsum(np.bincount(self._owners)).tolist()
        terms: list[str] = []
        starts = [0]
        for code in kept:
            concept = self.concepts[code]
            own = order[ends[concept - 1] if concept else 0 : ends[concept]]
            terms.extend(dict.fromkeys([self._terms[number] for number in own]))
            starts.append(len(terms))
        types = sorted({name for code, name in self._types if code in rows})
        columns = {name: number for number, name in enumerate(types)}
        aliases = {alias: rows[code] for alias, code in self.aliases.items() if code in rows}
        named = aliases | rows if aliases and self._parents else rows
        parents = [(rows[c], named[p]) for c, p in self._parents if c in rows and p in named]
        return Terminology(
            codes=kept,
            terms=terms,
            starts=np.array(starts, np.int32),
            obsolete=np.array([code in self.obsolete for code in kept]),
            parent_pairs=np.array(parents, np.int32),
            type_pairs=np.array(
                [(rows[code], columns[name]) for code, name in self._types if code in rows],
                np.int32,
            ),
            type_names=types,
            type_codes=self.type_codes,
            aliases=aliases,
            definitions={code: text for code, text in self.definitions.items() if code in rows},
            replacements={code: new for code, new in self.replacements.items() if code in rows},
        )

    def _kept(self) -> list[str]:
        codes = [code for code in self.concepts if code not in self._dropped]
        if not self.options.semantic_types:
            return codes
        known = {name.casefold() for _, name in self._types}
        wanted = set()
        for name in self.options.semantic_types:
            wanted.add(full := self.type_codes.get(name.upper(), name).casefold())
            if full not in known:
                raise Invalid(f"No concept in the file has the semantic type {name}.")
        typed = {code for code, name in self._types if name.casefold() in wanted}
        return [code for code in codes if code in typed]

    def _report_faults(self) -> None:
        if not self._faults:
            return
        lines = list(self._faults)
        if more := self._fault_count - len(lines):
            lines.append(f"…and {more:,} more.")
        if not self.options.skip_bad_rows:
            way_out = "Nothing was loaded. Correct the file, or choose to skip bad rows."
            raise Invalid("\n".join([*lines, way_out]))
        self.warnings.extend(lines)
