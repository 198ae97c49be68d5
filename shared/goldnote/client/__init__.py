"""The typed Python client. Each part of the API loads on first use."""

import os
from functools import cached_property
from typing import TYPE_CHECKING, Self

from goldnote.client.core import Connection
from goldnote.local.home import Home

if TYPE_CHECKING:
    from goldnote.client.accounts import Accounts
    from goldnote.client.agreement import Agreement
    from goldnote.client.documents import Documents
    from goldnote.client.ehr import Ehr
    from goldnote.client.jobs import Jobs
    from goldnote.client.layers import Layers
    from goldnote.client.models import Models
    from goldnote.client.ontologies import Ontologies
    from goldnote.client.packs import Packs
    from goldnote.client.projects import Projects


class Client:
    """`url` and `token` default to GOLDNOTE_URL and GOLDNOTE_TOKEN.

    With neither, the client calls the installation in GOLDNOTE_HOME as its administrator.
    `patience` is how many seconds it keeps trying a server that is not ready.
    """

    def __init__(self, url: str | None = None, token: str | None = None, patience: float = 60):
        url = url or os.environ.get("GOLDNOTE_URL")
        token = token or os.environ.get("GOLDNOTE_TOKEN")
        if not url:
            home = Home.find()
            url, token = home.url(), token or home.own_key()
        self.connection = Connection(url, token, patience)

    def close(self) -> None:
        self.connection.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @cached_property
    def accounts(self) -> "Accounts":
        from goldnote.client.accounts import Accounts

        return Accounts(self.connection)

    @cached_property
    def agreement(self) -> "Agreement":
        from goldnote.client.agreement import Agreement

        return Agreement(self.connection)

    @cached_property
    def documents(self) -> "Documents":
        from goldnote.client.documents import Documents

        return Documents(self.connection)

    @cached_property
    def ehr(self) -> "Ehr":
        from goldnote.client.ehr import Ehr

        return Ehr(self.connection)

    @cached_property
    def jobs(self) -> "Jobs":
        from goldnote.client.jobs import Jobs

        return Jobs(self.connection)

    @cached_property
    def layers(self) -> "Layers":
        from goldnote.client.layers import Layers

        return Layers(self.connection)

    @cached_property
    def models(self) -> "Models":
        from goldnote.client.models import Models

        return Models(self.connection)

    @cached_property
    def ontologies(self) -> "Ontologies":
        from goldnote.client.ontologies import Ontologies

        return Ontologies(self.connection)

    @cached_property
    def packs(self) -> "Packs":
        from goldnote.client.packs import Packs

        return Packs(self.connection)

    @cached_property
    def projects(self) -> "Projects":
        from goldnote.client.projects import Projects

        return Projects(self.connection)
