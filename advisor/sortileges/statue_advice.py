"""The answer about a petrified companion: wait for the cleric's next try, or go on."""

from typing import NamedTuple

from advisor.locale.figures import chance_text, mean_text, ranked
from advisor.locale.messages import tr
from advisor.reading.errors import NoSolution
from advisor.sheets.screen import wrapped
from advisor.sortileges import rules
from advisor.sortileges.bowl import Bowl
from advisor.sortileges.estimates import TRIALS, Estimate, event_deaths
from advisor.sortileges.party import Party, has_role
from advisor.sortileges.quick_advice import worth_waiting
from advisor.sortileges.rounds import at_least

FREES = at_least(rules.UNPETRIFY_ON)


class StatueAdvice(NamedTuple):
    """`deaths` are those of the wait between two tries."""

    deaths: Estimate
    bowl: Bowl

    @property
    def waits(self) -> bool:
        return worth_waiting(self.deaths.value)

    def lines(self) -> list[str]:
        deed = tr("wait for one more try") if self.waits else tr("leave the statue")
        odds = tr(
            "A try frees it {chance}, which saves {mean} of a character. "
            "The {turns} turns of waiting cost {deaths}.",
            chance=chance_text(FREES),
            mean=mean_text(FREES, digits=3),
            turns=rules.UNPETRIFY_TURNS,
            deaths=self.deaths.characters(),
        )
        close = self.deaths.low <= FREES <= self.deaths.high
        return [
            ranked(deed, 0, tied=False),
            *wrapped(odds),
            *([tr("The two are too close to tell apart.")] if close else []),
            tr("The first try costs nothing. Ask again after each fight."),
            tr(
                "The cost is estimated from {trials:,} trials, with its 95% interval.",
                trials=TRIALS,
            ),
            *self.bowl.notes(),
        ]

    def as_json(self) -> dict[str, object]:
        return {"wait": self.waits, "frees": FREES, "deaths": self.deaths._asdict()}


def advise_statue(party: Party, bowl: Bowl) -> StatueAdvice:
    """The party lists those who still stand."""
    if not has_role(party, "cleric"):
        raise NoSolution(tr("only a cleric frees a statue, and none is in --party"))
    deaths = event_deaths(party, bowl.counts, rules.WAITING_POINT, rules.UNPETRIFY_TURNS)
    return StatueAdvice(deaths, bowl)
