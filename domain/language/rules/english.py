"""This module loads the English word lists in data/english.toml."""

import tomllib
from pathlib import Path

DATA = Path(__file__).parents[1] / "data"


def phrases_of(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


class PhraseFile:
    """This is a file in data/ with lists of phrases, and tables that give phrases a meaning."""

    def __init__(self, name: str) -> None:
        self.tables = tomllib.loads((DATA / name).read_text("utf-8"))

    def listed(self, name: str) -> frozenset[str]:
        return frozenset(phrases_of(self.tables["lists"][name]))

    def by_phrase(self, table: str) -> dict[str, str]:
        entries = self.tables[table].items()
        return {phrase: key for key, text in entries for phrase in phrases_of(text)}


_FILE = PhraseFile("english.toml")
VAGUE = _FILE.listed("vague")
MEASURES = _FILE.listed("measures")
NEGATIONS = _FILE.listed("negations")
BARRIERS = _FILE.listed("barriers")
FILLERS = _FILE.listed("fillers")
COMPARISONS = _FILE.listed("comparisons")
GENERIC = _FILE.listed("generic")
EMPTY_WORDS = _FILE.listed("empty_words")
HEDGES = _FILE.listed("hedges")
BEING_OF_AGE = _FILE.listed("being_of_age")
BEING_HAD = _FILE.listed("being_had")
PREDICATE_ENDS = _FILE.listed("predicate_ends")
SAYING_NO_MORE = _FILE.listed("saying_no_more")
TURNING_ROUND = _FILE.listed("turning_round")
TROUBLES = _FILE.listed("troubles")
OPENING_AN_OCCASION = _FILE.listed("opening_an_occasion")
DEMANDING = _FILE.listed("demanding")
SUITING = _FILE.listed("suiting")
WITHSTANDING = _FILE.listed("withstanding")
CAPPING = _FILE.listed("capping") | NEGATIONS
CEILINGS = _FILE.listed("ceilings")
RATES = _FILE.listed("rates")
REFUSALS = _FILE.listed("refusals")
SIDES = _FILE.by_phrase("sides")
OWNING = _FILE.listed("owning")
OWNERS = _FILE.listed("owners")
PARTING = _FILE.listed("parting")
WANTING = _FILE.listed("wanting")
CHOOSING = _FILE.listed("choosing")
CARRYING_ON = _FILE.listed("carrying_on")
OF_TWO = _FILE.listed("of_two")
LITERALLY = _FILE.listed("literally")
OF_MANY = _FILE.listed("of_many")
OPEN_QUESTION_WORDS = _FILE.listed("open_question_words")
STRESSING = _FILE.listed("stressing")
JUDGING = _FILE.listed("judging")
ASPECTS = _FILE.listed("aspects")
EXTRA = _FILE.listed("extra")
CORRECTIONS = _FILE.listed("corrections")
SINGULAR_PRONOUNS = _FILE.listed("singular_pronouns")
PLURAL_PRONOUNS = _FILE.listed("plural_pronouns")
AGES = _FILE.listed("ages")
BLENDING = _FILE.listed("blending")
LIVING = _FILE.listed("living")
REPLACING = _FILE.listed("replacing")
HAVING = _FILE.listed("having")
BROWSING = _FILE.listed("browsing")
TURNING_DOWN = _FILE.listed("turning_down")
CONTAINERS = _FILE.listed("containers")
HEADCOUNTS = _FILE.listed("headcounts")
PEOPLE = _FILE.listed("people")
HEADCOUNT_CUES = _FILE.listed("headcount_cues")
AVOIDING_BEFORE = _FILE.listed("avoiding_before")
AVOIDING_AFTER = _FILE.listed("avoiding_after")
ALLERGIES = _FILE.listed("allergies")
NO_ALLERGENS = _FILE.listed("no_allergens")
OCCASIONS = _FILE.listed("occasions")
SOFTENING = _FILE.listed("softening")
CHATTER = _FILE.listed("chatter")
SEEKING = _FILE.listed("seeking")
DEFINITE = _FILE.listed("definite")
POSSESSIVES = _FILE.listed("possessives")
LEADING_A_DETAIL = _FILE.listed("leading_a_detail")
SIZES = [phrases_of(group) for group in _FILE.tables["sizes"]]
INTERCHANGEABLE = [phrases_of(group) for group in _FILE.tables["interchangeable"]]
DEGREES = _FILE.by_phrase("degrees")
BUDGET_WORDS = _FILE.by_phrase("budget")
#: This gives the currency of each place.
HOMES = _FILE.by_phrase("homes")
FACTORS: dict[str, float] = _FILE.tables["factors"]
#: This gives the place in a list that each word means. The last place is -1.
PLACES: dict[str, int] = _FILE.tables["places"]
#: This gives the words of the labels that each word asks about.
ASKED_WITH = {word: phrases_of(labels) for word, labels in _FILE.tables["asked_with"].items()}
PARTIES = {float(size): phrases_of(text) for size, text in _FILE.tables["parties"].items()}
QUESTION_CUES = {
    cue: tuple(phrases_of(text)) for cue, text in _FILE.tables["question_cues"].items()
}
