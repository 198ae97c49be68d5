"""For an NLP engineer: entities from a project's model.

python examples/suggest.py PROJECT "She has asthma."
"""

import sys

from goldnote import Client

project, *texts = sys.argv[1:]
with Client() as client:
    answer = client.models.suggest(project, texts)
for graph in answer.results:
    for entity in graph.entities:
        print(entity.type, entity.spans, entity.text, f"{entity.confidence:.2f}", sep="\t")
