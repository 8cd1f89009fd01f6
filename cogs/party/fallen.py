"""How the fallen read, and what becomes of them."""

from bot.chat import renders
from bot.chat.text import lines, plain, small
from bot.engine import Field, Form, Reply
from bot.engine.replies import MENU_CHOICES
from bot.play.party import fallen
from bot.rules import counted, either
from bot.rules.fight.numbers import SavingThrow
from cogs.situation import buttons_for, labels


def save_in_words(save: SavingThrow) -> str:
    """A saving throw's dice, and the number that it needed. If an unknown item has decided it, it is luck."""
    is_as_rolled = save.made == (save.throw.total + save.modifier >= save.needed)
    luck = "" if is_as_rolled else f", but luck was {'with' if save.made else 'against'} them"
    return f"{save.throw.with_modifier(save.modifier)}, needed {save.needed}{luck}"


@renders
def _the_fallen(report: fallen.TheFallen) -> Reply:
    who = either([f"{plain(name)} is {plain(why)}" for name, why in report.fallen], "and")
    return Reply(f"**{who}.**", tuple(buttons_for(report.moves)))


@renders
def _seen_to(report: fallen.SeenTo) -> Reply:
    fates = (
        f"**{plain(each.name)} {'dies' if save else 'is dead'}.**"
        if each.dead
        else f"**{plain(each.name)} wakes, with {counted(each.left or 0, 'hit point')}.**"
        for each, save in report.characters
    )
    saves = (f"{plain(each.name)}: {save_in_words(save)}" for each, save in report.characters if save)
    return Reply(lines(*fates, small(*saves)), tuple(buttons_for(report.moves)))


def _heal_form(request: fallen.HealFallen, _: str) -> Form:
    amount = Field("amount", "Hit points regained", "4, or d6+1", required=True)
    names = request.names[:MENU_CHOICES]
    who = Field("who", "Who", required=True, text=names[0], choices=names)
    return Form("Heal", (who, amount) if names[1:] else (amount,))


labels(fallen.Tend, "Tend", style="primary", presses="any")
labels(fallen.DeclareDead, "Dead", style="danger", presses="any")
labels(fallen.HealFallen, "Heal", presses="any", form=_heal_form)
