"""Sentences about the danger markers and the traps."""

from advisor.cli.typed.line_parts import Ambiguous
from advisor.cli.typed.sentences.answers import Steps
from advisor.cli.typed.sentences.meanings import Word
from advisor.cli.typed.sentences.sentence import Sentence
from advisor.kalahen import actions as act
from advisor.kalahen.files.traps import parse_trap
from advisor.kalahen.position import Decision, Trap
from advisor.kalahen.rules.places import TERRAINS, Terrain
from advisor.kalahen.table import steps
from advisor.kalahen.table.steps import ListChange
from advisor.locale.messages import tr
from advisor.reading.errors import BadInput


def markers(said: Sentence) -> Steps:
    terrains = said.terrains() or (list(TERRAINS) if said.has(Word.ALL) else [])
    colours = [token.value for token in said.pop(Word.COLOUR)]
    if terrains and (said.pop(Word.EXCEPT) or said.has(Word.OTHERS)):
        return _all_markers(said, terrains, colours)
    colours = colours[-1:]
    if not terrains:
        if said.scene.flipped:
            return []
        raise Ambiguous(tr("which marker? Say it like mountain red"))
    if not colours and not said.has(Word.DANGEROUS, Word.SAFE):
        if not said.has(Word.FLIP, Word.RETURN, Word.MARKER):
            raise Ambiguous(tr("what of that terrain? Say it like mountain red, or flip mountain"))
        return [steps.FlipMarkers(frozenset(terrains) - said.scene.flipped)]
    if colours not in ([], ["red"], ["green"]):
        raise BadInput(tr("a marker is red or green"))
    is_dangerous = colours == ["red"] if colours else said.has(Word.DANGEROUS)
    if is_dangerous != bool(said.pop(Word.NOT)):
        return [steps.SetMarkers(ListChange(added=tuple(terrains)))]
    return [steps.SetMarkers(ListChange(removed=tuple(terrains)))]


def _all_markers(said: Sentence, named: list[Terrain], colours: list[str]) -> Steps:
    """`tout est rouge sauf la forêt`, `marais rouge, le reste vert`."""
    is_exception = said.has(Word.EXCEPT)
    if sorted(colours) not in ([["red"], ["green"]] if is_exception else []) + [["green", "red"]]:
        raise Ambiguous(tr("which marker? Say it like mountain red"))
    are_red = (colours[0] == "red") != is_exception
    dangerous = tuple(terrain for terrain in TERRAINS if (terrain in named) == are_red)
    return [steps.SetMarkers(ListChange(dangerous, whole=True))]


def traps(said: Sentence, *, own: bool = True) -> Steps:
    """`un piège entre 1 et 5`, `je bloque le pont 1-5`, `le piège de A-V1 à 2-5`."""
    position = said.position
    places = [place for place, _ in said.places(position.castle)]
    if len(places) not in (2, 4):
        raise Ambiguous(tr("on which road? Name its two ends, like trap A-V1"))
    trap = parse_trap(
        "-".join(places[-2:]) + (":bridge" if said.has(Word.BRIDGE) else ""), position.board
    )
    first = parse_trap("-".join(places[:2]), position.board)
    placed: Trap = next((it for it in position.traps if it.road == first.road), first)
    if said.has(Word.REMOVE):
        return [steps.SetTraps(ListChange(removed=(placed,)))]
    lifted = (placed,) if len(places) == 4 else ()
    if own and said.scene.decision is Decision.TRAP:
        return [act.SetTrap(trap, *lifted)]
    return [steps.SetTraps(ListChange((trap,), lifted))]
