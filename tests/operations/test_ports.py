from goldnote.local import processes


def test_a_port_that_nothing_has_bound_yet_is_not_given_out_again(monkeypatch):
    promised = processes.free_port()
    monkeypatch.setattr(processes, "PORTS", range(promised, promised + 60))
    ports = [promised, *(processes.free_port() for _ in range(40))]
    assert len(set(ports)) == len(ports)
    assert processes.is_free(promised)
