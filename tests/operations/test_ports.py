import socket

import pytest

from goldnote.errors import Conflict, Invalid
from goldnote.local import processes
from goldnote.local.home import Home
from goldnote.local.supervisor import Supervisor


def test_a_port_that_nothing_has_bound_yet_is_not_given_out_again(monkeypatch):
    promised = processes.free_port()
    monkeypatch.setattr(processes, "PORTS", range(promised, promised + 60))
    ports = [promised, *(processes.free_port() for _ in range(40))]
    assert len(set(ports)) == len(ports)
    assert processes.is_free(promised)


def test_up_tells_a_wrong_address_from_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Conflict, match="in use"):
        Supervisor(Home(tmp_path), taken.getsockname()[1])
    with pytest.raises(Invalid, match="--host"):
        Supervisor(Home(tmp_path), processes.free_port(), "::1")
