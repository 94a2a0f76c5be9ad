"""The log for people outside the app: a line for chat, a CSV file, a Markdown recap."""

import re
from collections.abc import Iterable
from datetime import datetime
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from engine.campaign.entries import Entry
from engine.campaign.matrix_cast import MatrixCast
from engine.campaign.talent_cast import TalentCast
from engine.exchange.sheets import write_csv
from engine.textfile import write_atomically

_COLUMNS = (
    *("time", "round", "caster", "spell", "talent", "sphere", "mastery", "modifier", "need"),
    *(
        "dice",
        "typed",
        "successes",
        "verdict",
        "length",
        "height",
        "width",
        "result",
        "why",
        "consequence",
        "note",
    ),
    *("corrected", "secret", "rules"),
)


def local_time(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.time).astimezone()


def faces(entry: Entry) -> str:
    return " ".join(map(str, entry.dice))


def record(entry: Entry) -> dict[str, Any]:
    """An entry's facts. Those that its kind lacks are None."""
    facts = {column: getattr(entry, column, None) for column in _COLUMNS}
    time = local_time(entry).isoformat(timespec="seconds")
    if isinstance(entry, MatrixCast) and entry.height:
        facts |= {name.value: x for name, x in entry.values.items()}
    return {
        **facts,
        "why": entry.why,
        "kind": entry.kind if isinstance(entry, TalentCast | MatrixCast) else "event",
        "time": time,
        "result": entry.headline,
        "rules": entry.rules_name,
    }


def chat_line(entry: Entry) -> str:
    dice = f"[{faces(entry)}] " if entry.dice else ""
    return " ".join(f"{entry.title}: {dice}{entry.headline}. {entry.why}".split())


def write_log(path: Path, entries: Iterable[Entry]) -> None:
    def row(entry: Entry) -> list[object]:
        # Brackets keep a spreadsheet from reading the dice as a number or a date.
        facts = record(entry) | {"dice": f"[{faces(entry)}]" if entry.dice else ""}
        facts["time"] = f"{local_time(entry):%Y-%m-%d %H:%M:%S}"
        return [facts[column] for column in _COLUMNS]

    write_csv(path, chain([[column.capitalize() for column in _COLUMNS]], map(row, entries)))


def write_recap(path: Path, name: str, entries: Iterable[Entry]) -> None:
    lines = [f"# {_plain(name)}"]
    for day, of_day in groupby(entries, lambda entry: local_time(entry).date()):
        lines += ["", f"## {day}"]
        for number, of_round in groupby(of_day, lambda entry: entry.round):
            lines += ["", f"### Round {number}", ""]
            for entry in of_round:
                lines += _recap_lines(entry)
    write_atomically(path, "\n".join([*lines, ""]).encode())


def _recap_lines(entry: Entry) -> list[str]:
    dice = f" ({faces(entry)})" if entry.dice else ""
    flags = "".join(f" *({flag})*" for flag in ("corrected", "secret") if getattr(entry, flag))
    asides = (entry.consequence if isinstance(entry, TalentCast) else entry.why, entry.note)
    caster, spell, result = map(_plain, (entry.caster, entry.spell, entry.headline))
    return [
        f"- **{caster}**, {spell}: {result}{dice}{flags}",
        *(f"  - {_plain(aside)}" for aside in asides if aside),
    ]


def _plain(text: str) -> str:
    """Text that Markdown shows as it is, on one line."""
    text = re.sub(r"[\\`*_\[\]|~#$]", r"\\\g<0>", " ".join(text.split()))
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return re.sub(r"^(\d*)([-+.)])", r"\1\\\2", text)
