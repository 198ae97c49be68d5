"""A project with a team, driven through the API."""

from uuid import uuid4

from goldnote.api.documents import NewDocument
from goldnote.api.documents_layers import Edit
from goldnote.schema import Schema
from tests.agreement.marks import graph, plain, read
from tests.support.stack import unique

SIDE = {"name": "Side", "values": ["left", "right"]}
SCHEMA = Schema.model_validate(
    {
        "entities": [
            {"name": "Finding", "abstract": True, "attributes": [SIDE]},
            {"name": "Polyp", "parent": "Finding"},
            {"name": "Ulcer", "parent": "Finding"},
            {"name": "Site"},
        ],
        "relations": [{"name": "at"}, {"name": "near", "symmetric": True}],
        "sections": [{"name": "Findings"}],
        "labels": [{"name": "complete", "values": ["yes", "no"]}],
    }
)
# Their usernames sort in this order, so ann is always the first side of a pair.
ROLES = {
    **dict.fromkeys(("ann", "bob", "cat", "dan"), "annotator"),
    **dict.fromkeys(("judge", "judy"), "adjudicator"),
    "lead": "manager",
    "viewer": "viewer",
}


def hire(stack):
    return {name: stack.user(unique(name)) for name in ROLES}


class Study:
    """Each name in ROLES is an attribute that holds that person's client."""

    def __init__(self, stack, people, schema=SCHEMA):
        self.__dict__.update(people)
        self.stack, self.name, self.ids, self.texts = stack, unique(), {}, {}
        self.url = f"/v1/projects/{self.name}"
        stack.client.projects.create(self.name, schema)
        for name, person in people.items():
            stack.client.projects.set_member(self.name, person.username, ROLES[name])
        self.api = self.lead.agreement

    def add(self, texts, metadata=lambda name: {}):
        """Texts by name. Marks are left out."""
        new = [NewDocument(name=n, text=plain(t), metadata=metadata(n)) for n, t in texts.items()]
        self.texts |= {each.name: each.text for each in new}
        self.ids |= {a.name: a.id for a in self.lead.documents.add_many(self.name, new)}

    def mark(self, person, name, marked, *relations, owner="me", finish=True, seconds=0, **fields):
        """Make a layer say just this. `marked` is a marked-up text or a graph."""
        if name not in self.ids:
            self.add({name: marked})
        put = graph(marked, *relations, **fields) if isinstance(marked, str) else marked
        layer = person.layers.get(self.name, self.ids[name], owner)
        stale = {a.id for a in layer.annotations()} - {a.id for a in put.annotations()}
        edit = Edit(
            id=uuid4().hex,
            revision=layer.revision,
            put=put,
            delete=sorted(stale),
            finish=finish,
            seconds=seconds,
        )
        person.layers.edit(self.name, self.ids[name], owner, edit)
        return self.ids[name]

    def pair(self, name, ours, theirs=None):
        self.mark(self.ann, name, ours)
        return self.mark(self.bob, name, theirs or ours)

    def set_gold(self, name, marked, *relations):
        return self.mark(self.lead, name, marked, *relations, owner="gold")

    def gold_layer(self, name):
        return self.lead.layers.get(self.name, self.ids[name], "gold", decisions=True)

    def gold(self, name):
        return read(self.gold_layer(name))

    def round(self, name="one", *people, **options):
        if "teams" not in options:
            options["annotators"] = [p.username for p in people or (self.ann, self.bob)]
        return self.api.rounds.create(self.name, name, **options)

    def close(self, name="one", **options):
        return self.api.rounds.close(self.name, name, **options)

    def queue(self, person):
        return [item.name for item in person.agreement.rounds.queue(self.name)]

    def report(self, *match, **scope):
        return self.api.report(self.name, *match, **scope)

    def states(self):
        return {case.name: case.state for case in self.api.adjudication.cases(self.name)}

    def case(self, name):
        return self.judge.agreement.adjudication.get(self.name, self.ids[name])

    def decide(self, name, difference, choice, reason=None, by=None, **options):
        """`choice` is an option, a graph, or the person whose reading to take."""
        if username := getattr(choice, "username", None):
            choice = next(option.id for option in difference.options if username in option.owners)
        bench = (by or self.judge).agreement.adjudication
        return bench.decide(self.name, self.ids[name], difference.id, choice, reason, **options)

    def settle(self, name, choice, reason=None):
        case = self.case(name)
        while due := [d for d in case.differences if not (d.ruling or d.waiting)]:
            case = self.decide(name, due[0], choice, reason)
        return case
