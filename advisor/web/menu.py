"""The legal actions as buttons. Each is on the page, or in a panel that is one tap away."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

from advisor.kalahen import actions as act
from advisor.kalahen import rules
from advisor.kalahen.actions import Action
from advisor.kalahen.advice.answer import alert_lines, cost_text, prospect_text
from advisor.kalahen.advice.assumptions import assumption_lines
from advisor.kalahen.advice.estimate_text import estimate
from advisor.kalahen.advice.place_reasons import life_count, ring_count
from advisor.kalahen.advice.ranking import Advice
from advisor.kalahen.advice.reasons import Reasons
from advisor.kalahen.engine.describing import describe, describe_option
from advisor.kalahen.engine.notation import VERBS, action_text, parse_action
from advisor.kalahen.position import Decision, Position
from advisor.kalahen.rules.cards import Card
from advisor.kalahen.rules.places import Place, place_label
from advisor.kalahen.rules.rings import COLOURS, Rings
from advisor.kalahen.rules.special_dice import Roll, without
from advisor.locale.figures import capitalised, decimal, labelled, listed
from advisor.locale.messages import Message, tr, trn
from advisor.web.fields import Fields

K = TypeVar("K")
_MOST_ON_THE_PAGE = 20
_TITLES: dict[type, Message] = {
    act.Teleport: Message("Teleport", "a button"),
    act.Levitate: Message("Levitate", "a button"),
    act.Pack: Message("Choose the rings to carry", "a button"),
    act.TakeRings: Message("Choose the rings", "a button"),
    act.SetTrap: Message("Set a trap", "a button"),
}
_COUNTED = (act.TakeRings, act.Pack, act.Buy)
"""Those with so many choices of colours that counting the rings is quicker than finding them."""


class Button(NamedTuple):
    """An action. It is shown as its `rings`, its `dice` or its `card` if it has any.

    `gap` is a figure for what it loses beside the advice, and `remark` the same in words.
    """

    tap: str
    text: str
    rings: Sequence[str] = ()
    dice: tuple[Roll, Roll] | None = None
    card: Card | None = None
    gap: str = ""
    remark: str = ""


class Group(NamedTuple):
    title: str
    buttons: list[Button]


class Panel(NamedTuple):
    """Actions of one kind. Where the rings may be counted instead, `counted` is the first one."""

    title: str
    groups: list[Group]
    counted: act.TakeRings | act.Pack | act.Buy | None


class Hint(NamedTuple):
    """The advice as it is shown. `chance` is None for a player who has no rivals."""

    action: Action
    button: Button
    order: str
    reason: str
    chance: float | None
    figure: str
    prospect: str
    alerts: list[str]
    assumptions: list[str]


class Menu:
    """With `advice` the buttons are ranked and priced; without, they betray nothing of it."""

    def __init__(
        self, position: Position, actions: Sequence[Action], advice: Advice | None = None
    ) -> None:
        self.position, self._advice = position, advice
        self._options = {it.action: it for it in advice.options} if advice else {}
        self._reasons = Reasons(position)
        self._actions = list(dict.fromkeys([*self._options, *actions]))
        self._kinds = _grouped(self._actions, type)

    def hint(self) -> Hint | None:
        if (advice := self._advice) is None:
            return None
        best = advice.options[0]
        return Hint(
            action=best.action,
            button=self.button(best.action),
            order=describe(best.action, self.position),
            reason=self._reasons.of(best.action),
            chance=best.win if advice.aim.race else None,
            figure=estimate(best.win),
            prospect=capitalised(prospect_text(advice)) + ".",
            alerts=alert_lines(advice),
            assumptions=assumption_lines(advice),
        )

    def reason(self, action: Action) -> str:
        return self._reasons.of(action)

    def buttons(self) -> list[Button]:
        """Those on the page itself, beside the advice."""
        advised = self._actions[0] if self._advice else None
        return [self.button(it) for it in self._actions if it != advised and not self._folded(it)]

    def links(self) -> dict[str, str]:
        """The title of each panel, by its key."""
        folded = _grouped(filter(self._folded, self._actions), _panel_key)
        return {key: _panel_title(alike[0]) for key, alike in folded.items()}

    def panel(self, key: str) -> Panel | None:
        actions = [action for action in self._actions if _panel_key(action) == key]
        if not actions or not self._folded(first := actions[0]):
            return None
        counted = first if isinstance(first, _COUNTED) else None
        return Panel(_panel_title(first), self._groups(actions, _group_title), counted)

    def ways_to(self, place: Place) -> list[Group]:
        moves = (
            it for it in self._actions if isinstance(it, act.Walk | act.Teleport | act.Levitate)
        )
        return self._groups([it for it in moves if it.to == place], _way_title)

    def button(self, action: Action) -> Button:
        position = self.position
        button = Button(f"do {action_text(action)}", capitalised(describe_option(action, position)))
        match action:
            case act.Keep(dice):
                button = button._replace(dice=(dice, without(position.pending.dice, dice)))
            case act.Take(card):
                button = button._replace(card=card)
            case act.StealRing(ring):
                button = button._replace(rings=ring.colours())
            case _ if isinstance(rings := getattr(action, "rings", None), Rings):
                button = button._replace(rings=rings.colours())
        if not self._advice or action not in self._options:
            return button
        advice, option = self._advice, self._options[action]
        if isinstance(action, act.Keep):
            return button._replace(remark=self._reasons.of(action))
        loss = advice.loss(option)
        gap = decimal(-100 * loss, 1) if advice.aim.race else "+" + decimal(loss, 1)
        remark = cost_text(advice, option) if option is not advice.options[0] else tr("the advice")
        return button._replace(gap=gap.replace("-", "−"), remark=remark)

    def _folded(self, action: Action) -> bool:
        if isinstance(action, act.Buy):
            return bool(action.rings.size)
        if isinstance(action, act.Teleport | act.Levitate | act.SetTrap):
            return True
        is_aside = isinstance(action, act.Pack) and self.position.pending.decision is Decision.MOVE
        return is_aside or (
            type(action) in _TITLES and len(self._kinds[type(action)]) > _MOST_ON_THE_PAGE
        )

    def _groups(self, actions: list[Action], title: Callable[[Action], str]) -> list[Group]:
        groups = _grouped(actions, title).items()
        return [Group(name, list(map(self.button, alike))) for name, alike in groups]


def tapped_action(form: Fields) -> Action:
    """The action of a button, or of a panel in which the rings were counted."""
    action = parse_action(form.text("tap").removeprefix("do"))
    if "counted" not in form or not isinstance(action, _COUNTED):
        return action
    rings = counted_rings(form, "rings")
    return act.Buy(rings, action.life) if isinstance(action, act.Buy) else type(action)(rings)


def counted_rings(form: Fields, name: str) -> Rings:
    return Rings(*(form.whole(f"{name}/{it}", 0, rules.MAX_STORED_RINGS, 0) for it in COLOURS))


def _grouped(actions: Iterable[Action], key: Callable[[Action], K]) -> dict[K, list[Action]]:
    groups: dict[K, list[Action]] = {}
    for action in actions:
        groups.setdefault(key(action), []).append(action)
    return groups


def _panel_key(action: Action) -> str:
    if isinstance(action, act.Buy):
        return f"{VERBS[act.Buy]}-{action.rings.size}-{action.life}"
    return VERBS[type(action)]


def _panel_title(action: Action) -> str:
    if not isinstance(action, act.Buy):
        return _TITLES[type(action)]()
    size, life = action.rings.size, action.life
    goods = listed([ring_count(size), *([life_count(life)] if life else [])])
    price = rules.price(size) + rules.price(life)
    return labelled(goods, trn("{count} gold", "{count} gold", price))


def _group_title(action: Action) -> str:
    if isinstance(action, act.Teleport | act.Levitate):
        return capitalised(place_label(action.to))
    return ring_count(action.rings.size) if isinstance(action, _COUNTED) else ""


def _way_title(action: Action) -> str:
    return _TITLES[type(action)]() if type(action) in _TITLES else ""
