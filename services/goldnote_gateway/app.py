from prometheus_client import start_http_server

from goldnote.kit.runtime import Runtime
from goldnote.kit.service import Service
from goldnote_gateway import audit, credentials
from goldnote_gateway.accounts import service as accounts
from goldnote_gateway.accounts.endpoints import router as account_routes
from goldnote_gateway.keys.endpoints import router as key_routes
from goldnote_gateway.proxy.endpoints import router as proxy_routes
from goldnote_gateway.proxy.pages import guarded
from goldnote_gateway.sessions import oidc
from goldnote_gateway.sessions.endpoints import router as session_routes
from goldnote_gateway.settings import gateway_settings


async def serve_metrics(runtime: Runtime) -> None:
    """The main port is public, so Prometheus gets one of its own."""
    if port := runtime.part(gateway_settings).metrics_port:
        start_http_server(port, runtime.settings.host)


service = Service(
    "gateway",
    [session_routes, account_routes, key_routes, proxy_routes],
    indexes={**accounts.INDEXES, "credentials": credentials.INDEXES, "oidc_flows": oidc.INDEXES},
    startup=[accounts.create_first, serve_metrics],
    background=[audit.deliver],
    authenticate=credentials.authenticate,
    middleware=[guarded],
)
