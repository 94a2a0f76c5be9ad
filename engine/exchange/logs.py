"""The log for people outside the app: a line for chat, and rows for a spreadsheet."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from engine.campaign.casts.matrix import MatrixCast
from engine.campaign.casts.talents import TalentCast
from engine.campaign.chapters import Chapters
from engine.campaign.entries import Entry
from engine.wording import one_line

_COLUMNS = (
    "time",
    "round",
    "caster",
    "spell",
    "talent",
    "sphere",
    "mastery",
    "modifier",
    "need",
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
    "corrected",
    "secret",
    "rules",
)


def local_time(entry: Entry) -> datetime:
    return datetime.fromtimestamp(entry.time).astimezone()


def faces(entry: Entry) -> str:
    """Such as '10 3 8' or, with dice that rolled again, '10 3 8 + 10 4'."""
    words = list(map(str, entry.dice))
    if isinstance(entry, TalentCast) and entry.added:
        words.insert(entry.pool, "+")
    return " ".join(words)


def record(entry: Entry) -> dict[str, Any]:
    """Returns an entry's facts by name. Those that its kind lacks are None."""
    facts = {column: getattr(entry, column, None) for column in _COLUMNS}
    if isinstance(entry, MatrixCast) and entry.height:
        facts |= {dimension.value: value for dimension, value in entry.values.items()}
    if isinstance(entry, TalentCast) and entry.added:
        facts |= {"dice": entry.pool_dice, "added": entry.added}
    return {
        **facts,
        "kind": entry.kind if entry.kind in ("talents", "matrix") else "event",
        "time": local_time(entry).isoformat(timespec="seconds"),
        "result": entry.headline,
        "rules": entry.rules_name,
    }


def chat_line(entry: Entry) -> str:
    dice = f"[{faces(entry)}] " if entry.dice else ""
    return one_line(f"{entry.title}: {dice}{entry.headline}. {entry.why}")


def csv_rows(entries: Iterable[Entry], chapters: Chapters) -> Iterator[list[object]]:
    yield [*(column.capitalize() for column in _COLUMNS), "Evening", "Fight"]
    for entry in entries:
        facts = record(entry)
        # Brackets keep a spreadsheet from reading the dice as a number or a date.
        facts["dice"] = f"[{faces(entry)}]" if entry.dice else ""
        facts["time"] = f"{local_time(entry):%Y-%m-%d %H:%M:%S}"
        evening = chapters.evening_of(entry.id)
        fight = chapters.fight_of(entry.id)
        row = [facts[column] for column in _COLUMNS]
        row.append(evening.title if evening else None)
        row.append(fight.name if fight else None)
        yield row
