"""The pictures to share."""

from chalicelib.core.versions import etag_of, matches
from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.pictures.layout import as_svg
from chalicelib.pictures.png import as_png
from chalicelib.pictures.poster import Poster
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours.posters import night_poster, period_poster
from chalicelib.web.shell.paths import C, E

route = Routes()
PNG = "image/png"


# An app or a chat that fetches a picture keeps no cookies.
@route("GET", C + "/standings/{period}/picture.png", Need.VIEW, key_in_address=True, heavy=True)
def period_picture(call: Call, context: Context, period: str) -> Reply:
    return picture_reply(call, period_poster(context, period))


@route("GET", E + "/picture.png", Need.FOLLOW, key_in_address=True, heavy=True)
def night_picture(call: Call, context: Context, evening: str) -> Reply:
    return picture_reply(call, night_poster(context, evening))


def picture_reply(call: Call, poster: Poster) -> Reply:
    """The ETag comes from the SVG, so nothing is drawn for someone who has the picture already."""
    svg = as_svg(poster)
    headers = {"ETag": etag_of(svg.encode())}
    if matches(call.header("if-none-match") or "", headers["ETag"]):
        return Reply(media_type=PNG, headers=headers)
    return Reply(as_png(svg), PNG, headers=headers)
