"""The `bonecast-cli` command."""

import argparse
import json
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import closing
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from engine.campaign.files import open_campaign
from engine.console import keep_every_letter, until_the_reader_leaves
from engine.dice import parse_dice
from engine.errors import BonecastError
from engine.exchange.logs import faces, local_time, record
from engine.exchange.spell_lists import read_spell_file
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.talents.outcomes import TIERS, Cast, Die, Odds, Prefer, Verdict, headline, tags_of
from engine.talents.ruleset import Ruleset
from engine.version import VERSION
from engine.wording import n_dice, one_in, percent


class Report(NamedTuple):
    """A command's result: as text for people, and as data for `--json`."""

    text: str
    data: Any


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise BonecastError(f"{message} (see {self.prog} --help)")


def main(argv: Sequence[str] | None = None) -> int:
    keep_every_letter()
    try:
        with until_the_reader_leaves():
            options = _parser().parse_args(argv)
            report: Report = options.run(options)
            print(json.dumps(report.data, indent=2) if options.json else report.text)
    except BonecastError as error:
        print(f"bonecast-cli: {error}", file=sys.stderr)
        return 2
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="bonecast-cli", description="Bonecast's rules and odds, as text.")
    parser.add_argument("--version", action="version", version=f"Bonecast {VERSION}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    output = _Parser(add_help=False)
    output.add_argument("--json", action="store_true", help="print JSON instead of a table")
    rules = _Parser(add_help=False)
    rules.add_argument("--rules", default=DEFAULT_PRESET, help="a preset's id or a TOML file")
    cast = _Parser(add_help=False, parents=[output, rules])
    cast.add_argument("--mastery", type=int, required=True, help="0 to 20")
    cast.add_argument("--need", type=int, default=1, help="successes needed (default 1)")
    cast.add_argument("--prefer", choices=[each.value for each in Prefer], default="miscast")

    odds = commands.add_parser("odds", parents=[cast], help="print a pool's exact odds")
    odds.add_argument("--pool", type=int, required=True, help="0 to 100 dice")
    odds.set_defaults(run=_odds)

    resolve = commands.add_parser("resolve", parents=[cast], help="judge a roll")
    resolve.add_argument("dice", nargs="+", metavar="DICE", help="the faces, such as 10 1 6")
    resolve.add_argument(
        "--added", nargs="+", default=[], metavar="DICE", help="dice that rolled again, in order"
    )
    resolve.set_defaults(run=_resolve)

    spells = commands.add_parser(
        "spells", parents=[output, rules], help="print a spell list as the app would import it"
    )
    spells.add_argument(
        "file", type=Path, metavar="FILE", help="a .csv, .xlsx, .ods, .json or Markdown file"
    )
    spells.add_argument(
        "--encoding", help="of a text file, such as windows-1250 (default: a guess)"
    )
    spells.set_defaults(run=_spells)

    log = commands.add_parser("log", parents=[output], help="print a campaign's casts")
    log.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .bonecast file")
    log.set_defaults(run=_log)
    return parser


def _odds(options: argparse.Namespace) -> Report:
    rules = load_ruleset(options.rules)
    odds = rules.odds(options.pool, options.mastery, options.need, options.prefer)
    chances = {verdict: odds.chance(verdict) for verdict in Verdict}
    possible = [verdict for verdict in Verdict if chances[verdict]]
    title = f"{rules.name}: {n_dice(options.pool)}, Mastery {options.mastery}, need {options.need}"
    verdicts = _verdicts_table(rules, odds, possible)
    text = f"{title}\n\n{verdicts}\n\n{_successes_table(rules, odds, possible)}"
    data = {
        **_terms(options),
        "pool": options.pool,
        "total": odds.total,
        "counts": [[*outcome, rolls] for outcome, rolls in sorted(odds.counts.items())],
        "chances": {verdict: str(chance) for verdict, chance in chances.items()},
        "works": str(odds.works()),
    }
    if rules.general_key:
        data["risk"] = {tier: str(odds.risk(tier)) for tier in TIERS}
    return Report(text, data)


def _verdicts_table(rules: Ruleset, odds: Odds, verdicts: list[Verdict]) -> str:
    chances = [(verdict.label, odds.chance(verdict)) for verdict in verdicts]
    chances.append(("Works", odds.works()))
    if rules.has_triggers:
        chances += ((f"{tier.capitalize()} or worse", odds.risk(tier)) for tier in TIERS)
    rows = [(label, percent(chance, 3), one_in(chance), chance) for label, chance in chances]
    return _table(("Verdict", "Chance", "Odds", "Exactly"), rows)


def _successes_table(rules: Ruleset, odds: Odds, verdicts: list[Verdict]) -> str:
    rows: list[list[object]] = []
    for successes, rolls in odds.gathered().by_successes().items():
        chances = [Fraction(rolls.get(verdict, 0), odds.total) for verdict in verdicts]
        rows.append([successes, *(percent(chance, 3) for chance in chances)])
    if odds.is_open_ended:
        rows[-1][0] = f"{rows[-1][0]} or more"
    return _table((rules.scoring.measure, *(verdict.label for verdict in verdicts)), rows)


def _resolve(options: argparse.Namespace) -> Report:
    rules = load_ruleset(options.rules)
    dice = parse_dice(" ".join(options.dice), rules.die)
    added = parse_dice(" ".join(options.added), rules.die)
    cast = rules.resolve(dice, options.mastery, options.need, options.prefer, added=added)
    did = [(str(die.face), _what_it_did(die, cast)) for die in cast.dice]
    did += ((f"+{die.face}", _what_it_did(die, cast)) for die in cast.added)
    table = _table(("Die", "Did"), did)
    data = {
        **_terms(options),
        "dice": dice,
        "successes": cast.successes,
        "mishap": cast.mishap,
        "verdict": cast.verdict,
        "why": cast.why,
    }
    if rules.general_key:
        data |= {"added": added, "severity": TIERS[cast.severity - 1] if cast.severity else None}
    verdict = headline(cast.verdict, cast.successes, rules.scoring)
    return Report(f"{verdict}\n{cast.why}\n\n{table}", data)


def _what_it_did(die: Die, cast: Cast) -> str:
    return ", ".join(tag.word for tag in tags_of(die, cast.verdict))


def _spells(options: argparse.Namespace) -> Report:
    found = read_spell_file(options.file, load_ruleset(options.rules), options.encoding)
    for remark in found.remarks:
        print(f"bonecast-cli: {_printable(remark)}", file=sys.stderr)
    keys = ("name", "talent", "sphere", "need", "notes")
    data = [{key: getattr(spell, key) for key in keys} for spell in found.spells]
    header = [key.capitalize() for key in keys]
    rows = [list(spell.values()) for spell in data]
    return Report(_table(header, rows), data)


def _log(options: argparse.Namespace) -> Report:
    with closing(open_campaign(options.campaign, read_only=True)) as campaign:
        entries = list(campaign.store.oldest_first())
    rows = (
        (
            f"{local_time(each):%Y-%m-%d %H:%M}",
            each.round,
            each.caster,
            each.spell,
            faces(each),
            each.headline,
            each.note,
        )
        for each in entries
    )
    header = ("Time", "Round", "Caster", "Spell", "Dice", "Result", "Note")
    return Report(_table(header, rows), list(map(record, entries)))


def _terms(options: argparse.Namespace) -> dict[str, Any]:
    return {key: getattr(options, key) for key in ("rules", "mastery", "need", "prefer")}


def _printable(text: object) -> str:
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", str(text))


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[_printable(cell) for cell in row] for row in (header, *rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    # The last column is not padded, or one long note would make every line as long.
    widths[-1] = 0
    return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)


if __name__ == "__main__":
    sys.exit(main())
