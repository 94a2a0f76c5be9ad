"""Which kind of file the user has handed over."""

from contextlib import suppress
from pathlib import Path

from engine.campaign.files import SQLITE_HEADER, SUFFIX
from engine.errors import BonecastError

SPELL_SUFFIXES = (
    ".csv",
    ".tsv",
    ".txt",
    ".tab",
    ".md",
    ".markdown",
    ".xlsx",
    ".xlsm",
    ".ods",
    ".json",
)

_FROM_A_DOCUMENT = "Copy its table and choose Spells › Paste, or save the table as .xlsx or .csv."
_AS_A_LIST = (
    "Save a spell list as .xlsx, .ods, .csv, .json or Markdown, and a caster or a game as .toml."
)
_ADVICE = {
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pages", ".pdf", ".html"), _FROM_A_DOCUMENT),
    **dict.fromkeys((".xls", ".xlsb", ".numbers", ".fods"), "Save it as .xlsx, .ods or .csv."),
    **dict.fromkeys((".yaml", ".yml", ".xml"), _AS_A_LIST),
}


def is_campaign(path: Path) -> bool:
    """Judges a file by its ending or, since a campaign may have any name, by its first bytes."""
    suffix = path.suffix.lower()
    if suffix == SUFFIX:
        return True
    if suffix in (".toml", *SPELL_SUFFIXES):
        return False
    with suppress(OSError, ValueError), path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
    # Opening it as a campaign will say why it cannot be read.
    return True


def refuse_foreign(path: Path) -> None:
    """Refuses, by its ending, a file that cannot be a caster or a game."""
    if path.suffix.lower() == ".json":
        raise BonecastError(
            f"{path}: Bonecast reads a .json file only as a spell list. "
            "Save a caster or a game as .toml."
        )
    refuse_foreign_list(path)


def refuse_foreign_list(path: Path) -> None:
    """Refuses a file whose ending is that of a format that Bonecast knows it cannot read."""
    if path.suffix.lower() in _ADVICE:
        raise not_read(path)


def not_read(path: Path) -> BonecastError:
    """Returns the refusal of a kind of file, with advice on what to save it as."""
    kind = f"{path.suffix} files" if path.suffix else "a file with no ending"
    advice = _ADVICE.get(path.suffix.lower(), _AS_A_LIST)
    return BonecastError(f"{path}: Bonecast does not read {kind}. {advice}")
