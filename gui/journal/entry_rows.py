"""A log entry as a row of a list."""

from collections.abc import Iterable

from engine.campaign.casts.talents import TalentCast
from engine.campaign.entries import Entry
from engine.exchange.logs import faces, local_time
from engine.wording import n_dice, shortened
from gui.theme.icons import EMBLEMS
from gui.widgets.rows import ListRow

_MOST_FACES = 7


def circumstances(entry: Entry) -> str:
    """Returns a line that says when an entry was made, under which rules, and how."""
    facts = [f"{local_time(entry):%Y-%m-%d %H:%M}", f"round {entry.round}", entry.rules_name]
    if entry.dice:
        facts.append("typed" if entry.typed else "thrown")
    if entry.corrected:
        facts.append("corrected")
    return " · ".join(filter(None, facts))


def full_title(entry: Entry) -> str:
    return f"{entry.caster} · {entry.deed}" if entry.caster else entry.title


def entry_row(entry: Entry) -> ListRow:
    """Returns a row that is narrow enough for the foot of the roster."""
    name = f"{shortened(entry.caster, 16)} · {entry.deed}" if entry.caster else entry.title
    icon, tone = EMBLEMS[entry.mood]
    asides = (circumstances(entry), _consequence(entry), entry.note)
    hint = "\n".join(filter(None, asides))
    return ListRow(entry, name, _detail(entry), icon=icon, tone=tone, hint=hint)


def wide_row(entry: Entry) -> ListRow:
    """Returns a row for the Journal, with what the roster's foot has no room for."""
    row = entry_row(entry)
    distinct_asides = dict.fromkeys((entry.why, _consequence(entry), entry.note))
    return row._replace(
        text=full_title(entry),
        detail=row.detail if entry.caster else _audience(entry),
        aside=" · ".join(filter(None, distinct_asides)),
        remark=circumstances(entry),
    )


def row_of(entry: Entry, rows: Iterable[ListRow]) -> int | None:
    """Returns the place of the entry's row, or None if it has none."""
    for at, row in enumerate(rows):
        if row.value.id == entry.id:
            return at
    return None


def _audience(entry: Entry) -> str:
    return "For the players" if entry.told.is_whole and not entry.secret else "For you alone"


def _detail(entry: Entry) -> str:
    if len(entry.dice) > _MOST_FACES:
        dice = n_dice(len(entry.dice))
    elif isinstance(entry, TalentCast) and entry.added:
        dice = faces(entry)
    else:
        dice = " ".join(map(str, sorted(entry.dice, reverse=True)))
    brief = entry.brief if entry.caster else shortened(entry.why, 80)
    if entry.corrected:
        brief += " (corrected)"
    detail = " · ".join(filter(None, (dice, brief)))
    return f"Secret · {detail}" if entry.secret else detail


def _consequence(entry: Entry) -> str:
    """Only some kinds of entry have a consequence."""
    return getattr(entry, "consequence", "")
