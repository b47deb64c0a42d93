"""Awards night: the list, the TV's reveal, the certificates, and each player's year."""

from chalicelib.core.errors import NotFound
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours.awards import read_awards, read_your_year
from chalicelib.service.honours.posters import year_card
from chalicelib.web.honours.ceremony import slides
from chalicelib.web.honours.pictures import picture_reply
from chalicelib.web.shell.lists import shortlist
from chalicelib.web.shell.paths import C
from chalicelib.web.shell.render import page

route = Routes()
AWARDS = C + "/awards/{period}"


@route("GET", AWARDS, Need.VIEW)
def awards_page(call: Call, context: Context, period: str) -> Reply:
    awards = read_awards(context, period)
    short_list = shortlist(call, context, awards.players)
    me = next((player for player in awards.players if player.id == short_list.me), None)
    return page(call, context, "awards/list.html", awards=awards, me=me, short_list=short_list)


@route("GET", AWARDS + "/tv", Need.VIEW)
def reveal(call: Call, context: Context, period: str) -> Reply:
    """Step 0 is the welcome, and the one after the last slide is the thanks."""
    awards = read_awards(context, period)
    order = slides(awards)
    last = len(order) + 1
    steps = {str(step): step for step in range(last + 1)}
    step = steps.get(call.asked("step"), 0)
    slide = order[step - 1] if 0 < step < last else None
    return page(call, context, "awards/tv.html", awards=awards, slide=slide, step=step, last=last)


@route("GET", AWARDS + "/certificates", Need.VIEW)
def certificates(call: Call, context: Context, period: str) -> Reply:
    """One for each player with all her awards on it, so that nobody goes home with less paper."""
    awards = read_awards(context, period)
    players = awards.players
    if asked := call.asked("player"):
        players = [player for player in players if player.id == context.merges.person(asked)]
        if not players:
            raise NotFound(f"That player has no place in the awards for {awards.title}.", "player")
    return page(
        call, context, "awards/certificates.html", awards=awards, players=players, of=awards.honours()
    )


@route("GET", AWARDS + "/players/{player}", Need.VIEW)
def your_year(call: Call, context: Context, period: str, player: str) -> Reply:
    return page(call, context, "awards/year.html", year=read_your_year(context, period, player))


# An app or a chat that fetches a picture keeps no cookies.
@route("GET", AWARDS + "/players/{player}/picture.png", Need.VIEW, key_in_address=True)
def year_picture(call: Call, context: Context, period: str, player: str) -> Reply:
    return picture_reply(call, year_card(context, period, player))
