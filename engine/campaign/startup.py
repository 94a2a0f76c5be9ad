"""Which campaign the app starts with."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from engine.campaign.campaign import Campaign
from engine.campaign.files import SUFFIX, create_campaign, open_campaign, unsaved_campaign
from engine.campaign.keeper import Rescue, open_after
from engine.errors import BonecastError
from engine.home import first_campaign_file, home
from engine.talents.files import DEFAULT_PRESET, load_ruleset
from engine.textfile import is_same_file, make_folder, unused_path

_Opener = Callable[[Path], Campaign]


class Start(NamedTuple):
    campaign: Campaign
    fault: tuple[BonecastError, Path] | None
    """Why the campaign that was wanted is not this one."""
    rescues: list[Rescue]
    """The rescues that the user has yet to be told of."""


def first_campaign(asked: Path | None, last: Path | None, rescues: Sequence[Rescue]) -> Start:
    """Open the campaign asked for, the last one, the default or a new one: the first that opens."""
    untold = {each.original: each for each in rescues if os.path.isfile(each.copy)}  # noqa: PTH113
    faults: list[tuple[BonecastError, Path]] = []
    for path, opener in _candidates(asked, last):
        rescue = _take_rescue_of(path, untold)
        try:
            if rescue:
                campaign, rescue = open_after(rescue)
            else:
                campaign = opener(path)
        except BonecastError as error:
            faults.append((error, path))
            continue
        to_tell = [rescue, *untold.values()] if rescue else list(untold.values())
        return Start(campaign, faults[0] if faults else None, to_tell)
    first_fault, path = faults[0]
    unsaved = BonecastError(
        f"{first_fault} Nothing is being saved until you use File › New Campaign."
    )
    return Start(unsaved_campaign(), (unsaved, path), list(untold.values()))


def _candidates(asked: Path | None, last: Path | None) -> Iterator[tuple[Path, _Opener]]:
    """The files to try, each with the way to open it.

    A new default campaign gets the samples. Any other new one gets them only on a first start.
    """
    default = first_campaign_file()
    open_or_create = partial(_open_or_create, with_samples=last is None)
    if asked:
        yield asked, open_or_create
    if last and not is_same_file(last, default):
        yield last, open_campaign
    yield default, partial(_open_or_create, with_samples=True)
    yield unused_path(home(), "Campaign", SUFFIX), open_or_create


def _take_rescue_of(path: Path, untold: dict[str, Rescue]) -> Rescue | None:
    for original in untold:
        if is_same_file(Path(original), path):
            return untold.pop(original)
    return None


def _open_or_create(path: Path, with_samples: bool) -> Campaign:
    if path.is_relative_to(home()):
        make_folder(path.parent)
    is_new = path.suffix == SUFFIX and not os.path.exists(path)  # noqa: PTH110 (it never raises)
    game = None if with_samples else load_ruleset(DEFAULT_PRESET)
    return create_campaign(path, game) if is_new else open_campaign(path)
