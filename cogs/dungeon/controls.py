"""The buttons of a crawl: what the moment calls for, Listen, Search and Map, the exits, and the rest."""

from typing import TypedDict

from msgspec.structs import replace

from bot.engine import Button, Request, button, menu
from bot.engine.replies import MENU_CHOICES, MORE_MOVES
from bot.play.atlas.maps import PostLevelMap, ShowLevelMap
from bot.play.atlas.rooms import DrawLevel
from bot.play.dungeon.crawl import CrawlStep
from bot.play.dungeon.fleeing import FleeHere
from bot.play.dungeon.moving import GoOn, GoThrough, LeaveDungeon, ListWaysBack, TakeStairs
from bot.play.dungeon.rooms import ShowRoom
from bot.play.dungeon.scene import CrawlScene, WayOut
from bot.play.dungeon.staying import FightHere, LetThemFind, ListenAtDoors, LootRoom, RestATurn, SearchRoom
from bot.rules.dungeon.rooms import Address, Exit
from bot.rules.words import either, sentence
from cogs.dungeon.wording import way_name
from cogs.ledger import go_on_button, record_button

_BESIDE_REVEAL = 4


class _Here(TypedDict):
    dungeon: str
    at: Address


def controls(scene: CrawlScene, step: CrawlStep | None = None) -> tuple[Button, ...]:
    """Those that are most wanted are buttons, and the others go in a menu."""
    room = scene.room
    here = _Here(dungeon=room.dungeon, at=room.address)
    floor = ShowLevelMap(level=room.level, dungeon=room.dungeon)
    moves = [
        *_for_the_moment(scene, step, here),
        *([button("Rest", RestATurn(**here))] if scene.rest_due else []),
        button("Search", SearchRoom(**here)),
        button("Listen", ListenAtDoors(**here)),
        *([button("Map", floor, presses="any")] if room.space else []),
    ]
    more = [*moves[_BESIDE_REVEAL:], *menu("", _other_moves(scene, here)), *_record(scene)]
    more = [replace(each, menu=MORE_MOVES) for each in {each.label: each for each in more}.values()]
    buttons = moves[:_BESIDE_REVEAL]
    more = [each for each in more if each.label not in {shown.label for shown in buttons}]
    return (*buttons, *menu("Go through…", _ways(scene, here)), *more[:MENU_CHOICES])


def _for_the_moment(scene: CrawlScene, step: CrawlStep | None, here: _Here) -> list[Button]:
    room, moves = scene.room, []
    resume = step.resume if step and not step.blocked else None
    if not (scene.lights or scene.walk.in_the_dark):
        relight = replace(resume, light="torch") if resume and not scene.wanderers else GoOn(torch=True)
        moves.append(button("Light a torch", relight, style="primary"))
    if step and step.blocked:
        moves += _to_open(scene, step.blocked, here)
    if scene.wanderers or room.living:
        moves.append(button("Start fight", FightHere(**here), presses="any"))
        moves.append(button("Flee", FleeHere(**here)))
    elif room.has_treasure and not (room.cache and room.cache.kept == "hidden" and not scene.known.searched):
        moves.append(button("Loot", LootRoom(**here)))
    if resume and (scene.lights or scene.walk.in_the_dark):
        moves.append(button("Go on", resume))
    elif scene.walk.fought and not resume:
        moves.append(go_on_button())
    return moves


def _to_open(scene: CrawlScene, way: Exit, here: _Here) -> list[Button]:
    if not way.is_locked:
        return [button("Force", GoThrough(**here, to=way.to, by="force"), style="primary")]
    pick = button("Pick the lock", GoThrough(**here, to=way.to, by="thief"))
    return [*[pick] * scene.may_have_thief, button("Break it down", GoThrough(**here, to=way.to, by="axe"))]


def _ways(scene: CrawlScene, here: _Here) -> dict[str, Request]:
    found = sorted((way for way in scene.ways if way.found), key=lambda way: way.explored)
    ways: dict[str, Request] = {_label(scene, way): GoThrough(**here, to=way.exit.to) for way in found}
    for goes in scene.stairs:
        is_way_out = goes == "up" and scene.room.level == 1
        ways[f"Stairs {goes}{', and out' * is_way_out}"] = (
            LeaveDungeon(**here) if is_way_out else TakeStairs(**here, goes=goes)
        )
    return ways


def _label(scene: CrawlScene, way: WayOut) -> str:
    to = way.exit.to
    level = f" on level {to.level}" if to.level != scene.room.level else ""
    been = " (the way back)" if to == scene.walk.came_from else " (explored)" if way.explored else ""
    beyond = to.label if way.beyond.passage else way.beyond.title
    return f"{sentence(way_name(way.seen))} to {beyond}{level}{been}"


def _other_moves(scene: CrawlScene, here: _Here) -> dict[str, Request]:
    room, known = scene.room, scene.known
    moves: dict[str, Request] = {"Rest": RestATurn(**here), "Go back to…": ListWaysBack(**here)}
    moves["Leave the dungeon"] = LeaveDungeon(**here)
    if room.has_treasure:
        moves["Loot"] = LootRoom(**here)
    if room.traps_unknown(known.traps, [each.to for each in known.exits]):
        moves["They spot the trap"] = LetThemFind(**here)
    for way in (each for each in scene.ways if not each.found):
        moves[f"They find the secret door to {way.beyond.title}"] = LetThemFind(**here, door=way.exit.to)
    if room.space:
        moves["Post the players' map"] = PostLevelMap(level=room.level, dungeon=room.dungeon)
    else:
        moves["Draw a map"] = DrawLevel(level=room.level, dungeon=room.dungeon)
    moves["Look again"] = GoOn()
    moves["The room in full"] = ShowRoom(room=room.label, level=room.level, dungeon=room.dungeon)
    return moves


def _record(scene: CrawlScene) -> list[Button]:
    """For a fight on paper."""
    report, meeting = scene.report, scene.meeting
    groups = scene.wanderers or tuple(scene.room.living.values())
    who = either([each.in_words(report.bestiary) for each in groups], "and")
    if meeting and scene.wanderers:
        return [record_button(meeting.wanderers, who)]
    return (
        [record_button(report.foes, who, report.site if scene.room.has_treasure else None)] if groups else []
    )
