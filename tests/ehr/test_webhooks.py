import pytest

from goldnote.errors import Forbidden, Unauthorized
from goldnote.webhooks import signature, verify
from tests.ehr.receiver import receiver
from tests.support.stack import eventually, unique


@pytest.fixture
def target():
    with receiver() as server:
        yield server


@pytest.fixture
def project(client):
    return client.projects.create(unique())


def test_the_signature_is_that_of_the_specification():
    """The example in the Standard Webhooks reference libraries."""
    secret, id = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw", "msg_p5jXN8AQM9LWM0D4loKWxJek"
    signed = signature(secret, id, "1614265330", b'{"test": 2432232314}')
    assert signed == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="


def test_events_are_signed_retried_and_carry_only_ids(ehr, client, project, target):
    ehr.webhooks.allow_host(target.host)
    hook = ehr.webhooks.create(project.name, target.url)
    document = client.documents.add(project.name, "secret name", "secret text").id
    target.statuses = [500]
    client.layers.finish(project.name, document)
    eventually(lambda: len(target.calls) == 2)
    client.layers.finish(project.name, document, "gold")
    eventually(lambda: len(list(ehr.webhooks.deliveries(hook.id, "delivered"))) == 2)

    events = [verify(hook.secret, *call) for call in target.calls]
    assert [each.type for each in events] == ["annotated", "annotated", "gold"]
    assert {(each.data.project, each.data.document) for each in events} == {(project.id, document)}
    ids = [headers["webhook-id"] for headers, _ in target.calls]
    assert ids[0] == ids[1] != ids[2]
    headers, body = target.calls[0]
    assert b"secret" not in body
    with pytest.raises(Unauthorized):
        verify(hook.secret, headers, body.replace(b"annotated", b"gold"))


def test_only_allowed_hosts_are_called_and_no_redirect_is_followed(ehr, project, target):
    ehr.webhooks.allow_host("127.0.0.1")
    with pytest.raises(Forbidden, match=f"host allow {target.host}"):
        ehr.webhooks.create(project.name, target.url)
    ehr.webhooks.remove_host("127.0.0.1")
    ehr.webhooks.allow_host(target.host)
    hook = ehr.webhooks.create(project.name, target.url)

    target.statuses = [307]
    assert ehr.webhooks.test(hook.id).answer == "It answered 307. Redirects are not followed."
    ehr.webhooks.remove_host(target.host)
    assert "not an allowed host" in ehr.webhooks.test(hook.id).answer
    assert len(target.calls) == 1


def test_the_command_line(ehr, stack, project, target):
    stack.cli("host", "allow", target.host)
    made = stack.cli("webhook", "create", project.name, target.url, "--event", "gold")
    id, secret = made.stdout.split()[-2:]
    assert stack.cli("webhook", "test", id).stdout == "It answered 200.\n"
    assert verify(secret, *target.calls[0]).type == "test"
    assert secret not in stack.http.get("/v1/webhooks").text
    assert stack.user().http.get("/v1/webhooks").status_code == 403


def test_a_new_model_is_announced(ehr, client, clinic, target):
    ehr.webhooks.allow_host(target.host)
    hook = ehr.webhooks.create(clinic, target.url, ["model_ready"])
    number = client.models.train(clinic, force=True).model.number
    event = verify(hook.secret, *eventually(lambda: target.calls)[-1])
    assert (event.type, event.data.model_version) == ("model_ready", str(number))
    ehr.webhooks.delete(hook.id)
