"""Numbers and lists as people read them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import filterfalse

_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
# Letters that Unicode does not take apart, and the kinds of apostrophe.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "œ": "oe", "æ": "ae", "\u0131": "i"}
    | dict.fromkeys("\u2018\u2019\u02bc", "'")
)
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_PLURAL_ENDINGS = (
    ("([Ss]haman|[Hh]uman)", r"\1s"),
    ("([Mm])an", r"\1en"),
    ("(l|ar|ie)f", r"\1ves"),
    ("([^aeiou])y", r"\1ies"),
    ("(ss|us|x|z|sh|ch)", r"\1es"),
    ("(s|dead|folk)", r"\1"),
)


def percent(chance: Fraction, decimals: int = 0) -> str:
    """A rounded percentage that reads 0% or 100% only when it is exactly that."""
    top, bottom = chance.numerator, chance.denominator
    if top in (0, bottom):
        return "100%" if top else "0%"
    unit = 10**decimals
    # The percentage in units of its last decimal, rounded half up.
    steps = (200 * unit * top + bottom) // (2 * bottom)
    shown = min(max(steps, 1), 100 * unit - 1)
    text = f"{shown / unit:.{decimals}f}%"
    if steps < shown:
        return f"<{text}"
    if steps > shown:
        return f">{text}"
    return text


def one_in(chance: Fraction) -> str:
    """A chance as '1 in 6', or when it is nearly certain as 'all but 1 in 500'."""
    if chance in (0, 1):
        return "always" if chance else "never"
    if chance > Fraction(99, 100):
        return f"all but {one_in(1 - chance)}"
    tries = 1 / chance
    if tries < 100:
        return f"1 in {float(tries):.3g}"
    if tries < 10**12:
        return f"1 in {round(tries):,}"
    lead, power = f"{Decimal(round(tries)):.1e}".split("e+")
    return f"1 in {lead} × 10{power.translate(_SUPERSCRIPT)}"


def to_one(chance: Fraction) -> str:
    """The odds against: '3 to 1' for a quarter, and '1 to 3' for three quarters."""
    if chance in (0, 1):
        return "always" if chance else "never"
    ratio = max(chance, 1 - chance) / min(chance, 1 - chance)
    if ratio > 999:
        figure = ">999"
    elif ratio < 10:
        figure = f"{float(ratio):.2g}"
    else:
        figure = str(round(ratio))
    return f"{figure} to 1" if 2 * chance <= 1 else f"1 to {figure}"


def counted(count: int, one: str, many: str | None = None) -> str:
    """A count with its noun, such as '1 die' or '3 dice'. The usual plural adds an s."""
    plural = many or f"{one}s"
    return f"{count:,} {one if count == 1 else plural}"


def plural(name: str) -> str:
    """The plural of an English name for a creature, such as 'Bone wolves' or 'Priests of Set'."""
    head, of, rest = name.partition(" of ")
    for ending, plural_ending in _PLURAL_ENDINGS:
        if re.search(f"{ending}$", head):
            return re.sub(f"{ending}$", plural_ending, head) + of + rest
    return f"{head}s{of}{rest}"


def isolated(text: str) -> str:
    """The text, fenced off if it runs right to left, so that it turns no line round."""
    if any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text):
        return f"\u2068{text}\u2069"
    return text


def n_dice(count: int) -> str:
    return counted(count, "die", "dice")


def n_successes(count: int) -> str:
    return counted(count, "success", "successes")


def spelled(count: int) -> str:
    """A count as a word, up to nine, and as digits above that."""
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def listed(items: Iterable[object], joint: str = "and") -> str:
    """One or more items in prose, such as 'a, b and c'."""
    *most, last = map(str, items)
    return f"{', '.join(most)} {joint} {last}" if most else last


def first_few(names: Sequence[str], most: int) -> str:
    """A list in prose that stops after `most` names, such as 'a, b and 7 more'."""
    shown = list(names[:most])
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return listed(shown)


def either(items: Iterable[object]) -> str:
    return listed(items, "or")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(clauses: Iterable[str]) -> str:
    """The clauses that have something to say, as one sentence."""
    return f"{capitalised('; '.join(filter(None, clauses)))}."


def searchable(text: str) -> str:
    """Text without case or accents, so that 'nuee' finds 'Nuée'."""
    # An acute accent, typed for an apostrophe, would otherwise come apart into a space.
    letters = unicodedata.normalize(
        "NFKD", text.casefold().replace("\u00b4", "'").replace("`", "'")
    )
    if letters.isascii():
        return letters
    return "".join(filterfalse(unicodedata.combining, letters)).translate(_PLAIN_LETTERS)


def one_line(text: str) -> str:
    """Trimmed, with each run of spaces and line breaks as one space."""
    return " ".join(text.split())


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


@lru_cache(maxsize=16384)
def folded(name: str) -> str:
    """A name without the differences that people don't mean: letter case and spacing."""
    return one_line(unicodedata.normalize("NFKC", name).casefold())


@lru_cache(maxsize=1024)
def find(name: str, names: tuple[str, ...]) -> int | None:
    """The position of a name among some names, whatever its case and spacing, or None."""
    return next((at for at, each in enumerate(names) if folded(each) == folded(name)), None)
