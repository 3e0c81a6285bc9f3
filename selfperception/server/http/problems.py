"""Every error as RFC 9457 problem details, with a stable `code`."""

from __future__ import annotations

import logging
from dataclasses import asdict
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, TypeAdapter, WithJsonSchema
from starlette.exceptions import HTTPException

from avatar_dsl.declarations import RendererError
from avatar_dsl.errors import InputError, Problem, printable
from selfperception.crew.refusals import Code, RefusedError
from selfperception.crew.store.location import StoreError

STATUS: dict[Code, int] = {
    "unauthorized": 401,
    "forbidden": 403,
    "outside_rollout": 403,
    "not_a_reviewer": 403,
    "not_found": 404,
    "exists": 409,
    "already_decided": 409,
    "changed_meanwhile": 409,
    "too_many_proposals": 409,
    "last_round": 409,
    "too_large": 413,
    "no_change": 422,
    "names_an_agent": 422,
    "busy": 503,
    "key_reused": 409,
    "needs_confirmation": 409,
    "wider_audience": 409,
    "no_consent": 403,
    "peer_unavailable": 403,
    "rate_limited": 429,
    "request_timeout": 408,
}
HANDLED = (
    RefusedError,
    InputError,
    RendererError,
    StoreError,
    RequestValidationError,
    HTTPException,
    Exception,
)
# Written out in place: each route holds this schema whole, so a reference in it would lead nowhere.
_AS_A_PROBLEM = WithJsonSchema(TypeAdapter(Problem).json_schema())


class ProblemDetails(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    code: str
    problems: list[Annotated[dict[str, Any], _AS_A_PROBLEM]] | None = None


def describe_error(error: Exception) -> ProblemDetails:
    if isinstance(error, RefusedError):
        return _details(STATUS[error.code], error.code, str(error))
    if isinstance(error, InputError):
        problems = [asdict(problem) for problem in error.problems]
        return _details(422, "invalid_input", str(error), problems)
    if isinstance(error, RequestValidationError):
        return _details(422, "invalid_input", _list_problems(error))
    if isinstance(error, HTTPException):
        code = HTTPStatus(error.status_code).phrase.lower().replace(" ", "_")
        return _details(error.status_code, code, error.detail)
    if isinstance(error, RendererError):
        return _details(503, "renderer_unavailable", str(error))
    if isinstance(error, StoreError):
        # Its message names the store, which callers need not know.
        logging.getLogger("selfperception").error("%s", error)
        return _details(503, "store_unavailable", "the store cannot be used; the server's log says why")
    return _details(500, "internal_error", "the server failed; its log says why")


def _details(
    status: int, code: str, detail: str, problems: list[dict[str, Any]] | None = None
) -> ProblemDetails:
    title = HTTPStatus(status).phrase
    return ProblemDetails(title=title, status=status, detail=detail, code=code, problems=problems)


def _list_problems(error: RequestValidationError) -> str:
    lines = []
    for problem in error.errors()[:10]:
        place = ".".join(map(str, problem["loc"]))
        lines.append(f"{place[:100]}: {problem['msg']}")
    return printable("; ".join(lines))


async def refuse(request: Request, error: Exception) -> JSONResponse:
    return problem_response(error)


def problem_response(error: Exception) -> JSONResponse:
    details = describe_error(error)
    headers = dict(getattr(error, "headers", None) or {})
    if details.status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if details.status == 503:
        headers["Retry-After"] = "1"
    if isinstance(error, RefusedError) and error.retry_after:
        headers["Retry-After"] = str(error.retry_after)
    return JSONResponse(
        details.model_dump(exclude_none=True), details.status, headers, "application/problem+json"
    )
