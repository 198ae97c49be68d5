from collections.abc import Awaitable, Callable
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from pydantic import ValidationError

from goldnote.errors import GoldnoteError
from goldnote.kit import problems
from goldnote.kit.deps import SignedIn, provide
from goldnote.kit.identity import Caller
from goldnote.kit.store import Row
from goldnote_ontology.fhir import resources
from goldnote_ontology.fhir.operations import Operations

_ISSUES = {403: "forbidden", 404: "not-found", 413: "too-long", 503: "transient"}
TheOperations = Annotated[Operations, provide(Operations)]


class FhirResponse(JSONResponse):
    media_type = "application/fhir+json"


class FhirRoute(APIRoute):
    """FHIR clients expect a refusal as an OperationOutcome."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        handle = super().get_route_handler()

        async def answer(request: Request) -> Response:
            try:
                return await handle(request)
            except (GoldnoteError, RequestValidationError) as error:
                problem = problems.answer(error)
                issue = {"severity": "error", "code": _ISSUES.get(problem.status_code, "invalid")}
                issue["diagnostics"] = orjson.loads(problem.body)["detail"]
                retry = {k: v for k, v in problem.headers.items() if k == "retry-after"}
                outcome = {"resourceType": "OperationOutcome", "issue": [issue]}
                return FhirResponse(outcome, problem.status_code, retry)

        return answer


router = APIRouter(
    prefix="/v1/fhir",
    tags=["FHIR terminology"],
    route_class=FhirRoute,
    default_response_class=FhirResponse,
)


def _offer(
    path: str,
    name: str,
    operation: Callable[[Operations, Caller, resources.Inputs], Awaitable[Row]],
) -> None:
    @router.get(path, name=name)
    async def get(
        caller: SignedIn, query: Annotated[resources.Query, Query()], operations: TheOperations
    ) -> Row:
        return await operation(operations, caller, resources.Inputs(**query.model_dump()))

    @router.post(path, name=f"{name}_by_parameters")
    async def post(caller: SignedIn, body: resources.Parameters, operations: TheOperations) -> Row:
        try:
            inputs = resources.Inputs.model_validate(body.values())
        except ValidationError as error:
            faults = [fault | {"loc": ("body", *fault["loc"])} for fault in error.errors()]
            raise RequestValidationError(faults) from None
        return await operation(operations, caller, inputs)


_offer("/CodeSystem/$lookup", "look_up_code", Operations.lookup)
_offer("/CodeSystem/$validate-code", "validate_code", Operations.validate_in_system)
_offer("/ValueSet/$validate-code", "validate_value_set_code", Operations.validate_in_set)
_offer("/ValueSet/$expand", "expand_value_set", Operations.expand)
