from dataclasses import dataclass

import pytest

from goldnote.api.documents_study import Assign, Assignment
from goldnote.schema import Schema
from tests.support.stack import unique

SCHEMA = {
    "entities": [
        {"name": "Finding", "attributes": [{"name": "Severity", "values": ["mild", "severe"]}]},
        {"name": "Symptom", "parent": "Finding"},
        {"name": "Anatomy"},
        {"name": "Drug", "attributes": [{"name": "DrugName", "kind": "text"}]},
    ],
    "relations": [
        {"name": "located_at", "ends": [{"sources": ["Finding"], "targets": ["Anatomy"]}]}
    ],
    "sections": [{"name": "Findings"}, {"name": "History"}],
    "labels": [{"name": "urgent", "kind": "flag"}],
}
TEXT = "Mild effusion at the left base. No fever. Takes lamotrigine."


@dataclass
class Study:
    """A project, seen through one person's raw HTTP calls."""

    name: str
    id: str
    client: object
    http: object

    def as_(self, user):
        return Study(self.name, self.id, user, user.http)

    def send(self, method, path, body=None, **options):
        return self.http.request(method, f"/v1/projects/{self.name}{path}", json=body, **options)

    def call(self, method, path, body=None, **options):
        response = self.send(method, path, body, **options)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def add(self, text=TEXT, name=None, **metadata):
        return self.client.documents.add(self.name, name or unique("d"), text, metadata).id

    def layer(self, document, owner="me"):
        return self.call("GET", f"/documents/{document}/layers/{owner}")

    def patch(self, document, revision, *entities, owner="me", put=None, **more):
        put = {"entities": list(entities), **(put or {})}
        body = {"id": unique(), "revision": revision, "put": put, **more}
        return self.send("PATCH", f"/documents/{document}/layers/{owner}", body)

    def put(self, document, *entities, owner="me", **more):
        revision = self.layer(document, owner)["revision"]
        response = self.patch(document, revision, *entities, owner=owner, **more)
        assert response.is_success, response.text
        return response.json()

    def search(self, **search):
        return [hit["id"] for hit in self.call("POST", "/search", search)["items"]]

    def corpus(self, **query):
        return {item["id"]: item for item in self.call("POST", "/corpus", query)["items"]}

    def assign(self, round, documents, *users, **terms):
        add = [Assignment(document=d, user=user.username) for d in documents for user in users]
        self.client.layers.assign(self.name, round, Assign(add=add, **terms))

    @staticmethod
    def entity(id, type, words, text=TEXT, **more):
        start = text.index(words)
        return {"id": id, "type": type, "spans": [[start, start + len(words)]], **more}


@pytest.fixture(scope="session")
def people(stack):
    return {name: stack.user() for name in ("ann", "bob", "judge", "guest", "stranger")}


@pytest.fixture
def new_study(stack):
    def create(schema=SCHEMA):
        project = stack.client.projects.create(unique(), Schema.model_validate(schema))
        return Study(project.name, project.id, stack.client, stack.http)

    return create


@pytest.fixture
def study(new_study):
    return new_study()


@pytest.fixture
def team(study, people):
    """The study as two annotators, an adjudicator and a viewer see it."""
    roles = {"ann": "annotator", "bob": "annotator", "judge": "adjudicator", "guest": "viewer"}
    for name, role in roles.items():
        study.client.projects.set_member(study.name, people[name].username, role)
    return [study.as_(people[name]) for name in roles]
