"""The gateway's own settings."""

from pydantic import Field, SecretStr

from goldnote.kit.runtime import Runtime
from goldnote.kit.settings import Environment


class GatewaySettings(Environment):
    admin_password: SecretStr | None = None
    public_url: str | None = None
    metrics_port: int | None = None

    password_sign_in: bool = True
    idle_minutes: float = 30
    session_hours: float = 12
    lockout_attempts: int = 10
    lockout_minutes: float = 15
    # Below 0.1, ten seconds' worth would not hold one call.
    requests_per_second: float = Field(default=1000, ge=0.1)
    sign_ins_per_second: float = Field(default=5, ge=0.1)

    oidc_issuer: str | None = None
    oidc_client_id: str = "goldnote"
    oidc_client_secret: SecretStr = SecretStr("")
    oidc_scopes: str = "openid profile email"
    oidc_username_claim: str = "preferred_username"
    oidc_groups_claim: str = "groups"
    oidc_groups: dict[str, list[str]] = Field(default_factory=dict)
    """A group, and what it grants: `admin`, or `PROJECT:ROLE`."""


def gateway_settings(_: Runtime) -> GatewaySettings:
    return GatewaySettings()
