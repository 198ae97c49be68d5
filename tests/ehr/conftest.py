from dataclasses import dataclass

import pytest

from goldnote import Client
from tests.ehr.patients import pack_project
from tests.support.stack import unique


@dataclass
class Feed:
    """A project, and a connector of the same name that fills it."""

    client: Client
    name: str

    def send(self, content):
        """What became of each report."""
        return [o.result for m in self.client.ehr.send(self.name, content) for o in m.outcomes]

    def documents(self):
        return {each.name: each for each in self.client.documents.corpus(self.name)}

    def texts(self):
        return {name: each.text for name, each in self.documents().items()}

    def messages(self, status=None):
        return list(self.client.ehr.messages(self.name, status))


@pytest.fixture(scope="session")
def ehr(stack):
    return stack.start("ehr").client.ehr


@pytest.fixture
def feed(ehr, client):
    def make(protocol, kinds=(), **settings):
        name = client.projects.create(unique()).name
        ehr.create_connector(name, protocol, routes=[{"project": name, "kinds": kinds}], **settings)
        return Feed(client, name)

    return make


@pytest.fixture(scope="session")
def clinic(stack, ehr):
    """A project whose model knows a few diseases and drugs."""
    terms = "{Disease: 'asthma, pneumonia, epilepsy, gout', Drug: 'aspirin, warfarin'}"
    files = {
        "pack.yaml": "{name: clinic, encoder: false, generated: 0}",
        "schema.yaml": "entities: [{name: Disease}, {name: Drug}]",
        "lexicon.yaml": f"all: {{terms: {terms}}}",
    }
    name = pack_project(stack.start("suggest").client, files)
    stack.client.models.train(name)
    return name
