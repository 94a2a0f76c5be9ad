"""The plainest writes. A command's label completes 'Undo …'."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from engine.campaign.campaign import SETTINGS_KEY, Campaign, Command, Write
from engine.campaign.caster import Caster
from engine.campaign.chapters import Chapter
from engine.campaign.settings import Settings
from engine.campaign.store import StoreTable


def put_caster(caster: Caster, label: str) -> Command:
    return Command(label, (Write(StoreTable.CASTERS, caster.id, caster),))


def changed_casters(campaign: Campaign, casters: Iterable[Caster]) -> list[Write]:
    """A write for each of these casters that differs from the campaign's."""
    changed = (each for each in casters if each != campaign.caster(each.id))
    return [Write(StoreTable.CASTERS, each.id, each) for each in changed]


def change_settings(campaign: Campaign, **changes: Any) -> Write:
    return Write(StoreTable.SETTINGS, SETTINGS_KEY, replace(campaign.settings, **changes))


def put_settings(settings: Settings, label: str) -> Command:
    return Command(label, (Write(StoreTable.SETTINGS, SETTINGS_KEY, settings),))


def chapter(record: Chapter) -> Write:
    """The write that stores an evening or a fight."""
    return Write(StoreTable.CHAPTERS, record.key, record)
