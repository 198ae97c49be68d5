"""For a downstream system: when a document's gold is finished, fetch it as a FHIR Bundle.

WEBHOOK_SECRET=whsec_… python examples/receive_webhooks.py PORT
"""

import os
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from goldnote import Client
from goldnote.errors import Unauthorized
from goldnote.webhooks import verify

client = Client()


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        try:
            event = verify(os.environ["WEBHOOK_SECRET"], self.headers, body)
        except Unauthorized:
            return self.send_error(401)
        if event.type == "gold":
            bundle = client.ehr.findings(event.data.project, event.data.document)
            print(*(entry["resource"]["resourceType"] for entry in bundle["entry"]), flush=True)
        self.send_response(204)
        self.end_headers()


HTTPServer(("127.0.0.1", int(sys.argv[1])), Receiver).serve_forever()
