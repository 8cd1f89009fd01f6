"""The rules of a reply that can be counted. Every reply in every test is held to them."""

from bot.chat import rendering
from bot.engine import Secret
from bot.engine.replies import MOST_BUTTONS, MOST_LINES, MOST_MENUS

PAGING = {"Previous", "Next", "Back 10", "On 10"}
# These may be longer than a result.
LISTS = """
HexList InFull KeyReport LairList LairNeighbours LevelMade Loot MapImported OwnTableShown PartiesListed
Populated PriceList RealmsNamed RefereesLog RefereesTableRoll RefereesTables RestedInFull Restocked
RosterInFull ShippedTableShown ShippedTables TablesImported ThingsBroughtHome TreasureRolled WorldAdvanced
WorldNews
"""
PANELS = """
AttemptInFull BlowsRolled CrawlScene EffectInFull FightEnded GroupCaught GroupEdited GroupHit GroupsJoined
HexChanged HexShown LairInFull RefereesFight RefereesStatus RoomReport RoundInFull
SettingsPanel StatBlock UndoneInFull
"""


def check_components(said):
    assert (
        len([each for each in said.components if "label" in each and each["label"] not in PAGING])
        <= MOST_BUTTONS
    )
    assert sum("options" in each for each in said.components) <= MOST_MENUS
    assert not said.verdict.startswith("-#")


def count_lines_of_results():
    """A fault is raised inside the bot, which logs it, and that fails the test."""
    renderers, longer = rendering._RENDERERS, {*LISTS.split(), *PANELS.split()}
    assert longer <= {each.__name__ for each in renderers}, longer - {each.__name__ for each in renderers}

    def counting(renderer):
        def render(report):
            reply = renderer(report)
            said = [line for line in reply.text.splitlines() if line and not line.startswith("-#")]
            assert len(said) <= MOST_LINES, reply.text
            return reply

        return render

    results = [each for each in renderers if issubclass(each, Secret) and each.__name__ not in longer]
    renderers.update({each: counting(renderers[each]) for each in results})
