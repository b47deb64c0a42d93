"""Where a request carries its key: a header, a link, or the cookie that a link was traded for."""

import re
from urllib.parse import quote, unquote

from chalicelib.club.keys import find_key
from chalicelib.core.errors import KeyNeeded
from chalicelib.gateway.call import Call
from chalicelib.gateway.routes import Route
from chalicelib.service.context import Context, Role

OPERATOR_COOKIE = "bunco.operator"
DAY = 86_400
_LINK = re.compile(r"(?P<path>/clubs(?:/[a-z0-9-]+)+|/start|/site)/?\?(?:[^\s?]*&)?key=(?P<key>[\w%.~+/=-]+)")
MAX_LINK = 2_000


def cookie_name(role: Role, club: str, evening: str = "") -> str:
    # One for each role, so that following a viewer link does not sign the organiser out.
    if role == "operator":
        return OPERATOR_COOKIE
    if evening:
        return f"bunco.{club}.{role}.{evening}"
    return f"bunco.{club}.{role}"


def cookie(call: Call, name: str, key: str, days: int) -> str:
    secure = "; Secure" if call.origin.startswith("https") else ""
    scope = f"Path={call.prefix or '/'}; Max-Age={days * DAY}"
    return f"{name}={quote(key)}; {scope}; HttpOnly; SameSite=Lax{secure}"


def remember(call: Call, role: Role, key: str, club: str, evening: str = "") -> str:
    return cookie(call, cookie_name(role, club, evening), key, 7 if role == "scorer" else 400)


def remember_name(call: Call, club: str, player: str) -> str:
    """The cookie for the name that was picked on this device. An empty one forgets it."""
    return cookie(call, f"bunco.{club}.name", player, 400 if player else 0)


def picked_name(call: Call, club: str) -> str:
    return call.cookies.get(f"bunco.{club}.name", "")


def organiser_key(call: Call, context: Context) -> str | None:
    """The key that this browser is signed in with, if it still works."""
    key = call.cookies.get(cookie_name("organiser", context.club_id), "")
    record = find_key(key, context.club.keys)
    return key if record and record.kind == "organiser" else None


def pasted_link(call: Call) -> str | None:
    """Where a whole link leads on this service, if one was pasted in place of its key."""
    found = _LINK.search(call.asked("key")[:MAX_LINK])
    if found is None:
        return None
    key = unquote(found["key"]).rstrip(".")  # the full stop of the sentence that it stood in
    return f"{call.prefix}{found['path']}?key={quote(key)}"


def keys_of(call: Call, route: Route) -> list[str]:
    if header := call.header("authorization"):
        scheme, _, key = header.strip().partition(" ")
        if scheme.lower() != "bearer" or not key.strip():
            raise KeyNeeded("Send the key as Authorization: Bearer KEY.")
        return [key.strip()]
    if (route.is_page or route.key_in_address) and call.asked("key"):
        return [call.asked("key").strip()]
    # Another site cannot add this header to a request with cookies. Pages have their form token instead.
    if not (call.reads or route.is_page or call.header("x-requested-with")):
        return []
    club, evening = call.path.get("club", ""), call.path.get("evening", "")
    roles: list[Role] = [*route.need.roles]
    if "host" in roles and "member" not in roles:  # her own link runs the night that she hosts
        roles.append("member")
    names = dict.fromkeys(cookie_name(role, club, within) for role in roles for within in (evening, ""))
    return [call.cookies[name] for name in names if name in call.cookies]
