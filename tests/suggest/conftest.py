from dataclasses import dataclass

import pytest

from goldnote.api.documents import NewDocument
from goldnote.api.documents_study import Assign, Assignment
from goldnote.api.suggest import Verdict
from goldnote.graph import Entity
from tests.suggest.letters import SCHEMA, letter
from tests.support.stack import unique


@dataclass
class Project:
    name: str
    id: str
    client: object

    def add(self, text, **metadata):
        return self.client.documents.add(self.name, unique("d"), text, metadata).id

    def add_gold(self, letters):
        new = [NewDocument(name=unique("d"), text=text) for text, _ in letters]
        ids = [added.id for added in self.client.documents.add_many(self.name, new)]
        self.set_gold(ids, [graph for _, graph in letters])
        return ids

    def set_gold(self, ids, graphs):
        writes = dict(zip(ids, graphs, strict=True))
        written = self.client.layers.write(self.name, writes, owner="gold", kind="gold")
        assert not any(each.error for each in written)

    def suggest(self, text, **options):
        return self.client.models.suggest(self.name, [text], **options).results[0]

    def join(self, *users, role="annotator"):
        for user in users:
            self.client.projects.set_member(self.name, user.username, role)

    def assign(self, document, *users, **terms):
        add = [Assignment(document=document, user=user.username) for user in users]
        self.client.layers.assign(self.name, "round", Assign(add=add, **terms))

    def say(self, user, document, action, entity, edited=None):
        verdict = Verdict(action=action, entity=entity, edited=edited)
        return user.models.feedback(self.name, document, [verdict])

    @staticmethod
    def entity(text, words, type, **more):
        start = text.index(words)
        return Entity(id=unique("e"), type=type, spans=[(start, start + len(words))], **more)


@pytest.fixture(scope="session")
def new_project(stack):
    stack.start("suggest")

    def create(schema=SCHEMA):
        made = stack.client.projects.create(unique(), schema)
        return Project(made.name, made.id, stack.client)

    return create


@pytest.fixture(scope="session")
def trained(new_project):
    """Learned from 30 letters. Tests only read it."""
    project = new_project()
    project.ids = project.add_gold([letter(seed) for seed in range(30)])
    project.result = project.client.models.train(project.name)
    return project


@pytest.fixture(scope="session")
def folder(trained, tmp_path_factory):
    path = tmp_path_factory.mktemp("model")
    trained.client.models.download(trained.name, path)
    return path


@pytest.fixture
def loaded(new_project, folder):
    """A project of one's own with that model, which takes no training."""
    project = new_project()
    project.client.models.upload(project.name, folder)
    return project


@pytest.fixture(scope="session")
def ann(stack):
    return stack.user()


@pytest.fixture(scope="session")
def bob(stack):
    return stack.user()
