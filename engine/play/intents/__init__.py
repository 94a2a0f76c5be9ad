"""Everything that can be asked of the game."""

from engine.play.intents.amending import (
    Correct,
    DeleteEntry,
    KeepConsequence,
    Pin,
    RedrawPrompt,
    SetSecret,
    SwitchMishap,
    ToggleSecret,
)
from engine.play.intents.books import ChangeMatrixSpell, ChangeSpell, EditSuggestions, ImportSpells
from engine.play.intents.casters import (
    AddCaster,
    DeleteCaster,
    DuplicateCaster,
    EditCaster,
    SwapRanks,
    UpdateCaster,
)
from engine.play.intents.casting import Interrupt, PickHeight, Release, Repeat, Roll, TypeDice
from engine.play.intents.choosing import (
    Assign,
    Choose,
    ChooseMatrixSpell,
    ChooseSpell,
    ChooseTiming,
    Look,
    Select,
)
from engine.play.intents.history import Redo, Undo
from engine.play.intents.rounds import Check, Dismiss, DoWhatIsDue, NextRound, RestartRounds, Resume

__all__ = [
    "AddCaster",
    "Assign",
    "ChangeMatrixSpell",
    "ChangeSpell",
    "Check",
    "Choose",
    "ChooseMatrixSpell",
    "ChooseSpell",
    "ChooseTiming",
    "Correct",
    "DeleteCaster",
    "DeleteEntry",
    "Dismiss",
    "DoWhatIsDue",
    "DuplicateCaster",
    "EditCaster",
    "EditSuggestions",
    "ImportSpells",
    "Interrupt",
    "KeepConsequence",
    "Look",
    "NextRound",
    "PickHeight",
    "Pin",
    "Redo",
    "RedrawPrompt",
    "Release",
    "Repeat",
    "RestartRounds",
    "Resume",
    "Roll",
    "Select",
    "SetSecret",
    "SwapRanks",
    "SwitchMishap",
    "ToggleSecret",
    "TypeDice",
    "Undo",
    "UpdateCaster",
]
