"""Accounts, sign-in and API keys."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from goldnote.base import Data

RESERVED = ("me", "gold", "model")


def _usable(name: str) -> str:
    if name.casefold() in RESERVED:
        raise ValueError(f"{', '.join(RESERVED)} name layers, so they cannot name a person")
    return name


Username = Annotated[str, Field(pattern=r"^\w[\w.@+-]{0,127}$"), AfterValidator(_usable)]
Password = Annotated[str, Field(min_length=10, max_length=1024)]


class SignIn(Data):
    username: str = Field(max_length=256)
    password: str = Field(max_length=1024)


class SignInMethods(Data):
    password: bool
    oidc: bool = Field(description="If so, send the browser to `/v1/session/oidc`.")


class Session(Data):
    username: str
    name: str = ""
    admin: bool
    has_password: bool = True


class User(Session):
    disabled: bool = False
    created: datetime


class NewUser(Data):
    username: Username
    name: str = Field(default="", max_length=256)
    password: Password | None = Field(default=None, description="Generated if left out.")
    admin: bool = False


class CreatedUser(User):
    password: str | None = Field(default=None, description="Only if generated. Shown once.")


class UserChange(Data):
    name: str | None = Field(default=None, max_length=256)
    password: Password | None = None
    admin: bool | None = None
    disabled: bool | None = None


class PasswordChange(Data):
    current: str = Field(max_length=1024)
    new: Password


class NewKey(Data):
    name: str = Field(min_length=1, max_length=256)
    scope: Literal["full", "suggest"] = Field(
        default="full", description="A `suggest` key may only ask for suggestions."
    )
    project: str | None = Field(default=None, description="Confine the key to this project.")
    days: float | None = Field(default=365, gt=0, le=36_500, description="Null never expires.")
    username: str | None = Field(default=None, description="An administrator may name its owner.")


class Key(Data):
    id: str
    name: str
    username: str
    scope: Literal["full", "suggest"]
    project: str | None = None
    created: datetime
    expires: datetime | None = None
    last_used: datetime | None = None


class CreatedKey(Key):
    key: str = Field(description="Shown once.")
