"""Which processes make up an installation."""

# Calls run from left to right, and may skip.
SERVICES = ("gateway", "ehr", "agreement", "suggest", "ontology", "documents")

# Each Celery queue, the service whose jobs it runs, and how many one worker runs at a time.
QUEUES = {
    "documents": ("documents", 2),
    "ontology": ("ontology", 1),
    "suggest": ("suggest", 2),
    "train": ("suggest", 1),
    "agreement": ("agreement", 1),
    "ehr": ("ehr", 2),
}
