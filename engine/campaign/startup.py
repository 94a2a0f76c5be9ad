"""Which campaign the app starts with."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.campaign.campaign import Campaign
from engine.campaign.files import SUFFIX, create_campaign, open_campaign, unsaved_campaign
from engine.campaign.keeper import Rescue, open_after
from engine.errors import BonecastError
from engine.home import home
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.textfile import is_same_file, make_folder, unused_path


class Start(NamedTuple):
    campaign: Campaign
    fault: tuple[BonecastError, Path] | None
    """Why the campaign that was wanted is not this one."""
    rescues: list[Rescue]
    """Those that the user has yet to be told of."""


def first_campaign(asked: Path | None, last: Path | None, rescues: Sequence[Rescue]) -> Start:
    """The one asked for, the last one, the default or a new one: the first of these that opens."""
    untold = {each.original: each for each in rescues if os.path.isfile(each.copy)}  # noqa: PTH113
    default = home() / f"default{SUFFIX}"
    choices: list[tuple[Path | None, Callable[[Path], Campaign]]] = [
        (asked, partial(_open_or_create, with_samples=last is None)),
        (None if is_same_file(last, default) else last, open_campaign),
        (default, partial(_open_or_create, with_samples=True)),
        (
            unused_path(home(), "Campaign", SUFFIX),
            partial(_open_or_create, with_samples=last is None),
        ),
    ]
    faults: list[tuple[BonecastError, Path]] = []
    for path, opener in choices:
        if path is None:
            continue
        rescue = next((untold.pop(at) for at in untold if is_same_file(Path(at), path)), None)
        try:
            campaign, rescue = open_after(rescue) if rescue else (opener(path), None)
        except BonecastError as error:
            faults.append((error, path))
            continue
        return Start(
            campaign, next(iter(faults), None), [*filter(None, (rescue, *untold.values()))]
        )
    unsaved = BonecastError(
        f"{faults[0][0]} Nothing is being saved until you use File › New Campaign."
    )
    return Start(unsaved_campaign(), (unsaved, faults[0][1]), list(untold.values()))


def _open_or_create(path: Path, with_samples: bool) -> Campaign:
    if path.is_relative_to(home()):
        make_folder(path.parent)
    is_new = path.suffix == SUFFIX and not os.path.exists(path)  # noqa: PTH110 (it never raises)
    game = None if with_samples else load_ruleset(DEFAULT_PRESET)
    return create_campaign(path, game) if is_new else open_campaign(path)
