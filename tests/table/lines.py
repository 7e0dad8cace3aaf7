from advisor.cli.typed.follow_parser import FollowParser
from advisor.kalahen.table.follow import Follow


def typed(record, line, adviser):
    """The record after a line, with no file and no prompt."""
    follow = Follow(record, adviser)
    return follow.keep(FollowParser().read(line, follow)).follow.record
