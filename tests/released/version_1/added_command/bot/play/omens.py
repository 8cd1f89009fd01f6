from msgspec import Struct

from bot.play.actions import Outcome, Public, Question, Request, Secret, action
from bot.play.documents import Shelf
from bot.play.game import Game
from bot.play.settings import OFF, ON, Setting
from bot.play.status import status_section
from bot.rules.errors import Refusal
from bot.rules.omens import OMENS

OMENS_READ = Setting("omens", subject="World", values={ON: "omens can be read", OFF: "the sky is silent"})


class Heeded(Struct, frozen=True):
    words: str


HEEDED = Shelf("omen", Heeded, refers=lambda _: (), creatures=lambda _: (), portable=True)


class ReadOmen(Request, frozen=True):
    pass


class HeedOmen(Request, frozen=True):
    words: str
    sure: bool = False


class Omen(Secret, frozen=True):
    words: str


class OmenHeeded(Public, frozen=True):
    words: str


@action(referee=True)
def read_omen(game: Game, request: ReadOmen) -> Outcome:
    if not game.is_on(OMENS_READ):
        raise Refusal("The sky is silent.")
    return Outcome(secret=Omen(game.book[OMENS].roll(game.dice)), reroll=True)


@action(referee=True, bulk=True)
def heed_omen(game: Game, request: HeedOmen) -> Outcome:
    if game.get(HEEDED.at("latest")) and not request.sure:
        raise Question("Forget the last omen?", {"Forget it": HeedOmen(request.words, sure=True)})
    game.progress("Heeding")
    game.put(HEEDED.at("latest"), Heeded(request.words))
    return Outcome(public=OmenHeeded(request.words))


@status_section(90)
def _heeded(game: Game) -> OmenHeeded | None:
    heeded = game.get(HEEDED.at("latest"))
    return OmenHeeded(heeded.words) if heeded else None
