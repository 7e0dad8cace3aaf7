"""What a version offers its users, as plain data, and what a later version has taken away."""

import inspect
import re
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from typing import get_args, get_type_hints

import click

_EMPTY = inspect.Parameter.empty
_TEXTS = {"text", "digits", "fraction"}
_MAY_BECOME = {
    "number": {"number", "integer"},
    "fraction": {"fraction", "digits"},
    "digits": _TEXTS,
    "text": _TEXTS,
}
"""A whole value hides its kind: `"1"` may be a certainty, or the name of a place."""


# Commands


def command_tree(command, path=""):
    """Each command by the words that call it."""
    tree = {path: command}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            tree |= command_tree(command.get_command(context, name), f"{path} {name}".strip())
    return tree


def parameters(command):
    """Each argument by its place on the line, and each option under every name."""
    every = command.get_params(click.Context(command, help_option_names=["-h", "--help"]))
    arguments = [each for each in every if isinstance(each, click.Argument)]
    options = [each for each in every if isinstance(each, click.Option)]
    return {f"argument {place}": each for place, each in enumerate(arguments, 1)} | {
        name: each for each in options for name in each.opts + each.secondary_opts
    }


def usage(parameter):
    """How a parameter is typed, as words."""
    facts = {
        "flag": getattr(parameter, "is_flag", False),
        "optional": not parameter.required,
        "repeatable": parameter.multiple or parameter.nargs == -1,
    }
    facts["value"] = not facts["flag"]
    return [fact for fact, holds in facts.items() if holds]


def command_losses(released, command):
    """`released` holds each parameter's `usage`, and the `words` that it accepted."""
    now = parameters(command)
    for name, was in released.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        yield from (f"{name} is no longer {u}" for u in was["usage"] if u not in usage(now[name]))
        for word in was.get("words", ()):
            try:
                now[name].type.convert(word, now[name], click.Context(command))
            except click.UsageError:
                yield f"{name} refuses {word}"
    yield from (
        f"{name} is required" for name in now if name not in released and now[name].required
    )


# JSON


def json_shape(value, path=""):
    """The kinds of value found at each path, with `[]` for any item and `#` for any number."""
    shape = {path: {_kind(value)}}
    children = []
    if isinstance(value, dict):
        children = [(f"{path}.{'#' if k.isdigit() else k}", child) for k, child in value.items()]
    elif isinstance(value, list):
        children = [(f"{path}[]", child) for child in value]
    for where, child in children:
        for inner, kinds in json_shape(child, where).items():
            shape[inner] = shape.get(inner, set()) | kinds
    return shape


def _kind(value):
    if isinstance(value, str):
        if re.fullmatch(r"-?\d+/\d+", value):
            return "fraction"
        return "digits" if re.fullmatch(r"-?\d+", value) else "text"
    names = {bool: "flag", int: "integer", float: "number", list: "list", dict: "object"}
    return names.get(type(value), "null")


def json_losses(released, answer):
    """Keys may be added, and a value that was always null may now be anything."""
    now = json_shape(answer)
    for path, kinds in released.items():
        if path not in now:
            if not _may_be_absent(path, released, now):
                yield f"{path} is gone"
        elif kinds != ["null"]:
            allowed = {each for kind in kinds for each in _MAY_BECOME.get(kind, {kind})}
            yield from (f"{path} is now {kind}" for kind in sorted(now[path] - allowed))


def _may_be_absent(path, released, now):
    """A list of words may be empty, and what could be null may be. Other lists must show items."""
    if path.endswith("[]") and set(released[path]) <= _TEXTS and path[:-2] in now:
        return True
    outer = (path[: mark.start()] for mark in re.finditer(r"[.\[]", path))
    return any("null" in released[each] and now.get(each) == {"null"} for each in outer)


# The library


def imported(path):
    """`module:name`, then `/attribute` for the class of what an attribute holds.

    Such a class is promised only as what its owner holds, so it may move or change its name.
    """
    module, _, names = path.partition(":")
    first, *attributes = names.split("/")
    found = import_module(module)
    for name in first.split("."):
        found = getattr(found, name)
    for attribute in attributes:
        found = held_classes(found)[attribute]
    return found


def held_classes(owner):
    """The product's own class in the type of each public attribute that has one."""
    hints = get_type_hints(owner)
    if built := _set_on_building(owner):
        hints |= {name: t for name, t in get_type_hints(owner.__init__).items() if name in built}
    for name, member in inspect.getmembers(owner, lambda each: isinstance(each, property)):
        hints[name] = get_type_hints(member.fget).get("return")
    classes = {name: _own_class(hint) for name, hint in hints.items() if name[0] != "_"}
    return {name: found for name, found in classes.items() if found}


def _own_class(hint):
    if isinstance(hint, type) and hint.__module__.startswith("advisor."):
        return hint
    return next(filter(None, map(_own_class, get_args(hint))), None)


def interface(thing):
    """A function's parameters; an enum's values; or a class's fields, attributes and methods."""
    if inspect.isfunction(thing):
        return {"call": _signature(thing)}
    if not isinstance(thing, type):
        return {}
    if issubclass(thing, Enum):
        return {"names": sorted(f"{member.name}={member.value}" for member in thing)}
    names = {*dir(thing), *_fields(thing), *_set_on_building(thing)} - set(dir(tuple))
    public = sorted(name for name in names if name[0] != "_")
    methods = {name: getattr(thing, name, None) for name in public}
    return {"names": public, "fields": _fields(thing), "call": _signature(thing)} | {
        f"{name}()": _signature(method)
        for name, method in methods.items()
        if inspect.isroutine(method)
    }


def _fields(kind):
    if is_dataclass(kind):
        return [field.name for field in fields(kind)]
    return list(getattr(kind, "_fields", ()))


def _set_on_building(kind):
    """The attributes that a plain class gives its instances."""
    if is_dataclass(kind) or not inspect.isfunction(kind.__init__):
        return []
    return re.findall(r"self\.(\w+)(?:: [^=\n]+)? = ", inspect.getsource(kind.__init__))


def _signature(function):
    """Each parameter's name, with `*` before a keyword-only one and `=` after an optional one."""
    return [
        ("*" if each.kind is each.KEYWORD_ONLY else "")
        + each.name
        + ("" if each.default is _EMPTY else "=")
        for each in inspect.signature(function).parameters.values()
    ]


def library_losses(released, thing):
    """Names may be added anywhere, fields at the end, and parameters if they are optional."""
    now = interface(thing)
    for part, was in released.items():
        if part not in now:
            yield f"{part} is gone"
        elif part == "names":
            yield from (f"{name} is gone" for name in was if name not in now[part])
        elif part == "fields":
            if now[part][: len(was)] != was:
                yield f"the fields no longer begin {was}"
        elif not _takes_every_call(now[part], was):
            yield f"{part} took {was}, and takes {now[part]}"


def _takes_every_call(now, was):
    def in_order(signature):
        return [name.rstrip("=") for name in signature if name[0] != "*"]

    def bare(signature):
        return {name.strip("*=") for name in signature}

    def required(signature):
        return bare(name for name in signature if not name.endswith("="))

    same_order = in_order(now)[: len(in_order(was))] == in_order(was)
    return same_order and bare(was) <= bare(now) and required(now) <= required(was)
