"""A log entry as a row of a list."""

from engine.campaign.entries import Entry
from engine.exchange.logs import local_time
from engine.wording import n_dice, shortened
from gui.theme.icons import EMBLEMS
from gui.widgets.rows import ListRow

_MOST_FACES = 7


def circumstances(entry: Entry) -> str:
    how = ("typed" if entry.typed else "thrown") if entry.dice else ""
    facts = (
        f"{local_time(entry):%Y-%m-%d %H:%M}",
        f"round {entry.round}",
        entry.rules_name,
        how,
        "corrected" if entry.corrected else "",
    )
    return " · ".join(filter(None, facts))


def entry_row(entry: Entry) -> ListRow:
    faces = sorted(entry.dice, reverse=True)
    dice = " ".join(map(str, faces)) if len(faces) <= _MOST_FACES else n_dice(len(faces))
    brief = entry.brief if entry.caster else shortened(entry.note, 80)
    detail = " · ".join(filter(None, (dice, f"{brief} (corrected)" if entry.corrected else brief)))
    asides = (circumstances(entry), getattr(entry, "consequence", ""), entry.note)
    name = f"{shortened(entry.caster, 16)} · {entry.spell}" if entry.caster else entry.title
    return ListRow(
        entry,
        name,
        f"Secret · {detail}" if entry.secret else detail,
        "",
        *EMBLEMS[entry.mood],
        "\n".join(filter(None, asides)),
    )


def wide_row(entry: Entry) -> ListRow:
    """With what the roster's foot has no room for."""
    row = entry_row(entry)
    asides = dict.fromkeys((entry.why, getattr(entry, "consequence", ""), entry.note))
    return row._replace(
        text=f"{entry.caster} · {entry.spell}" if entry.caster else entry.title,
        detail=row.detail if entry.caster else "For you alone",
        aside=" · ".join(filter(None, asides)),
        remark=circumstances(entry),
    )
