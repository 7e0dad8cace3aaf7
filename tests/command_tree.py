"""Every command and its example, for the tests that each new command inherits."""

import re
import shlex

import click

from advisor.cli import main

# These solve quests, play whole games or wait for a player; their own tests run them.
SLOW = {"advise", "solve", "plan", "follow", "play", "quiz", "review", "replay"}
SLOW |= {"serve", "simulate", "train", "validate"}
SLOW |= {"heroquest quest rate", "heroquest quest prepare"}


def context_of(command):
    return click.Context(command, terminal_width=78, **main.advisor.context_settings)


def walk(command, path=()):
    yield " ".join(path), command
    if isinstance(command, click.Group):
        context = context_of(command)
        for name in command.list_commands(context):
            yield from walk(command.get_command(context, name), (*path, name))


TREE = dict(walk(main.advisor))
LEAVES = [name for name, command in TREE.items() if not isinstance(command, click.Group)]


def declared(name):
    """The command as its module declares it. The tree holds copies, made afresh for each run."""
    first, *rest = name.split()
    command = main.advisor._load(first)
    for word in rest:
        command = command.commands[word]
    return command


def options(name):
    return [param for param in TREE[name].params if isinstance(param, click.Option)]


def example(name):
    """The arguments of a command's first example, as a shell would read them off its help."""
    shown = TREE[name].get_help(context_of(TREE[name]))
    pasted = shown[shown.index("Example:") :].replace("\\\n", " ")
    return shlex.split(re.search(rf"advisor ({name}.*)", pasted)[1])


def without(arguments, option):
    at = next((n for n, word in enumerate(arguments) if word in option.opts), len(arguments))
    return arguments[:at] + arguments[at + 2 :]


def parsed(words):
    """The values that a command line gives to its command, which is not run."""
    command, context = main.advisor, None
    while isinstance(command, click.Group):
        context = context_of(command)
        _, command, words = command.resolve_command(context, words)
    return command.make_context(command.name, words, context).params


def file_options(name):
    return [option for option in options(name) if option.type.name in ("path", "file")]
