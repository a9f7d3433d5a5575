"""A search may open with a model and its size: "Glide 5 in size 9", "men's Glide 4 size 10"."""

from domain.catalogue.definition import WORDS
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_index import Place
from domain.language.rules.cues import KIT_CUES
from domain.language.rules.english import CHATTER
from domain.language.rules.mentions import Mention, Sense
from domain.language.rules.text_phrases import PhraseFinder
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.text.terms import terms_of

MOST_MENTIONS = 6


def want_a_model_in_a_size(message: Message, finder: PhraseFinder) -> None:
    """The model's words become a must, so that no other is offered when that size is sold out."""
    is_opening = message.definition.kind and message.search.is_empty and not message.aside
    is_asked = not set(message.words.texts).isdisjoint({"?", *KIT_CUES["asking"]})
    if not is_opening or is_asked or len(message.mentions) > MOST_MENTIONS:
        return
    varying = message.catalogue.index(VariantTable).columns
    for mention in message.mentions:
        model = _model_at(message, mention, finder)
        later = (one for one in message.mentions if one.start >= mention.end and one.is_a("value"))
        options = [one for one in later if one.senses[0].attribute in varying]
        if model and options:
            message.recast(range(model.start, options[-1].end), Act.WISH)
            for span in (one for one in message.spans if one.label.role is Role.ASK):
                span.label = Label(Role.WANT, side=span.label.side)
            sense = Sense(WORDS, "value", finder.text(model.start, model.stop))
            message.put(Mention(model.start, model.stop, (sense,)), Label(Role.WANT))
            return


def _model_at(message: Message, mention: Mention, finder: PhraseFinder) -> range | None:
    """Finds a whole name, or a number that follows a word as it does in some names."""
    start = mention.start - (not mention.naming)
    if not mention.naming:
        word = message.words.at(start)
        is_free = word.isalpha() and word not in CHATTER and not message.mention_at(start)
        if not (is_free and mention.amount and not mention.amount.units):
            return None
    search, text = finder.search, finder.text(start, mention.end)
    is_named = search.has_in_a_row(terms_of(text)) and search.best_place(text) >= Place.REST_OF_NAME
    return range(start, mention.end) if is_named else None
