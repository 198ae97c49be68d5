"""For a data engineer: add a note, annotate it, and read the project's gold back.

python examples/annotate.py PROJECT
"""

import sys

from goldnote import Client
from goldnote.api.documents import CorpusQuery
from goldnote.graph import Entity, Graph

project = sys.argv[1]
with Client() as client:
    note = client.documents.add(project, "letter-1", "She has asthma.", {"patient": "17"})
    graph = Graph(entities=[Entity(id="e1", type="Disease", spans=[(8, 14)])])
    client.layers.put(project, note.id, graph, "gold", finish=True)

    for document in client.documents.corpus(project, CorpusQuery(owners=["gold"], finished=True)):
        for layer in document.layers:
            print(document.name, [(entity.type, entity.text) for entity in layer.entities])
