"""Which cell an improvised spell most likely belongs in, from the words of its name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple, get_args

from engine.talents.contents import meanings_in
from engine.talents.ruleset import Ruleset
from engine.talents.spells import Axis, Cell, Spell
from engine.wording import searchable

_MOST_RULINGS = 3
_SHARE_OF_THE_BEST = 0.6
"""A cell that scores less than this beside the likeliest is not offered."""

# How much each source says for a word. One of the table's own rulings outweighs the game's list.
_OF_A_LIST = 3
_OF_A_MEANING = 1
_OF_AN_EXAMPLE = 1
_OF_A_RULING = 6
# How loudly a word then speaks. One that is in no list may have been in a name by chance.
_VOICE_IF_LISTED = 1.0
_VOICE_IF_UNLISTED = 0.5
_VOICE_OF_THE_VERB = 1.5
"""The first word that points to any Talent is most often what the caster does."""
_VOICE_IF_SMALL = 0.25
_VOICE_ON_THE_OTHER_AXIS = 0.1
"""'Rats' names a Sphere, and says little of the Talent that they last went with."""
_VOICE_IF_ON_BOTH_AXES = 0.8
_VOICE_BEFORE_A_NOUN = 0.8
"""In 'corpse flies', the second word says what the spell concerns."""
_SHORTEST_PART = 4
"""Of the end of a word such as 'gaslight', in letters."""

# They say nothing unless a list has them, and then little.
_SMALL_WORDS = frozenset(
    """
    a all an and any anybody anyone anything are around as at back be been by can do down each
    else everybody everyone everything for from get got had has have he her here him his i if in
    into is it its me my no not of off on one onto or other our out over own s she so some
    somebody someone something than that the their them then there these they thing this those
    through to under until up upon us was we were when which while with you your
    """.split()  # noqa: SIM905
)

_Term = tuple[str, ...]
"""The stem of one word, or the stems of a phrase such as 'turn into'."""
_Votes = dict[Axis, Counter[int]]


class Ruling(NamedTuple):
    cell: Cell
    words: tuple[str, ...]
    """Those of the name that point there."""


class _Clue(NamedTuple):
    """A word or a phrase of the name, and how strongly it points to each heading of one axis."""

    place: int
    words: str
    strengths: dict[int, float]
    is_faint: bool
    """It does no more than settle what other words leave open."""

    def at_voice(self, voice: float) -> "_Clue":
        return self._replace(strengths={at: voice * each for at, each in self.strengths.items()})


class Lexicon:
    """What a game's words point to. It learns from examples, and from the table's own rulings."""

    def __init__(self, rules: Ruleset, examples: Iterable[Spell], ruled: Iterable[Spell]) -> None:
        self._rules = rules
        self._listed = _listed_words(rules)
        self._longest_phrase = max(map(len, self._listed), default=1)
        self._learned: dict[_Term, _Votes] = defaultdict(_no_votes)
        for axis in get_args(Axis):
            for at, meaning in enumerate(meanings_in(rules, axis)):
                self._learn(meaning.about, axis, at, _OF_A_MEANING)
        for spells, weight in ((examples, _OF_AN_EXAMPLE), (ruled, _OF_A_RULING)):
            for spell in spells:
                if cell := spell.cell(rules):
                    self._learn(spell.name, "talent", cell.talent, weight)
                    self._learn(spell.name, "sphere", cell.sphere, weight)

    def rulings(self, name: str, chosen: Cell) -> list[Ruling]:
        """The likeliest cells, best first. `chosen` settles what the words leave open."""
        of_talents = list(self._clues(name, "talent"))
        of_spheres = list(self._clues(name, "sphere"))
        if all(clue.is_faint for clue in (*of_talents, *of_spheres)):
            return []
        talents = _scores(_with_verb_stressed(of_talents), len(self._rules.talents))
        spheres = _scores(_with_nouns_stressed(of_spheres), len(self._rules.spheres))

        def rank(cell: Cell) -> tuple[float, bool, bool]:
            score = talents[cell.talent] + spheres[cell.sphere]
            return -round(score, 9), cell.talent != chosen.talent, cell.sphere != chosen.sphere

        cells = [Cell(*pair) for pair in product(_likeliest(talents), _likeliest(spheres))]
        return [
            Ruling(cell, _pointing_to(cell, of_talents, of_spheres))
            for cell in sorted(cells, key=rank)[:_MOST_RULINGS]
        ]

    def _terms(self, text: str) -> Iterator[tuple[_Term, str]]:
        """Each word, with how it was typed. A listed phrase counts as one."""
        words = _words(text)
        stems = tuple(map(_stem, words))
        start = 0
        while start < len(words):
            ends = range(min(start + self._longest_phrase, len(words)), start, -1)
            end = next((end for end in ends if stems[start:end] in self._listed), start + 1)
            term = stems[start:end]
            if term in self._listed:
                yield term, " ".join(words[start:end])
            else:
                parts = self._listed_parts(words[start]) or [term]
                yield from ((part, words[start]) for part in parts)
            start = end

    def _listed_parts(self, word: str) -> list[_Term]:
        """The listed word that ends this one, as in 'gaslight', and any that it follows."""
        for cut in range(_SHORTEST_PART - 1, len(word) - _SHORTEST_PART + 1):
            parts = [(_stem(word[:cut]),), (_stem(word[cut:]),)]
            if parts[-1] in self._listed and not (_is_small(word) or _is_small(word[cut:])):
                return [part for part in parts if part in self._listed]
        return []

    def _learn(self, text: str, axis: Axis, at: int, weight: int) -> None:
        terms = [term for term, words in self._terms(text) if not _is_small(words)]
        is_explained = any(at in self._listed[term][axis] for term in terms if term in self._listed)
        for term in dict.fromkeys(terms):
            listed = self._listed[term][axis] if term in self._listed else ()
            # In "Ask the ghost to obey", a ruling for Commune says nothing new of "obey".
            if at in listed or not (listed and is_explained):
                self._learned[term][axis][at] += weight

    def _clues(self, name: str, axis: Axis) -> Iterator[_Clue]:
        for place, (term, words) in enumerate(dict(self._terms(name)).items()):
            votes: Counter[int] = Counter()
            for source in (self._listed, self._learned):
                if term in source:
                    votes += source[term][axis]
            if votes:
                shares = {at: count / votes.total() for at, count in votes.items()}
                voice = self._voice(term, words, axis)
                yield _Clue(place, words, shares, voice <= _VOICE_IF_SMALL).at_voice(voice)

    def _voice(self, term: _Term, words: str, axis: Axis) -> float:
        if _is_small(words):
            return _VOICE_IF_SMALL
        if term not in self._listed:
            return _VOICE_IF_UNLISTED
        if not self._listed[term][axis]:
            return _VOICE_ON_THE_OTHER_AXIS
        return _VOICE_IF_ON_BOTH_AXES if all(self._listed[term].values()) else _VOICE_IF_LISTED


def _with_verb_stressed(clues: Sequence[_Clue]) -> list[_Clue]:
    verb = next((clue for clue in clues if not clue.is_faint), None)
    return [clue.at_voice(_VOICE_OF_THE_VERB) if clue is verb else clue for clue in clues]


def _with_nouns_stressed(clues: Sequence[_Clue]) -> list[_Clue]:
    places = {clue.place for clue in clues if not clue.is_faint}
    return [
        clue.at_voice(_VOICE_BEFORE_A_NOUN) if clue.place + 1 in places else clue for clue in clues
    ]


def _scores(clues: Sequence[_Clue], headings: int) -> list[float]:
    return [sum(clue.strengths.get(at, 0) for clue in clues) for at in range(headings)]


def _likeliest(scores: Sequence[float]) -> list[int]:
    """With no clue at all, that is every heading."""
    return [at for at, score in enumerate(scores) if score >= max(scores) * _SHARE_OF_THE_BEST]


def _pointing_to(
    cell: Cell, of_talents: Sequence[_Clue], of_spheres: Sequence[_Clue]
) -> tuple[str, ...]:
    """The strongest word for its Talent and the strongest for its Sphere, in the name's order."""
    strongest = []
    for at, clues in ((cell.talent, of_talents), (cell.sphere, of_spheres)):
        pointing = [clue for clue in clues if at in clue.strengths and not clue.is_faint]
        strengths = [clue.strengths[at] for clue in pointing]
        if pointing:
            strongest.append(pointing[strengths.index(max(strengths))])
    strongest.sort(key=lambda clue: clue.place)
    return tuple(dict.fromkeys(clue.words for clue in strongest))


@lru_cache(maxsize=4)
def _listed_words(rules: Ruleset) -> dict[_Term, _Votes]:
    listed: dict[_Term, _Votes] = defaultdict(_no_votes)
    for axis in get_args(Axis):
        for at, meaning in enumerate(meanings_in(rules, axis)):
            for entry in (meaning.name, *meaning.words):
                if term := tuple(map(_stem, _words(entry))):
                    listed[term][axis][at] = _OF_A_LIST
    return dict(listed)


def _no_votes() -> _Votes:
    return {"talent": Counter(), "sphere": Counter()}


def _is_small(words: str) -> bool:
    return words in _SMALL_WORDS


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", searchable(text))


@lru_cache(maxsize=16384)
def _stem(word: str) -> str:
    return str(_stemmer().stemWord(word))


@cache
def _stemmer() -> Any:
    from snowballstemmer import stemmer  # A start does not wait for it.

    return stemmer("english")
