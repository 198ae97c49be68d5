"""Signing in and out, and the pages for accounts and keys."""

from playwright.sync_api import expect

from tests.support.stack import PASSWORD, unique
from tests.web.fixtures import check_accessible, sign_in


def test_a_person_signs_in_changes_their_password_and_signs_out(visit, stack):
    ann = stack.user()
    page = visit(None, "/account")
    sign_in(page, ann.username, "not the password")
    expect(page.get_by_role("alert")).to_be_visible()
    check_accessible(page)
    sign_in(page, ann.username)

    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password", exact=True).fill("another long phrase")
    page.get_by_label("New password again").fill("another long phrase")
    page.get_by_role("button", name="Change password").click()
    expect(page.get_by_text("Your password is changed.")).to_be_visible()
    check_accessible(page)

    page.get_by_role("button", name=f"Account: {ann.username}").click()
    page.get_by_role("menuitem", name="Sign out").click()
    sign_in(page, ann.username, "another long phrase")
    expect(page.get_by_text("You are in no project yet")).to_be_visible()


def test_a_key_works_until_it_is_revoked(visit, stack):
    page = visit(stack.user(), "/keys")
    page.get_by_role("button", name="New key").click()
    page.get_by_label("Name").fill("nightly")
    page.get_by_role("button", name="Create key").click()
    program = stack.http_as(page.get_by_test_id("secret").inner_text())
    page.get_by_role("button", name="Done").click()
    assert program.get("/v1/projects").status_code == 200
    expect(page.get_by_role("dialog")).to_be_hidden()
    check_accessible(page)

    page.get_by_role("button", name="Revoke nightly").click()
    page.get_by_role("dialog").get_by_role("button", name="Revoke").click()
    expect(page.get_by_role("cell", name="nightly", exact=True)).to_be_hidden()
    assert program.get("/v1/projects").status_code == 401


def test_only_an_administrator_adds_and_disables_users(visit, stack, client):
    name = unique("nurse")
    page = visit(client, "/users")
    page.get_by_role("button", name="New user").click()
    page.get_by_label("Username").fill(name)
    page.get_by_role("button", name="Create user and password").click()
    password = page.get_by_test_id("secret").inner_text()
    page.get_by_role("button", name="Done").click()
    page.get_by_label("Filter users").fill(name)
    check_accessible(page)

    theirs = visit(None, "/users")
    sign_in(theirs, name, password)
    expect(theirs.get_by_text("Your role does not open this page")).to_be_visible()

    allowed = page.get_by_label(f"{name} may sign in")
    allowed.press("Space")
    expect(allowed).not_to_be_checked()
    answer = stack.http_as(None).post("/v1/session", json={"username": name, "password": password})
    assert answer.is_client_error
