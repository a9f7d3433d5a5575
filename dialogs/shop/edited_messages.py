"""This module takes back what an earlier message added to a search, when that is edited."""

from msgspec import Struct
from msgspec.structs import replace

from dialogs.shop.navigation import Navigator
from domain.language.reading import Reading
from domain.search.editing import undone
from domain.search.wishes import Gear, Search, Wish


class MessageEffect(Struct, frozen=True, omit_defaults=True):
    """This is what one message added to a search, and the wishes that it overruled."""

    wishes: tuple[Wish, ...] = ()
    overruled: tuple[Wish, ...] = ()
    ruled_out: tuple[int, ...] = ()
    gear: Gear = Gear()


_NO_EFFECT = MessageEffect()


def effect_of(
    before: Search, after: Search, kept: MessageEffect = _NO_EFFECT
) -> MessageEffect | None:
    """`kept` is what an edited message has in common with its earlier text."""
    effect = MessageEffect(
        (*kept.wishes, *(wish for wish in after.wishes if wish not in before.wishes)),
        (*kept.overruled, *(wish for wish in before.wishes if wish not in after.wishes)),
        tuple(item for item in after.ruled_out if item not in before.ruled_out),
        after.gear - before.gear,
    )
    return None if effect == _NO_EFFECT else effect


def without_effect(search: Search, effect: MessageEffect) -> Search:
    """A wish that a later message has overruled is gone already, and brings nothing back."""
    for wish in effect.wishes:
        if wish in search.wishes:
            search = undone(search, [wish], effect.wishes, effect.overruled)
    return replace(search.letting_back(effect.ruled_out), gear=search.gear - effect.gear)


def take_back(
    navigator: Navigator, effect: MessageEffect, reading: Reading
) -> tuple[Reading, MessageEffect]:
    """Withdraws what the new text no longer says. Returns what it adds, and what it keeps.

    A wish that both texts have is not made again, since a later message may have changed it.
    """
    kept = tuple(wish for wish in effect.wishes if wish in reading.wishes)
    keys = {wish.attribute for wish in kept}
    held = MessageEffect(kept, tuple(wish for wish in effect.overruled if wish.attribute in keys))
    gone = replace(effect, wishes=tuple(wish for wish in effect.wishes if wish not in kept))
    search = without_effect(navigator.step.search, gone).valid_in(navigator.snapshot.definition)
    navigator.forget_typed()
    navigator.revise(search, answered=False)
    new = tuple(wish for wish in reading.wishes if wish not in kept)
    return replace(reading, wishes=new), held
