"""What the phones' server sends back, each with the headers that keep a page to itself."""

from base64 import b64encode
from hashlib import sha256
from http import HTTPStatus

from aiohttp import web

from gui.phones.pages import ended_page, ended_style
from gui.phones.phone import Phone

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src {styles}; img-src data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_REFUSALS = {
    HTTPStatus.CONFLICT: "This page is no longer open.",
    HTTPStatus.TOO_MANY_REQUESTS: "Too many requests. Try again in a moment.",
}


def text(status: int, body: str, kind: str = "text/plain", styles: str = "'self'") -> web.Response:
    headers = {
        "Content-Security-Policy": _POLICY.format(styles=styles),
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
        "Server": "Bonecast",
    }
    response = web.Response(status=status, text=body, content_type=kind, headers=headers)
    # The limits on size and time are kept for each connection, so each carries one request.
    response.force_close()
    return response


def refusal(status: HTTPStatus) -> web.Response:
    usual = "This link does not work here. Ask your GM for a new one."
    return text(status, _REFUSALS.get(status, usual))


def link_ended() -> web.Response:
    """The page for a token that does not work. It cannot fetch a style sheet, so it holds one."""
    digest = b64encode(sha256(ended_style().encode()).digest()).decode()
    return text(HTTPStatus.NOT_FOUND, ended_page(), "text/html", styles=f"'sha256-{digest}'")


def screen(phone: Phone) -> web.Response:
    response = text(HTTPStatus.OK, phone.screen, "text/html")
    response.headers["Page-Id"] = phone.id
    response.headers["Screen-Number"] = str(phone.screen_number)
    return response
