"""A GM's house rulesets: TOML files in the `rulesets` folder of their data."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from engine.errors import BonecastError, quoted
from engine.home import home
from engine.talents.files import game_ids, load_ruleset, preset_ids, save_ruleset
from engine.talents.ruleset import Ruleset
from engine.textfile import cause, file_stem, make_folder, unused_path


class Shelf(NamedTuple):
    rulesets: dict[Path, Ruleset]
    faults: list[str]
    """Why each file that could not be read was left out."""


class HouseFile(NamedTuple):
    path: Path
    rules: Ruleset


def presets() -> list[Ruleset]:
    """Every ruleset that comes with Bonecast: the default, the whole games, then the others."""
    default, *others = preset_ids()
    return [load_ruleset(each) for each in (default, *game_ids(), *others)]


def house_rules() -> Shelf:
    shelf = Shelf({}, [])
    for path in sorted((home() / "rulesets").glob("*.toml")):
        try:
            shelf.rulesets[path] = load_ruleset(path)
        except BonecastError as error:
            shelf.faults.append(str(error))
    return shelf


def variants() -> list[Ruleset]:
    """The presets that only vary the default's dice."""
    _, *others = preset_ids()
    return list(map(load_ruleset, others))


def shelf_options(also: Ruleset | None = None) -> list[tuple[Ruleset, str]]:
    """Every ruleset on offer, with its name. The variants come last.

    `also` is a caster's, which may be on no shelf.
    """
    last = {rules: rules.name for rules in variants()}
    first = {rules: rules.name for rules in presets() if rules not in last}
    for rules in house_rules().rulesets.values():
        first.setdefault(rules, f"{rules.name} (house)")
    if also:
        first.setdefault(also, f"{also.name} (in use here)")
    return [*((rules, name) for rules, name in first.items() if rules not in last), *last.items()]


def namesake(rules: Ruleset) -> HouseFile | None:
    """The house ruleset that saving this one would replace."""
    for path, saved in house_rules().rulesets.items():
        if saved.name.casefold() == rules.name.casefold():
            return HouseFile(path, saved)
    return None


def save_house_rules(rules: Ruleset) -> None:
    folder = home() / "rulesets"
    same = namesake(rules)
    make_folder(folder)
    path = same.path if same else unused_path(folder, file_stem(rules.name), ".toml")
    save_ruleset(rules, path)


def house_path(rules: Ruleset) -> Path | None:
    return next((path for path, each in house_rules().rulesets.items() if each == rules), None)


def rename_house_rules(rules: Ruleset, name: str) -> Ruleset:
    path = _path_of(rules)
    renamed = replace(rules, name=name)
    same = namesake(renamed)
    if same and same.path != path:
        raise BonecastError(f"Another house game is called {quoted(same.rules.name)}.")
    save_ruleset(renamed, path)
    return renamed


def delete_house_rules(rules: Ruleset) -> None:
    path = _path_of(rules)
    try:
        path.unlink()
    except OSError as error:
        raise BonecastError(f"{path}: cannot be deleted ({cause(error)}).") from error


def _path_of(rules: Ruleset) -> Path:
    if path := house_path(rules):
        return path
    raise BonecastError(f"{quoted(rules.name)} has been changed or removed outside this window.")
