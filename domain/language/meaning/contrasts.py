"""In "not the first, the second" the refusal ends at the comma, and the rest is what is meant."""

from itertools import pairwise

from domain.language.meaning.wishing import AGAINST
from domain.language.rules.cues import parts
from domain.language.rules.english import EMPTY_WORDS, NEGATIONS
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Role
from domain.language.tagging.message import Message

_IN_A_CONTRAST = (EMPTY_WORDS | {"i", "mean", "meant", "instead", "rather", "thanks"}) - NEGATIONS


def end_refusals_at_contrasts(message: Message) -> None:
    """A list goes on with "or", "and" or another comma, so only a lone last item is set against."""
    texts = message.words.texts
    for denied, meant in pairwise(parts(message.words)):
        is_a_denial = "not" in texts[denied.start : denied.stop][:2]
        if not is_a_denial or texts[denied.stop - 1] != "," or texts[meant.stop - 1] == ",":
            continue
        spans = [span for span in message.spans if span.start in meant]
        refused = [span for span in spans if span.label.role in AGAINST]
        rest = {texts[at] for at in meant if not message.span_at(at) and texts[at].isalnum()}
        if (
            len(refused) == 1
            and rest <= _IN_A_CONTRAST
            and NEGATIONS.isdisjoint(texts[meant.start : meant.stop])
        ):
            (span,) = refused
            is_an_item = "the" in texts[meant.start : span.end] or any(
                m.naming for m in span.mentions
            )
            if is_an_item:
                span.label = Label(Role.ITEM)
