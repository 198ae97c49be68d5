"""The UMLS check, against a stand-in for NLM's `validateUser`."""

from urllib.parse import parse_qsl, urlsplit

import pytest

from goldnote.errors import Conflict, Forbidden
from tests.support.outside import Quiet, serving
from tests.support.stack import running


class Umls(Quiet):
    def do_GET(self):
        address = urlsplit(self.path)
        keys = dict(parse_qsl(address.query))
        self.server.calls += 1
        if self.server.down:
            self.answer({}, 502)
        elif (address.path, keys["validatorApiKey"]) != ("/validateUser", self.server.validator):
            self.answer({}, 401)
        else:
            self.answer(keys["apiKey"] == "licensed-key")


def test_the_check_is_off_until_configured(ontologies, terms):
    assert not ontologies.licence().configured
    for act in (
        lambda: ontologies.licence("key"),
        lambda: ontologies.change(terms, licence="umls"),
    ):
        with pytest.raises(Conflict, match="GOLDNOTE_UMLS_API_KEY"):
            act()


def test_each_user_shows_their_own_licence(file):
    with serving(Umls) as umls:
        umls.calls, umls.down, umls.validator = 0, False, "site-key"
        settings = {
            "GOLDNOTE_UMLS_API_KEY": "site-key",
            "GOLDNOTE_UMLS_URL": f"{umls.url}/validateUser",
        }
        with running("gateway", "ontology", GOLDNOTE_WORKER_NICE="0", **settings) as stack:
            stack.client.ontologies.load("umls", file("a.tsv", "Fever\tC1\n"), licence="umls")
            ann, ben = stack.user(), stack.user()
            with pytest.raises(Forbidden, match="does not know that key"):
                ann.ontologies.licence("wrong-key")
            assert ann.ontologies.licence("licensed-key").valid_until
            assert ann.ontologies.map("umls", ["fever"])[0][0].code == "C1"
            assert umls.calls == 2

            for method, path, body in [
                ("POST", "ontologies/umls/map", {"mentions": []}),
                ("POST", "ontologies/umls/search", {"text": "f"}),
                ("POST", "ontologies/umls/tag", {"texts": []}),
                ("POST", "ontologies/umls/subset", {}),
                ("GET", "ontologies/umls/children", None),
                ("GET", "ontologies/umls/concept?code=C1", None),
                ("GET", "fhir/CodeSystem/$lookup?system=umls&code=C1", None),
            ]:
                assert ben.http.request(method, f"/v1/{path}", json=body).status_code == 403
                assert ann.http.request(method, f"/v1/{path}", json=body).status_code == 200

            umls.validator = "renewed"
            with pytest.raises(Conflict, match="this installation's key"):
                ben.ontologies.licence("licensed-key")
            umls.down = True
            assert (
                ben.http.put("/v1/licences/umls", json={"api_key": "licensed-key"}).status_code
                == 503
            )
            assert ben.ontologies.licence().valid_until is None

            kept = stack.logs() + str(list(stack.database("ontology")["licences"].find()))
            assert "licensed-key" not in kept and "site-key" not in kept
            ann.http.delete("/v1/licences/umls")
            with pytest.raises(Forbidden, match="needs a UMLS licence"):
                ann.ontologies.map("umls", ["fever"])
