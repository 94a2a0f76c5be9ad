"""The plainest writes. A command's label completes 'Undo …'."""

from typing import Any

from msgspec.structs import replace

from engine.campaign.campaign import SETTINGS_KEY, Campaign, Command, Write
from engine.campaign.caster import Caster
from engine.campaign.chapters import Chapter
from engine.campaign.settings import Settings
from engine.campaign.store import StoreTable


def put_caster(caster: Caster, label: str) -> Command:
    return Command(label, (Write(StoreTable.CASTERS, caster.id, caster),))


def change_settings(campaign: Campaign, **changes: Any) -> Write:
    return Write(StoreTable.SETTINGS, SETTINGS_KEY, replace(campaign.settings, **changes))


def put_settings(settings: Settings, label: str) -> Command:
    return Command(label, (Write(StoreTable.SETTINGS, SETTINGS_KEY, settings),))


def chapter(record: Chapter) -> Write:
    return Write(StoreTable.CHAPTERS, record.key, record)
