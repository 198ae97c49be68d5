"""For an EHR app: a DocumentReference in, the patient's conditions out. Nothing is stored.

python examples/fhir_findings.py PROJECT "She has asthma. No pneumonia."
"""

import base64
import sys

from goldnote import Client

project, text = sys.argv[1:]
attachment = {"contentType": "text/plain", "data": base64.b64encode(text.encode()).decode()}
note = {
    "resourceType": "DocumentReference",
    "id": "note-1",
    "status": "current",
    "subject": {"reference": "Patient/17"},
    "content": [{"attachment": attachment}],
}
with Client() as client:
    bundle = client.ehr.extract(project, note)
for resource in (entry["resource"] for entry in bundle["entry"]):
    if resource["resourceType"] == "Condition":
        print(resource["subject"]["reference"], resource["code"]["text"])
