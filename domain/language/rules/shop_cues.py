"""This module loads the English phrases in data/shop_cues.toml, and finds them in a message."""

from collections.abc import Container, Iterator

from domain.language.rules.english import OCCASIONS, PEOPLE, PhraseFile
from domain.language.rules.words import Words

_FILE = PhraseFile("shop_cues.toml")
_LONGEST_CUE = 4

SALE_CUES = _FILE.listed("on_sale")
LESSENED = _FILE.listed("lessened")
CONTAINING = _FILE.listed("containing")
OF_SAFETY = _FILE.listed("of_safety")
USING = _FILE.listed("using")
POINTING = _FILE.listed("pointing")
BEFORE_A_USER = _FILE.listed("before_a_user")
OF_OTHER_ITEMS = _FILE.listed("of_other_items")
HOLDING = _FILE.listed("holding")
ALSO_THINGS = _FILE.listed("also_things")
ALSO_WORDS = _FILE.listed("also_words")
SET_PHRASES = _FILE.listed("set_phrases")
SECOND_HAND = _FILE.listed("second_hand")
BEFORE_USED = _FILE.listed("before_used")
MAKERS = _FILE.listed("makers")
BEFORE_AN_AGE = _FILE.listed("before_an_age")
ORDINAL_ENDINGS = _FILE.listed("ordinal_endings")
BEGINNING_A_REFUSAL = _FILE.listed("beginning_a_refusal")
COUNTED = PEOPLE | _FILE.listed("players")
GUESTS = _FILE.listed("guests")
LASTING = _FILE.listed("lasting")
OLD = _FILE.listed("old")
PETS = _FILE.listed("pets")
YOUNG_PETS = _FILE.listed("young_pets")
CHILDREN = _FILE.listed("children") | PETS
AGE_UNITS: dict[str, float] = _FILE.tables["age_units"]
LIFE_STAGES = _FILE.by_phrase("life_stages")
BEFORE_A_VERB = _FILE.listed("before_a_verb")
EXTREMES = _FILE.by_phrase("extremes")
IDIOMS = _FILE.by_phrase("idioms")
BEARING = _FILE.listed("bearing")
SAFE = _FILE.listed("safe")
HARMLESS = _FILE.listed("harmless")
POISONOUS = _FILE.listed("poisonous")
HARMFUL = _FILE.listed("harmful") | POISONOUS
ANIMALS = _FILE.by_phrase("animals")
REACTING = _FILE.listed("reacting")
NO_THINGS = OCCASIONS | _FILE.listed("no_things")
IDLE = _FILE.listed("idle")
MEASURED_IN = {word: set(units.split()) for word, units in _FILE.by_phrase("measured").items()}
STOCK_CUES = _FILE.listed("stock")
NEEDS = _FILE.listed("needs")
ONESELF = _FILE.listed("oneself")
ADDING = _FILE.listed("adding")
ITEM_PRONOUNS = _FILE.listed("pronouns")
RECIPIENTS = _FILE.listed("recipients")
REFERRING_BACK = _FILE.listed("referring_back")
CONDITIONS = _FILE.by_phrase("conditions")
DIETS: dict[str, str] = _FILE.tables["diets"]
RECIPIENT_OF = _FILE.by_phrase("pronouns")
MATTERS = _FILE.by_phrase("matters")
NOTES: dict[str, int] = _FILE.tables["notes"]


def cues_in(words: Words, places: range, cues: Container[str]) -> Iterator[tuple[range, str]]:
    """Yields each of the cues that stands in these places. At one place the longest wins."""
    at = places.start
    while at < places.stop:
        ends = range(min(at + _LONGEST_CUE, places.stop), at, -1)
        end = next((end for end in ends if " ".join(words.texts[at:end]) in cues), None)
        if end:
            yield range(at, end), " ".join(words.texts[at:end])
        at = end or at + 1
