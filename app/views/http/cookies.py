"""The small cookies that are kept apart from the signed one."""

from flask import Response, after_this_request, request


def set_cookie(name: str, value: str, max_age: int | None = None, httponly: bool = True) -> None:
    """A `max_age` of zero deletes the cookie."""

    @after_this_request
    def add(response: Response) -> Response:
        response.set_cookie(
            name,
            value,
            max_age=max_age,
            path=request.script_root or "/",
            secure=request.is_secure,
            httponly=httponly,
            samesite="Lax",
        )
        return response
