from datetime import UTC, datetime, timedelta

import pytest

from goldnote import Client
from goldnote.errors import Conflict, Forbidden, Invalid, Unauthorized
from tests.support.stack import PASSWORD, unique

CSRF = {"x-goldnote-csrf": "1"}


def sign_in(stack, username, password=PASSWORD):
    browser = stack.http_as(None)
    return browser, browser.post("/v1/session", json={"username": username, "password": password})


def test_the_generated_password_signs_the_administrator_in(stack):
    browser, answer = sign_in(stack, "Admin ", stack.home.config()["admin_password"])
    assert "httponly" in answer.headers["set-cookie"].lower()
    assert browser.get("/v1/session").json()["admin"] is True


def test_signing_out_ends_the_session_on_the_server(stack):
    browser, _ = sign_in(stack, stack.user().username)
    kept = dict(browser.cookies)
    browser.delete("/v1/session", headers=CSRF)
    browser.cookies.update(kept)
    assert browser.get("/v1/session").status_code == 401


def test_a_cookie_changes_nothing_without_the_header(stack):
    browser, _ = sign_in(stack, stack.user().username)
    assert browser.post("/v1/keys", json={"name": "k"}).status_code == 403
    assert browser.post("/v1/keys", json={"name": "k"}, headers=CSRF).status_code == 201


def test_an_idle_session_ends_and_polling_is_not_activity(stack):
    username = stack.user().username
    browser, _ = sign_in(stack, username)
    sessions, own = stack.database("gateway").credentials, {"username": username, "kind": "session"}

    def idle_for(minutes):
        sessions.update_one(
            own, {"$set": {"last_used": datetime.now(UTC) - timedelta(minutes=minutes)}}
        )
        return sessions.find_one(own)["last_used"]

    since = idle_for(20)
    assert browser.get("/v1/session", headers={"x-goldnote-background": "1"}).is_success
    assert sessions.find_one(own)["last_used"] == since
    assert browser.get("/v1/session").is_success
    assert sessions.find_one(own)["last_used"] > since
    idle_for(31)
    assert browser.get("/v1/session").status_code == 401


def test_wrong_passwords_lock_an_account_until_it_is_reset(stack):
    username = stack.user().username
    assert {sign_in(stack, username, "wrong")[1].status_code for _ in range(10)} == {401}
    locked = sign_in(stack, username)[1]
    assert locked.status_code == 429
    assert int(locked.headers["retry-after"]) > 600
    password = stack.cli("user", "reset", username).stdout.strip()
    assert sign_in(stack, username, password)[1].is_success


def test_a_new_password_signs_out_other_browsers(stack):
    username = stack.user().username
    (here, _), (elsewhere, _) = sign_in(stack, username), sign_in(stack, username)
    change = {"current": PASSWORD, "new": "another long password"}
    assert here.put("/v1/session/password", json=change, headers=CSRF).status_code == 204
    assert here.get("/v1/session").is_success
    assert elsewhere.get("/v1/session").status_code == 401


def test_names_that_would_be_confused_are_refused(stack, client):
    with pytest.raises(Conflict):
        client.accounts.create_user(stack.user().username.upper())
    for name in ("gold", "Me", "a/b", "service:x"):
        with pytest.raises(Invalid, match="username"):
            client.accounts.create_user(name)


@pytest.mark.parametrize("ending", ["revoked", "expired", "disabled"])
def test_a_key_stops_at_once(stack, client, ending):
    owner = stack.user()
    key = owner.accounts.create_key("script", days=1e-9 if ending == "expired" else 1)
    if ending == "revoked":
        assert Client(stack.url, key.key).accounts.me().username == owner.username
        owner.accounts.revoke_key(key.id)
    if ending == "disabled":
        client.accounts.change_user(owner.username, disabled=True)
    with pytest.raises(Unauthorized):
        Client(stack.url, key.key).accounts.me()


def test_a_key_never_makes_a_stronger_one(stack):
    owner = stack.user()
    brief = owner.accounts.create_key("brief", days=1)
    child = Client(stack.url, brief.key).accounts.create_key("child", days=None)
    assert child.expires <= brief.expires
    with pytest.raises(Forbidden):
        owner.accounts.create_key("theirs", username="admin")
    with pytest.raises(Forbidden):
        Client(stack.url, owner.accounts.create_key("s", scope="suggest").key).accounts.create_key(
            "x"
        )


def test_a_key_for_one_project_reaches_no_other(stack, client):
    inside, outside = unique(), unique()
    for name in (inside, outside):
        stack.http.post("/v1/projects", json={"name": name}).raise_for_status()
    confined = stack.http_as(client.accounts.create_key("one", project=inside).key)
    note = {"name": "n", "text": "Well."}
    assert confined.post(f"/v1/projects/{inside}/documents", json=note).is_success
    assert confined.post(f"/v1/projects/{outside}/documents", json=note).status_code in (403, 404)
    assert [project["name"] for project in confined.get("/v1/projects").json()["items"]] == [inside]
    assert confined.get("/v1/users").status_code == confined.get("/v1/keys").status_code == 403


def test_an_administrators_key_for_one_project_follows_it_to_a_new_name(stack, client):
    project, renamed = stack.user().projects.create(unique()).name, unique()
    confined = Client(stack.url, client.accounts.create_key("one", project=project).key)
    stack.http.patch(f"/v1/projects/{project}", json={"name": renamed}).raise_for_status()
    assert [(each.name, each.role) for each in confined.projects.all()] == [(renamed, "manager")]


def test_token_create_prints_only_a_key_that_can_be_revoked(stack, client):
    (key,) = stack.cli("token", "create", "--home", stack.home.path).stdout.splitlines()
    assert Client(stack.url, key).accounts.me().admin
    client.accounts.revoke_key(key.split("_")[1])
    assert stack.http_as(key).get("/v1/session").status_code == 401
    forged = key[:3] + "0" * 16 + key[19:]
    assert stack.http_as(forged).get("/v1/session").status_code == 401


def test_no_credential_is_stored_as_given(stack):
    person = stack.user()
    database = stack.database("gateway")
    stored = repr([list(database[name].find()) for name in database.list_collection_names()])
    assert person.username in stored
    assert person.key not in stored
    assert PASSWORD not in stored
