"""A stand-in FHIR server that pages, throttles, expires tokens and drops connections."""

import json
import secrets
import socket
from collections import Counter
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import KeySet

from tests.support.outside import Quiet, serving

PAGE = 7
TOKEN_USES = 4


class Files(Quiet):
    """Serves `server.files`, and notes each call's path and credential."""

    def note(self):
        self.server.calls.append((self.path, self.headers["authorization"]))

    def send(self, content, media_type, cut=False):
        self.send_response(200)
        self.send_header("content-type", media_type)
        self.send_header("content-length", str(len(content)))
        self.end_headers()
        self.wfile.write(content[: len(content) // 2] if cut else content)

    def do_GET(self):
        self.note()
        self.send(*self.server.files[self.path])


class Fhir(Files):
    def do_POST(self):
        server, form = self.server, dict(parse_qsl(self.body().decode()))
        try:
            keys = KeySet.import_key_set(server.jwks)
            claims = jwt.decode(form["client_assertion"], keys, ["RS384", "ES384"]).claims
            assert (claims["iss"], claims["sub"]) == ("goldnote", "goldnote")
            assert claims["aud"] == f"{server.url}/token" and claims["jti"] not in server.used
        except Exception:
            return self.answer({"error": "invalid_client"}, 401)
        server.used.add(claims["jti"])
        server.tokens[token := secrets.token_hex()] = TOKEN_USES
        self.answer({"access_token": token, "token_type": "bearer", "expires_in": 300})

    def do_DELETE(self):
        self.server.events["export deleted"] += 1
        self.answer({}, 202)

    def do_GET(self):
        self.note()
        server, address = self.server, urlsplit(self.path)
        path, query = address.path.removeprefix("/r4/"), dict(parse_qsl(address.query))
        if path == "metadata":
            return self.answer({"resourceType": "CapabilityStatement", "fhirVersion": "4.0.1"})
        if path == ".well-known/smart-configuration":
            return self.answer({"token_endpoint": f"{server.url}/token"})
        token = (self.headers["authorization"] or "").removeprefix("Bearer ")
        if server.tokens.get(token, 0) <= 0:
            server.events["expired"] += 1
            return self.answer({}, 401)
        server.tokens[token] -= 1
        # Each address fails the first time that it is asked for, in one of three ways by turns.
        first = self.path not in server.asked
        server.asked.add(self.path)
        trouble = first and ("throttled", "dropped", "cut")[len(server.asked) % 3]
        server.events[trouble] += 1
        if trouble == "throttled":
            return self.answer({}, 429, **{"retry-after": 0})
        if trouble == "dropped":
            return self.connection.shutdown(socket.SHUT_RDWR)
        if path in server.redirects:
            return self.answer({}, 302, location=server.redirects[path])
        if self.path in server.files:
            return self.send(*server.files[self.path], cut=trouble == "cut")
        if path.endswith("$export"):
            return self.start_export(query)
        if path == "status":
            return self.export_status()
        if "/" in path:
            return self.answer({}, 404)
        page = json.dumps(self.search(path, query)).encode()
        self.send(page, "application/fhir+json", cut=trouble == "cut")

    def since(self, moment):
        return [r for r in self.server.resources.values() if r["meta"]["lastUpdated"] >= moment]

    def search(self, kind, query):
        found = self.since(query.get("_lastUpdated", "ge")[2:])
        found, start = [r for r in found if r["resourceType"] == kind], int(query.get("at", 0))
        page = {"resourceType": "Bundle", "type": "searchset", "total": len(found)}
        page["entry"] = [{"resource": each} for each in found[start : start + PAGE]]
        if start + PAGE < len(found):
            url = f"{self.server.next_at}/r4/{kind}?{urlencode(query | {'at': start + PAGE})}"
            page["link"] = [{"relation": "next", "url": url}]
        return page

    def start_export(self, query):
        assert self.headers["prefer"] == "respond-async"
        server, found = self.server, self.since(query.get("_since", ""))
        host, output = server.file_host or server, []
        for kind in query["_type"].split(","):
            lines = [json.dumps(r) for r in found if r["resourceType"] == kind]
            for start in range(0, len(lines), 10):
                path = f"/files/{secrets.token_hex(4)}"
                content = "\n".join(lines[start : start + 10]).encode()
                host.files[path] = content, "application/fhir+ndjson"
                output.append({"type": kind, "url": host.url + path})
        server.polls, server.manifest = 0, {"output": output, "requiresAccessToken": host is server}
        server.manifest["transactionTime"] = "2026-06-01T00:00:00Z"
        self.answer({}, 202, **{"content-location": f"{server.url}/r4/status"})

    def export_status(self):
        self.server.polls += 1
        if self.server.polls < 3:
            return self.answer({}, 202, **{"retry-after": 0})
        self.answer(self.server.manifest)


@contextmanager
def file_host():
    with serving(Files) as server:
        server.calls, server.files = [], {}
        yield server


@contextmanager
def fhir_server():
    with serving(Fhir) as server:
        server.calls, server.files, server.redirects, server.resources = [], {}, {}, {}
        server.tokens, server.used, server.asked, server.events = {}, set(), set(), Counter()
        server.jwks, server.next_at, server.file_host = {"keys": []}, server.url, None

        def put(resource, updated="2026-03-01T12:00:00Z"):
            stamped = {**resource, "meta": {"lastUpdated": updated}}
            server.resources[resource["resourceType"], resource["id"]] = stamped

        server.put = put
        yield server
