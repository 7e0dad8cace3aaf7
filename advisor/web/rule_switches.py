"""The house rules as a form's checkboxes."""

from typing import Any, NamedTuple

from advisor.kalahen.rules import BonusOrder, HouseRules
from advisor.kalahen.rules.switches import SWITCHES
from advisor.locale.messages import tr
from advisor.web.fields import Fields

_BONUS_AFTER = "bonus_order"


class Checkbox(NamedTuple):
    """An `optional` rule is the rulebook's own. The others are rulings, and shown apart."""

    key: str
    label: str
    on: bool
    optional: bool = False


def checkboxes(rules: HouseRules) -> list[Checkbox]:
    boxes = [Checkbox(k, it.label(), getattr(rules, k), it.optional) for k, it in SWITCHES.items()]
    is_after = rules.bonus_order is BonusOrder.AFTER
    return [*boxes, Checkbox(_BONUS_AFTER, tr("bonus after the rings"), is_after)]


def checked_rules(form: Fields) -> dict[str, Any]:
    """By the fields of `HouseRules`."""
    ticked = form.all("rule")
    order = BonusOrder.AFTER if _BONUS_AFTER in ticked else BonusOrder.BEFORE
    return {key: key in ticked for key in SWITCHES} | {_BONUS_AFTER: order}
