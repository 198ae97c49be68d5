"""Every route of the OpenAPI document, called as everybody, at the gateway and at its service."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

from goldnote import http
from goldnote.kit.identity import Caller, Signer
from goldnote.topology import SERVICES
from tests.security.requests import request_for
from tests.support.crowd import SCHEMA
from tests.support.stack import unique

ROLES = ["viewer", "annotator", "adjudicator", "manager"]
# A suggester holds a key for suggestions alone. A stranger manages another project.
GROUPS = {
    "anyone": {"nobody", "suggester", "stranger", *ROLES},
    "keys": {"suggester", "stranger", *ROLES},
    "users": {"stranger", *ROLES},
    "members": set(ROLES),
    "readers": {"viewer", "adjudicator", "manager"},
    "annotators": {"annotator", "adjudicator", "manager"},
    "adjudicators": {"adjudicator", "manager"},
    "managers": {"manager"},
    "admin": set(),
}
RULES = [
    line.split(maxsplit=2)
    for line in Path(__file__).with_name("roles.txt").read_text().splitlines()
    if line and not line.startswith("#")
]


def group_for(method, path):
    path = path.replace("/v1/projects/{project}", "P")
    return next(
        group
        for group, methods, pattern in RULES
        if (methods == "*" or method in methods.split(",")) and fnmatchcase(path, pattern)
    )


@pytest.fixture(scope="module")
def people(stack):
    stack.start()
    people = {name: stack.user() for name in ("stranger", *ROLES)}
    people["admin"] = stack.user(admin=True)
    other = stack.client.projects.create(unique(), SCHEMA).name
    stack.client.projects.set_member(other, people["stranger"].username, "manager")
    return people


def fresh_project(stack, people):
    project = stack.client.projects.create(unique(), SCHEMA).name
    for role in ROLES:
        stack.client.projects.set_member(project, people[role].username, role)
    document = stack.client.documents.add(project, "letter", "No fever.").id
    return {"project": project, "document": document, "owner": "gold", "username": unique()}


def faults(stack, people, document, callers):
    """The weakest caller goes first, so whatever a call changes is changed last."""
    values, changed = None, True
    for path, methods in document["paths"].items():
        for method, operation in ((name.upper(), each) for name, each in methods.items()):
            if changed:
                values = fresh_project(stack, people)
            changed = method != "GET" and path.startswith("/v1/projects/")
            group = group_for(method, path)
            request = request_for(path, operation, document, values)
            if path == "/v1/timeline":
                request["json"]["projects"] = [values["project"]]
            statuses = {
                who: caller.request(method, **request).status_code
                for who, caller in callers.items()
            }
            if not all(is_right(group, who, status) for who, status in statuses.items()):
                yield f"{method} {path} is for {group}: {statuses}"


def is_right(group, who, status):
    if status in (500, 502):
        return False
    if who != "admin" and who not in GROUPS[group]:
        return status == 401 if who == "nobody" else status in (403, 404)
    # Outside a project, a 403 may be about the thing itself, such as another's ontology.
    return group == "anyone" or status not in ((401,) if group in ("keys", "users") else (401, 403))


def test_at_the_gateway(stack, people):
    key = people["admin"].accounts.create_key("suggestions", scope="suggest").key
    callers = {"nobody": stack.http_as(None), "suggester": stack.http_as(key)}
    callers |= {name: person.http for name, person in people.items()}
    document = stack.http.get("/openapi.json").json()
    assert len(document["paths"]) > 100
    found = list(faults(stack, people, document, callers))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("service", SERVICES[1:])
def test_past_the_gateway(stack, people, service):
    identities = {"suggester": Caller(user="admin", admin=True, suggest_only=True)}
    for name, person in people.items():
        identities[name] = Caller(user=person.username, admin=name == "admin")
    callers = {"nobody": http.client(stack.supervisor.url_of(service))}
    callers |= {name: stack.direct(service, identity) for name, identity in identities.items()}
    document = stack.direct(service).get("/internal/openapi").json()
    found = list(faults(stack, people, document, callers))
    assert not found, "\n".join(found)


@pytest.mark.parametrize("service", SERVICES[1:])
def test_a_service_takes_only_identities_that_the_installation_signed(stack, people, service):
    forged = Signer("another installation's secret").sign(Caller.system("gateway"))
    paths = [*stack.direct(service).get("/internal/routes").json(), "/internal/routes"]
    with http.client(stack.supervisor.url_of(service)) as direct:
        for token in (forged, stack.key):
            for path in paths:
                headers = {"authorization": f"Bearer {token}"}
                assert direct.get(re.sub(r"{\w+}", "x", path), headers=headers).status_code == 401
    assert stack.http.get("/internal/routes").status_code == 404
