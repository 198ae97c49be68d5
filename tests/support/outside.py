"""A stand-in identity provider, and a certificate for loopback."""

import base64
import hashlib
import ipaddress
import json
import secrets
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey


class Quiet(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def body(self):
        return self.rfile.read(int(self.headers["content-length"]))

    def answer(self, body, status=200, **headers):
        content = json.dumps(body).encode()
        self.send_response(status)
        for name, value in {"content-length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)


@contextmanager
def serving(handler):
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


class Provider(Quiet):
    """Signs in whoever `server.claims` describes."""

    def do_GET(self):
        server, address = self.server, urlsplit(self.path)
        if address.path == "/.well-known/openid-configuration":
            paths = {
                "authorization_endpoint": "/in",
                "token_endpoint": "/token",
                "jwks_uri": "/keys",
            }
            self.answer({"issuer": server.url} | {k: server.url + v for k, v in paths.items()})
        elif address.path == "/keys":
            self.answer(KeySet([server.key]).as_dict(private=False))
        else:
            query, code = dict(parse_qsl(address.query)), secrets.token_hex()
            server.grants[code] = query
            back = urlencode({"code": code, "state": query["state"]})
            self.answer({}, 302, location=f"{query['redirect_uri']}?{back}")

    def do_POST(self):
        form = dict(parse_qsl(self.body().decode()))
        grant = self.server.grants.pop(form["code"])
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        client = base64.b64decode(self.headers["authorization"].split()[1])
        if proof.decode().rstrip("=") != grant["code_challenge"] or client != b"goldnote:shared":
            return self.answer({"error": "invalid_grant"}, 400)
        claims = {"iss": self.server.url, "aud": "goldnote", "nonce": grant["nonce"]}
        claims |= {"exp": int(time.time()) + 300, **self.server.claims}
        header = {"alg": "RS256", "kid": "one"}
        self.answer({"id_token": jwt.encode(header, claims, self.server.signing_key)})


@contextmanager
def identity_provider():
    with serving(Provider) as server:
        server.key = server.signing_key = RSAKey.generate_key(2048, {"kid": "one"})
        server.grants = {}
        yield server


def certificate(folder):
    """A self-signed certificate for 127.0.0.1, and its key."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=goldnote test")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    period = (now - timedelta(days=1), now + timedelta(days=1))
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *period)
        .add_extension(loopback, critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    (folder / "tls.crt").write_bytes(signed.public_bytes(pem))
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (folder / "tls.key").write_bytes(private)
    return str(folder / "tls.crt"), str(folder / "tls.key")
