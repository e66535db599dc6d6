from functools import partial

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from campaign.battles.actions import talking
from campaign.battles.forms import NoteForm
from campaign.battles.kinds import title_of
from campaign.battles.views.players import played_party
from campaign.core.access import for_own_side
from campaign.core.models import Membership
from campaign.core.pages import act_page, posted


@for_own_side
def write_note(request: HttpRequest, seat: Membership, battle_key: str) -> HttpResponse:
    battle = played_party(seat, battle_key).battle
    return act_page(
        request,
        NoteForm(**posted(request)),
        partial(talking.write_note, seat, battle),
        title=_("Messages"),
        about=title_of(battle),
        back=battle.get_absolute_url() + "#messages",
        button=_("Send"),
    )
