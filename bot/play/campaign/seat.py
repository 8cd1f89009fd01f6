"""Who referees a campaign, and which channels are linked to it. Every change is announced, and is final."""

from typing import Literal

from bot.engine import Game, Outcome, Public, Refusal, Request, action, anywhere
from bot.engine.callers import FORGOTTEN, LINK, SEAT, Seat, find_scene
from bot.engine.referees import seat_caller

SeatChange = Literal["add", "remove", "replace"]


class StartCampaign(Request, frozen=True):
    """/campaign start."""


class ChangeSeat(Request, frozen=True):
    user: int
    change: SeatChange = "add"
    is_bot: bool = False


class LinkChannel(Request, frozen=True):
    channel: int | None = None
    parent: int | None = None


class CampaignStarted(Public, frozen=True):
    referee: int


class SeatChanged(Public, frozen=True):
    by: int
    referees: tuple[int, ...]


class ChannelLinked(Public, frozen=True):
    campaign: int | None


@action(referee=False, when=anywhere, local=True)
def start_campaign(game: Game, request: StartCampaign) -> Outcome:
    """Make the caller the referee of this very channel or thread, unless it is linked to another."""
    if game.get(LINK.at()):
        raise Refusal(
            "This channel plays another channel's campaign. Unlink it first.", hint="/campaign link"
        )
    seat_caller(game)
    return Outcome(public=CampaignStarted(game.caller.user), final=True)


@action(referee=False, when=anywhere)
def change_seat(game: Game, request: ChangeSeat) -> Outcome:
    """Add or remove a referee, or hand the seat to one alone. It is never left empty."""
    if request.is_bot:
        raise Refusal("A bot cannot referee.")
    if game.caller.server is None:
        raise Refusal("In a direct message you are the only referee.")
    if not (game.is_referee or game.caller.manages_channel):
        raise Refusal("Only a referee, or someone with Manage Channels, can change who referees.")
    if not game.is_referee and game.campaign not in (game.caller.channel, game.caller.parent):
        # Managing a linked channel gives no say over the campaign that it is linked to.
        raise Refusal("Change the referee in the campaign's own channel.")
    others = tuple(user for user in game.referees if user not in (request.user, FORGOTTEN))
    referees = {"add": (*others, request.user), "remove": others, "replace": (request.user,)}[request.change]
    if set(referees) == set(game.referees):
        raise Refusal(f"They are {'not' if request.change == 'remove' else 'already'} a referee here.")
    if not referees:
        # An empty seat would let any player take it, and read every secret.
        raise Refusal("A campaign keeps at least one referee. Hand the seat on with change:replace.")
    game.save(SEAT, Seat(referees))
    return Outcome(public=SeatChanged(game.caller.user, referees), final=True)


@action(referee=False, when=anywhere, local=True)
def link_channel(game: Game, request: LinkChannel) -> Outcome:
    """Have this channel play another's campaign and fight, or with none named unlink it."""
    caller = game.caller
    if caller.server is None:
        raise Refusal("Only a server's channels can be linked.")
    linked = game.get(LINK.at())
    current = find_scene(game.reader, caller.channel, caller.parent).campaign
    holders = _referees_of(game, current)
    if holders and caller.user not in holders and not caller.manages_channel:
        raise Refusal("Only this channel's referee, or someone with Manage Channels, can change its link.")
    if request.channel is None:
        if not linked:
            raise Refusal(
                "Name the channel whose campaign this one should join.", hint="/campaign link channel:"
            )
        game.delete(LINK.at())
        return Outcome(public=ChannelLinked(None), final=True)
    scene = find_scene(game.reader, request.channel, request.parent)
    if scene == linked or caller.channel in (scene.campaign, request.channel):
        raise Refusal("That channel already plays the same campaign as this one.")
    if caller.user not in _referees_of(game, scene.campaign):
        raise Refusal("Only that campaign's referee can link a channel to it.", hint="/campaign start")
    game.save(LINK, scene)
    return Outcome(public=ChannelLinked(scene.campaign), final=True)


def _referees_of(game: Game, campaign: int) -> tuple[int, ...]:
    seat = game.reader.document(campaign, SEAT.at().path)
    return SEAT.decode(seat).referees if seat else ()
