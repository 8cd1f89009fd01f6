"""Who referees a campaign, its linked channels and its settings. A change of seat is announced, and final."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import (
    OFF,
    ON,
    Game,
    Outcome,
    Public,
    Refusal,
    Request,
    Secret,
    Setting,
    action,
    anywhere,
    run_within,
)
from bot.engine.callers import FORGOTTEN, LINK, SEAT, Seat, find_scene
from bot.engine.referees import seat_caller
from bot.engine.settings import BOT, REFEREE, REVEAL, SETTINGS
from bot.play.referee import HandBack, LetBotReferee
from bot.rules import either, names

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
    if not (game.holds_seat or game.caller.manages_channel):
        raise Refusal("Only a referee, or someone with Manage Channels, can change who referees.")
    if not game.holds_seat and game.campaign not in (game.caller.channel, game.caller.parent):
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


_SYNONYMS = {"yes": ON, "true": ON, "no": OFF, "false": OFF}

PRESETS = {
    "Blackmoor": {"turning": "twin-cities", "encounters": "blackmoor", "combat": "1974", "classes": "1974"},
    "1974": {"turning": "1974", "encounters": "1974", "combat": "1974", "classes": "1974"},
    "B/X": {"turning": "bx", "combat": "bx", "classes": "bx"},
}


class ShowSettings(Request, frozen=True):
    """/campaign settings, with no option."""

    subject: str = ""


class ChangeSetting(Request, frozen=True):
    option: str
    value: str
    alone: bool = False  # a button that is not on the settings' panel, and so should not bring it


class ChoosePreset(Request, frozen=True):
    name: str


class SettingValue(Struct, frozen=True):
    setting: Setting
    value: str


class SettingsPanel(Secret, frozen=True):
    options: tuple[SettingValue, ...]
    subject: str  # whose page it is open at, if any
    changed: SettingValue | None = None
    preset: str = ""  # that has just been chosen


class RulesChanged(Public, frozen=True):
    by: int
    changed: SettingValue | None
    preset: str


def find_setting(typed: str) -> Setting:
    """The setting that a typed name means, or a refusal."""
    return SETTINGS[names.choose(typed, SETTINGS, "option", hint="/campaign settings")]


@action(referee=True, seat=True, when=anywhere, view=True)
def show_settings(game: Game, request: ShowSettings) -> Outcome:
    """Open the settings panel, at a subject's page if one is asked for."""
    return Outcome(secret=SettingsPanel(_options(game), request.subject))


@action(referee=True, seat=True, when=anywhere)
def change_setting(game: Game, request: ChangeSetting) -> Outcome:
    """Give a setting the value that was typed, and show its page. Yes and no do for on and off."""
    if not request.option:
        raise Refusal("Say which option to change.", hint="/campaign settings option:player-undo value:off")
    setting = find_setting(request.option)
    if not request.value:
        values = either(list(setting.values))
        raise Refusal(
            f"{setting.name} is {game.setting(setting)}. Give it a value: {values}.",
            hint=f"/campaign settings option:{setting.name} value:{setting.default}",
        )
    typed = _SYNONYMS.get(names.fold(request.value), request.value) if ON in setting.values else request.value
    value = names.choose(typed, setting.values, f"value of {setting.name}")
    if setting is REFEREE and value != game.setting(REFEREE):
        return run_within(game, LetBotReferee() if value == BOT else HandBack())
    game.choose(setting, value)
    panel = SettingsPanel(_options(game), setting.subject, SettingValue(setting, value))
    outcome = _announced(game, Outcome(secret=panel, open_options=setting is REVEAL), panel)
    return replace(outcome, then=None) if request.alone else outcome


@action(referee=True, seat=True, when=anywhere)
def choose_preset(game: Game, request: ChoosePreset) -> Outcome:
    """Set all the options that make one game's rules."""
    name = names.choose(request.name, PRESETS, "preset")
    for option, value in PRESETS[name].items():
        game.choose(SETTINGS[option], value)
    panel = SettingsPanel(_options(game), "", preset=name)
    return _announced(game, Outcome(secret=panel), panel)


def _announced(game: Game, outcome: Outcome, panel: SettingsPanel) -> Outcome:
    """Under the bot the seat's holder is a player too, so the others are told of a change of rules."""
    if not game.bot_referees:
        return outcome
    return Outcome(
        public=RulesChanged(game.caller.user, panel.changed, panel.preset),
        then=ShowSettings(panel.subject),
        final=True,
    )


def _options(game: Game) -> tuple[SettingValue, ...]:
    return tuple(SettingValue(setting, game.setting(setting)) for setting in SETTINGS.values())
