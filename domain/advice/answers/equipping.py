"""An item that is asked about for a use is judged with a companion that suits that use."""

from msgspec.structs import replace

from domain.advice.kits.merits import bears_on_companions, mode_for_options
from domain.advice.kits.parts import companion_of
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import Criterion
from domain.search.wishes import wishes_of


def equipped_for(ranking: Ranking, use: Criterion, item: int) -> tuple[Ranking, str]:
    """Returns the ranking to judge by, and the companion's name if the item needs another one.

    Once there are wishes, the question is about the kit that the shopper was shown.
    """
    snapshot, shortlist = ranking.snapshot, ranking.shortlist
    kits, search = shortlist.offers.kits, shortlist.search
    present = companion_of(shortlist.offers, item)
    if not kits or present is None or search.wishes or not bears_on_companions(snapshot, use):
        return ranking, ""
    mode = mode_for_options(snapshot, kits.pairings, use.attribute, use.value)
    if not (mode and mode.lacks_an_essential[kits.option[item]]):
        return ranking, ""
    equipped = Shortlist(snapshot, replace(search, wishes=wishes_of(use)), shortlist.method)
    if (companion := companion_of(equipped.offers, item)) in (None, present):
        return ranking, ""
    assert companion is not None
    return Ranking(equipped), kits.pairings.companions.items[companion].name
