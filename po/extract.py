#!/usr/bin/env python3
"""Prints the translation template for the sources under the current folder.

xgettext reads the data files. Before 0.24 it takes Rust for C and loses messages, and later
versions skip attributes, where clap's help is, so the calls in Rust are found here.
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import NamedTemporaryFile

# These functions pass their callers' messages on, and have none of their own.
WRAPPERS = Path("src/i18n.rs")
XGETTEXT = [
    "xgettext",
    "--from-code=UTF-8",
    "--add-comments=Translators",
    "--add-location=file",
    "--no-wrap",
    "--package-name=flagstone",
    "--copyright-holder=The Flagstone developers",
    "--output=-",
]

LITERAL = r'"(?:[^"\\]|\\.)*"'
GAP = r"\s*(?://[^\n]*\n\s*)*"
CALL = re.compile(
    rf"\bngettext(?:_f)?\({GAP}(?P<one>{LITERAL}),{GAP}(?P<many>{LITERAL})"
    rf"|\bgettext(?:_f)?\({GAP}(?P<only>{LITERAL})"
    r"|(?P<unreadable>gettext(?:_f)?\()",
    re.DOTALL,
)
NOTE = re.compile(r"// (Translators:.*(?:\n *//.*)*)")
ESCAPE = re.compile(r"\\(?:u\{(?P<code>\w+)\}|(?P<quote>')|(?P<joined>\n\s*)|.)")


def po_string(literal: str) -> str:
    """Rewrites the escapes that Rust has and PO files lack."""

    def rewrite(escape: re.Match[str]) -> str:
        if escape["code"]:
            return chr(int(escape["code"], 16))
        return "" if escape["joined"] else escape["quote"] or escape[0]

    return ESCAPE.sub(rewrite, literal).replace("\n", "\\n")


def entries(path: Path) -> Iterator[str]:
    """A PO entry for each call. A `// Translators:` comment goes with the next message."""
    source = path.read_text(encoding="utf-8")
    previous = 0
    for found in CALL.finditer(source):
        if found["unreadable"]:
            line = source.count("\n", 0, found.start()) + 1
            sys.exit(f"{path}:{line}: a message must be a plain string literal")
        if found["only"]:
            message = f'msgid {po_string(found["only"])}\nmsgstr ""'
        else:
            one, many = po_string(found["one"]), po_string(found["many"])
            message = f'msgid {one}\nmsgid_plural {many}\nmsgstr[0] ""\nmsgstr[1] ""'
        # Python's {name} is spelt as ours is, and every translation tool knows it.
        flag = "#, python-brace-format\n" if "{" in message else ""
        comments = NOTE.findall(source, previous, found.end())
        notes = "".join("#. " + re.sub(r"\n *//", "\n#.", note) + "\n" for note in comments)
        previous = found.end()
        yield f"{notes}#: {path}\n{flag}{message}\n\n"


def main() -> None:
    sources = sorted(set(Path("src").rglob("*.rs")) - {WRAPPERS})
    data = sorted(str(path) for glob in ("*.in", "ui/*.ui") for path in Path("data").glob(glob))
    with NamedTemporaryFile("w", encoding="utf-8", suffix=".pot") as rust:
        rust.write('msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n')
        rust.writelines(entry for path in sources for entry in entries(path))
        rust.flush()
        template = subprocess.check_output([*XGETTEXT, *data, rust.name])
    # Without its date, the template changes only when a message does.
    sys.stdout.buffer.write(re.sub(rb'"POT-Creation-Date: .*\n', b"", template))


if __name__ == "__main__":
    main()
