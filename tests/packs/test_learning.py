"""A project outgrows its pack."""

from goldnote.graph import Entity, Graph
from goldnote.model import Model
from goldnote.packs import Pack
from goldnote.schema import Schema
from goldnote.templates import Templates
from goldnote_suggest.packs.starting import start
from goldnote_suggest.training import Example, train
from tests.packs.marks import OWN


def test_corrections_teach_a_word_that_the_lexicon_lacks_under_the_types_new_name(tmp_path):
    pack = Pack({**OWN, "pack.yaml": OWN["pack.yaml"] + "trust: 1\n"})
    renamed = pack.schema.entities[0].model_copy(update={"name": "Skin", "former_names": ["Rash"]})
    schema = Schema(entities=[renamed], labels=pack.schema.labels)
    graph = Graph(entities=[Entity(id="e", type="Skin", spans=[(3, 11)])])
    reports = [(f"An exanthem appeared on day {day}. She feels well.", graph) for day in range(8)]
    assert start(pack, schema, Templates(), reports[:2]).rules.trust == 1

    begun = start(pack, schema, Templates(), reports)
    examples = [Example(*report) for report in reports] + begun.examples
    train(examples, schema, tmp_path, templates=begun.templates, rules=begun.rules)
    learned, listed = Model(tmp_path).predict(["An exanthem appeared.", "No drug eruption."])
    assert [(e.text, e.type) for e in learned.entities] == [("exanthem", "Skin")]
    assert [(e.text, e.type) for e in listed.entities] == [("drug eruption", "Skin")]
    assert (learned.labels, listed.labels) == ({"rash": True}, {"rash": False})
