"""What one search asks of the index, and of each text and layer that the index proposes."""

from goldnote.api.documents_search import Search
from goldnote.errors import Invalid
from goldnote.kit.store import Row
from goldnote_documents.access import Access
from goldnote_documents.search.patterns import GraphTest, has_values, occurrences
from goldnote_documents.search.terms import FLAG, pairs, phrases, value_terms
from goldnote_documents.storage import unpack
from goldnote_documents.versions.names import GROUPS

_MATCHES = 3
_CONTEXT = 60


class Query:
    def __init__(self, access: Access, search: Search, test: GraphTest | None) -> None:
        self.access, self.search, self.test = access, search, test
        self.phrases = phrases(search.words)
        if search.words.strip() and not self.phrases:
            raise Invalid("words: a search needs a letter or a digit.")
        self.owner = search.owner and access.owner(search.owner)
        on_texts = [{term} for phrase in self.phrases for term in pairs(phrase) or phrase]
        on_layers = [{term} for term in value_terms("label", search.labels)[:20]]
        on_layers += test.needs() if test else []
        on_layers += [{FLAG}] if search.flagged else []
        on_layers += [{f"owner {self.owner}"}] if self.owner else []
        self.needs = {k: sets for k, sets in (("texts", on_texts), ("layers", on_layers)) if sets}
        if search.state == "withdrawn" and self.needs:
            raise Invalid("Withdrawn documents can be listed, but not searched.")

    def in_layers(self, document: Row, layers: list[Row]) -> list[Row] | None:
        """None unless a layer that the caller may see matches."""
        keys = self.access.names.groups["entities"]
        hit, matches = False, []
        for layer in sorted(layers, key=lambda layer: layer["kind"]):
            if layer["status"] == "untouched" or not self.access.sees(document, layer["owner"]):
                continue
            graph = unpack(layer["graph"])
            flags = (each["flagged"] for group in GROUPS for each in graph[group])
            if self.search.flagged and not (layer["flagged"] or any(flags)):
                continue
            if not has_values(graph["labels"], self.search.labels):
                continue
            entities = self.test.find(graph) if self.test else []
            hit = hit or bool(entities) or not self.test
            matches += [
                {
                    "span": (min(s for s, _ in e["spans"]), max(end for _, end in e["spans"])),
                    "owner": layer["owner"],
                    "entity": e["id"],
                    "type": keys.name(e["type"]),
                }
                for e in entities[:_MATCHES]
            ]
        return matches if hit else None

    def in_text(self, text: str, matches: list[Row]) -> list[Row] | None:
        """The first few of `matches` and of the phrases, quoted; None if a phrase is missing."""
        found = occurrences(text, self.phrases, _MATCHES)
        if not all(found):
            return None
        matches = matches + [{"span": span} for spans in found for span in spans]
        return [_quoted(match, text) for match in matches[:_MATCHES]]


def _quoted(match: Row, text: str) -> Row:
    start, end = match["span"]
    end = min(end, start + 5 * _CONTEXT)
    before, after = text[max(0, start - _CONTEXT) : start], text[end : end + _CONTEXT]
    blank = dict.fromkeys(("owner", "entity", "type"))
    return blank | match | {"before": before, "text": text[start:end], "after": after}
