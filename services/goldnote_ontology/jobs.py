HANDLERS = {"load": "goldnote_ontology.ontologies.tasks:load"}
