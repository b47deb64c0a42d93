"""A club of four members and two subs, in January 2030, with a night on each second Tuesday until May."""

import vobject

from tests.support.service import ok

TUESDAYS = {
    "rule": "FREQ=MONTHLY;BYDAY=2TU",
    "start": "2030-01-01",
    "end": "2030-05-31",
    "time": "19:00",
    "seats": 4,
}
THURSDAYS = {"rule": "FREQ=MONTHLY;BYDAY=2TH", "start": "2030-01-01", "end": "2030-05-31", "replace": True}
JAN, FEB, MAY = "/evenings/2030-01-08", "/evenings/2030-02-12", "/evenings/2030-05-14"
MEMBERS = ["Ann", "Bea", "Cleo", "Hope Pruitt"]


def planned_club(service, **settings):
    """Hope hosts in January and May, and Ann in February."""
    service.set_day("2030-01-02")
    club = service.new_club(names=[*MEMBERS, "Kit", "Lou"], **settings)
    for name in ("Kit", "Lou"):
        patch(club, name, status="sub")
    club.ids["Hope"] = club.ids["Hope Pruitt"]
    hosts = [club.ids[name] for name in ("Hope", "Ann", "Bea", "Cleo")]
    club.schedule = ok(club.post("/schedule", TUESDAYS | {"hosts": hosts}))["id"]
    return club


def player(club, name):
    return f"/players/{club.ids[name]}"


def patch(club, what, **changes):
    """`what` is a player's name, or a path."""
    return ok(club.call("PATCH", player(club, what) if what in club.ids else what, changes))


def say(club, name, answer, sub=None, night=JAN, **more):
    return club.put(f"{night}/replies/{club.ids[name]}", {"answer": answer, "sub": club.ids.get(sub)}, **more)


def replies(club, part, night=JAN):
    return sorted(club.names(ok(club.get(night + "/replies"))[part]))


def key_of(club, path="", **body):
    return ok(club.post(path + "/keys", body), 201)["key"]


def works(club, key):
    return club.get("/me", key=key).status_code == 200


def nights(club, field):
    return [each[field] for each in ok(club.get("/evenings"))["evenings"] if not each["cancelled"]]


def feed(club):
    club.service.settle()
    address = ok(club.get("/me"))["calendar_url"].removeprefix("http://localhost")
    return vobject.readOne(club.service.call("GET", address).text)


def on_her_phone(club, name, night, button, answer=None):
    """Taps a button with her own link, and gives the page that she then sees."""
    key = club.ids.get(f"{name}'s key") or key_of(club, kind="member", player=club.ids[name])
    club.ids[f"{name}'s key"] = key
    form = club.form(night.replace("/evenings", "/nights"), button, answer, key=key)
    return club.follow(form.press(button), key)
