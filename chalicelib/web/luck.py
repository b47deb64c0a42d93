"""A period's luck, and the chances of its season's titles."""

from chalicelib.gateway.call import Call
from chalicelib.gateway.reply import Reply
from chalicelib.gateway.routes import Routes
from chalicelib.service.access.admission import Need
from chalicelib.service.context import Context
from chalicelib.service.honours.luck import read_luck
from chalicelib.web.paths import C
from chalicelib.web.render import page

route = Routes()


@route("GET", C + "/standings/{period}/luck", Need.VIEW)
def luck_page(call: Call, context: Context, period: str) -> Reply:
    return page(call, context, "luck.html", luck=read_luck(context, period))
