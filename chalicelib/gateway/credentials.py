"""Where a request carries its key: a header, a link, or the cookie that a link was traded for."""

from urllib.parse import quote

from chalicelib.core.errors import KeyNeeded
from chalicelib.gateway.call import Call
from chalicelib.gateway.routes import Route
from chalicelib.service.context import Role

OPERATOR_COOKIE = "bunco.operator"
DAY = 86_400


def cookie_name(role: Role, club: str, evening: str = "") -> str:
    # One for each role, so that following a viewer link does not sign the organiser out.
    return (
        OPERATOR_COOKIE if role == "operator" else f"bunco.{club}.{role}" + f".{evening}" * (role == "scorer")
    )


def cookie(call: Call, name: str, key: str, days: int) -> str:
    secure = "; Secure" * call.origin.startswith("https")
    scope = f"Path={call.prefix or '/'}; Max-Age={days * DAY}"
    return f"{name}={quote(key)}; {scope}; HttpOnly; SameSite=Lax{secure}"


def remember(call: Call, role: Role, key: str, club: str, evening: str = "") -> str:
    return cookie(call, cookie_name(role, club, evening), key, 7 if role == "scorer" else 400)


def keys_of(call: Call, route: Route) -> list[str]:
    if header := call.header("authorization"):
        scheme, _, key = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not key.strip():
            raise KeyNeeded("Send the key as Authorization: Bearer KEY.")
        return [key.strip()]
    if route.is_page and call.asked("key"):
        return [call.asked("key")]
    # Another site cannot add this header to a request with cookies. Pages have their form token instead.
    if not (call.reads or route.is_page or call.header("x-requested-with")):
        return []
    club, evening = call.path.get("club", ""), call.path.get("evening", "")
    names = [cookie_name(role, club, evening) for role in route.need.roles]
    return [call.cookies[name] for name in names if name in call.cookies]
