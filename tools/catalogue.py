"""Bring each language's catalogue up to date with the source: `python -m tools.catalogue`.

New messages are added to `advisor.po` untranslated, old ones are dropped, and it is compiled.
"""

import ast
import io
import sys
from collections import Counter
from pathlib import Path
from string import Formatter
from typing import NamedTuple

import click
from babel.messages import Catalog, mofile, pofile
from jinja2 import Environment, nodes

from advisor.cli import main
from advisor.cli.help_pages import help_messages
from advisor.locale.messages import LANGUAGES, catalogue_file
from advisor.reading.names import KIND_OF_NAME

ROOT = Path(__file__).parent.parent
TRANSLATED = [code for code in LANGUAGES if code != "en"]
# How many forms, and which one a count takes. Babel's own rules change with its releases.
PLURAL_RULES = {"fr": (2, "(n > 1)")}
# What the leading arguments of each marker are. Babel's extractor does not look inside f-strings,
# and passes in silence over a message that is no literal.
MARKERS = {
    "tr": ("text",),
    "trc": ("context", "text"),
    "trn": ("text", "plural"),
    "Message": ("text", "context"),
    "Vocabulary": ("text",),
}


class Source(NamedTuple):
    """A message as the source has it."""

    text: str
    context: str = ""
    plural: str = ""

    @property
    def id(self):
        return (self.text, self.plural) if self.plural else self.text


def marked(file):
    """The messages marked in one source file."""
    calls = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = getattr(call.func, "id", None)
        if name in MARKERS:
            parts = dict(zip(MARKERS[name], call.args, strict=False))
            if name == "Vocabulary" and not isinstance(parts["text"], ast.Constant):
                continue  # It is given a Message, which is marked where it is made.
            parts |= {k.arg: k.value for k in call.keywords if name == "Message"}
            if not all(isinstance(part, ast.Constant) for part in parts.values()):
                raise ValueError(f"{file}:{call.lineno}: {name} takes its message as a literal")
            found = Source(**{role: part.value for role, part in parts.items()})
            yield found._replace(context=KIND_OF_NAME) if name == "Vocabulary" else found


def marked_in_template(file):
    """The messages marked in one of the web app's templates."""
    for call in Environment().parse(file.read_text(encoding="utf-8")).find_all(nodes.Call):
        if (name := getattr(call.node, "name", None)) in MARKERS:
            parts = dict(zip(MARKERS[name], call.args, strict=False))
            if not all(isinstance(part, nodes.Const) for part in parts.values()):
                raise ValueError(f"{file}:{call.lineno}: {name} takes its message as a literal")
            yield Source(**{role: part.value for role, part in parts.items()})


def on_help_pages(command=main.advisor, path="advisor"):
    context = click.Context(command, **main.advisor.context_settings)
    for text, sense in help_messages(command, context):
        yield Source(text, sense), path
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from on_help_pages(command.get_command(context, name), f"{path}/{name}")


def messages():
    """Every message, with the first file or command that has it."""
    found = {}
    for pattern, read in (("*.py", marked), ("*.html", marked_in_template)):
        for file in sorted((ROOT / "advisor").rglob(pattern)):
            for message in read(file):
                found.setdefault(message, file.relative_to(ROOT).as_posix())
    for message, command in on_help_pages():
        found.setdefault(message, f"help/{command}")
    # gettext files a message under its singular, so two of these would share one translation.
    counts = Counter((message.text, message.context) for message in found)
    if clashes := [text for (text, _), count in counts.items() if count > 1]:
        raise ValueError(f"different messages have the same singular: {clashes}")
    return found


def stored(code):
    with catalogue_file(code).with_suffix(".po").open("rb") as file:
        return pofile.read_po(file)


def translation(catalog, message):
    """A message's forms in a catalogue; none if any is missing or in doubt."""
    entry = catalog.get(message.text, message.context or None)
    if entry is None or entry.fuzzy or entry.id != message.id:
        return ()
    forms = tuple(entry.string) if entry.pluralizable else (entry.string,)
    return forms if all(forms) else ()


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def fault(message, forms):
    """What is wrong with a translation, if anything."""
    if not forms:
        return "is not translated"
    # A form may spell its count out, or leave it unsaid.
    free = {("count", ""), ("count", ",")} if message.plural else set()
    english = [fields(text) - free for text in (message.text, message.plural or message.text)]
    for number, form in enumerate(forms):
        if fields(form) - free != english[min(number, 1)]:
            return f"has other fields than {form!r}"
    return None


def files(code, sources, forms_of):
    """The content of a language's .po and .mo files."""
    catalog = _Anonymous(
        code,
        header_comment="# Our messages in one language. `python -m tools.catalogue` updates this.",
        fuzzy=False,
    )
    for message, where in sources.items():
        forms = forms_of(message) or ("",) * (catalog.num_plurals if message.plural else 1)
        string = forms if message.plural else forms[0]
        entry = catalog.add(message.id, string, [(where, None)], context=message.context or None)
        entry.flags.clear()
    source, compiled = io.BytesIO(), io.BytesIO()
    pofile.write_po(source, catalog, width=100)
    mofile.write_mo(compiled, catalog)
    return source.getvalue(), compiled.getvalue()


class _Anonymous(Catalog):
    """With our plural rule, and no header that Babel fills with invented people or its version."""

    @property
    def num_plurals(self):
        return PLURAL_RULES[self.locale.language][0]

    @property
    def plural_expr(self):
        return PLURAL_RULES[self.locale.language][1]

    @property
    def mime_headers(self):
        kept = ("Language", "Plural-Forms", "Content-Type")
        return [(name, value) for name, value in super().mime_headers if name in kept]


def write(code, sources, forms_of):
    source, compiled = files(code, sources, forms_of)
    catalogue_file(code).parent.mkdir(parents=True, exist_ok=True)
    catalogue_file(code).with_suffix(".po").write_bytes(source)
    catalogue_file(code).write_bytes(compiled)


def update(code, sources):
    """Rewrite one language's files, and list what a translator still has to do."""
    is_new = not catalogue_file(code).with_suffix(".po").exists()
    old = Catalog(code) if is_new else stored(code)
    write(code, sources, lambda message: translation(old, message))
    faults = {message: fault(message, translation(old, message)) for message in sources}
    return [f"{code}: {message.text!r} {what}" for message, what in faults.items() if what]


if __name__ == "__main__":
    sys.exit("\n".join(line for code in TRANSLATED for line in update(code, messages())) or None)
