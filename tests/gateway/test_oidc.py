"""Single sign-on against a stand-in provider, on a gateway that serves TLS."""

import ssl
from concurrent.futures import ThreadPoolExecutor

import pytest
from joserfc.jwk import RSAKey

from goldnote import http
from tests.support.outside import certificate, identity_provider
from tests.support.stack import running, unique


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    crt, key = certificate(tmp_path_factory.mktemp("tls"))
    with (
        identity_provider() as provider,
        running(
            "gateway",
            "documents",
            GOLDNOTE_TLS_CERTIFICATE=crt,
            GOLDNOTE_TLS_KEY=key,
            GOLDNOTE_OIDC_ISSUER=provider.url,
            GOLDNOTE_OIDC_CLIENT_SECRET="shared",
            GOLDNOTE_OIDC_GROUPS='{"it": ["admin"], "neurology": ["letters:annotator"]}',
            GOLDNOTE_REQUESTS_PER_SECOND="2",
        ) as stack,
    ):
        trust = ssl.create_default_context(cafile=crt)
        provider.browser = lambda: http.client(stack.url, verify=trust)
        yield provider


def sign_in(site, **claims):
    site.claims, browser = claims, site.browser()
    at_provider = browser.get(browser.get("/v1/session/oidc").headers["location"])
    return browser, browser.get(at_provider.headers["location"])


def test_groups_grant_roles_and_take_them_away(site):
    it, answer = sign_in(site, sub="1", preferred_username="ida", groups=["it"])
    assert "secure" in answer.headers["set-cookie"].lower()
    it.post(
        "/v1/projects", json={"name": "letters"}, headers={"x-goldnote-csrf": "1"}
    ).raise_for_status()

    nia, _ = sign_in(site, sub="2", preferred_username="nia", groups=["neurology"])
    assert nia.get("/v1/session").json()["admin"] is False
    assert nia.get("/v1/projects/letters").json()["role"] == "annotator"
    sign_in(site, sub="2", preferred_username="nia", groups=[])
    assert nia.get("/v1/projects/letters").status_code in (403, 404)


def test_a_name_takes_over_no_account(site):
    browser, answer = sign_in(site, sub="3", preferred_username="Admin")
    assert answer.status_code == 409
    assert browser.get("/v1/session").status_code == 401


@pytest.mark.parametrize(
    "fault", [{"aud": "other"}, {"iss": "other"}, {"nonce": "old"}, {"exp": 1}]
)
def test_a_token_for_something_else_is_refused(site, fault):
    assert sign_in(site, sub="4", preferred_username=unique(), **fault)[1].status_code == 401


def test_a_token_that_the_provider_did_not_sign_is_refused(site, monkeypatch):
    monkeypatch.setattr(site, "signing_key", RSAKey.generate_key(2048, {"kid": "one"}))
    assert sign_in(site, sub="5", preferred_username=unique())[1].status_code == 401


def test_a_sign_in_ends_only_in_the_browser_that_began_it(site):
    site.claims, first = {"sub": "6", "preferred_username": unique()}, site.browser()
    callback = first.get(first.get("/v1/session/oidc").headers["location"]).headers["location"]
    assert site.browser().get(callback).status_code == 401
    assert first.get(callback).status_code == 303
    assert first.get(callback).status_code == 401


def test_an_issuer_that_answers_with_a_web_page_is_named(site, monkeypatch):
    def page(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.wfile.write(b"<html>")

    monkeypatch.setattr(site.RequestHandlerClass, "do_GET", page)
    answer = site.browser().get("/v1/session/oidc")
    assert (answer.status_code, "OIDC_ISSUER" in answer.text) == (503, True)


def test_a_caller_past_the_rate_is_told_when_to_return(site):
    browser, _ = sign_in(site, sub="7", preferred_username=unique())
    # All at once, since a busy machine could answer one by one no faster than the rate.
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(browser.get, ["/v1/session"] * 100))
    refused = next(answer for answer in answers if answer.is_error)
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
