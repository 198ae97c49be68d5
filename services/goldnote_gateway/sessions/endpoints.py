from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from goldnote.api.accounts import PasswordChange, Session, SignIn, SignInMethods, UserChange
from goldnote.errors import Forbidden, Unauthorized
from goldnote.kit.deps import SignedIn, provide
from goldnote_gateway.accounts.endpoints import AccountService
from goldnote_gateway.credentials import require_own_page
from goldnote_gateway.sessions.oidc import Oidc
from goldnote_gateway.sessions.service import Sessions

router = APIRouter(prefix="/v1/session", tags=["accounts"])
SessionService = Annotated[Sessions, provide(Sessions)]
Provider = Annotated[Oidc, provide(Oidc)]
STATE_COOKIE = "goldnote_oidc"
CALLBACK = "/v1/session/oidc/callback"


@router.get("")
async def get_session(caller: SignedIn, accounts: AccountService) -> Session:
    return (await accounts.get(caller.user)).model_copy(update={"admin": caller.admin})


@router.post("")
async def sign_in(
    form: SignIn,
    accounts: AccountService,
    sessions: SessionService,
    request: Request,
    response: Response,
) -> Session:
    sessions.admit(request)
    # A form on another site cannot send JSON, so it cannot sign somebody in as its author.
    if not request.headers.get("content-type", "").startswith("application/json"):
        require_own_page(request)
    if not sessions.settings.password_sign_in:
        raise Forbidden("Passwords are switched off here. Use single sign-on.")
    user = await accounts.verify(form.username, form.password)
    await sessions.start(user.username, request, response)
    return user


@router.delete("", status_code=204)
async def sign_out(sessions: SessionService, request: Request, response: Response) -> None:
    await sessions.end(request, response)


@router.put("/password", status_code=204)
async def change_password(
    caller: SignedIn, change: PasswordChange, accounts: AccountService, request: Request
) -> None:
    try:
        await accounts.verify(caller.user, change.current)
    except Unauthorized:
        raise Forbidden("The current password is wrong.") from None
    kept = request.state.credential["_id"]
    await accounts.change(caller.user, UserChange(password=change.new), caller.user, kept)


@router.get("/methods")
async def sign_in_methods(sessions: SessionService) -> SignInMethods:
    settings = sessions.settings
    return SignInMethods(password=settings.password_sign_in, oidc=bool(settings.oidc_issuer))


@router.get("/oidc", status_code=303)
async def begin_oidc(oidc: Provider, sessions: SessionService, request: Request) -> Response:
    sessions.admit(request)
    address, state = await oidc.begin(sessions.origin(request) + CALLBACK)
    response = RedirectResponse(address, 303)
    secure = sessions.is_secure(request)
    response.set_cookie(STATE_COOKIE, state, 600, path=CALLBACK, httponly=True, secure=secure)
    return response


@router.get("/oidc/callback", status_code=303)
async def finish_oidc(
    oidc: Provider, sessions: SessionService, request: Request, state: str = "", code: str = ""
) -> Response:
    if not code or state != request.cookies.get(STATE_COOKIE):
        raise Unauthorized("This sign-in was refused, or began in another browser. Sign in again.")
    username = await oidc.finish(sessions.origin(request) + CALLBACK, state, code)
    response = RedirectResponse("/", 303)
    await sessions.start(username, request, response)
    return response
