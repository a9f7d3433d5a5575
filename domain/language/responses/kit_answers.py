"""This module picks the answer to a question about a kit or about the shopper's gear."""

from domain.advice.answers import kits, owned
from domain.advice.answers.companion_prices import companion_prices, likeliest, sold_with
from domain.advice.answers.sufficiency import is_enough
from domain.advice.kits.gear import positions_of
from domain.advice.kits.parts import companion_of
from domain.advice.ranking.ranking import Ranking
from domain.language.reading import KitQuestion, Request
from domain.language.responses.pointing import InView
from domain.language.tagging.labels import Act

#: These questions are about the items in view, unless they name others.
ABOUT_THOSE_IN_VIEW = ("companion", "whole", "fit", "bare")


def kit_answer(
    request: Request, kit: KitQuestion, named: tuple[int, ...], view: InView, ranking: Ranking
) -> tuple[str, tuple[int, ...]]:
    """Returns the text, and the items that it is about."""
    is_of_several = request.act in (Act.WHICH, Act.DIFFER) or any(
        pointer.is_plural for pointer in request.pointers
    )
    view = view._replace(focus=view.they) if is_of_several else view
    some = named or view.it
    match kit.kind:
        case "companion":
            return kits.companion_facts(ranking, some, request.topics), some
        case "whole":
            return kits.whole_facts(ranking, some, request.topics), some
        case "bare":
            return kits.bare_prices(ranking, some), some
        case "fit" if kit.is_vague:
            return kits.which_ones(ranking), some
        case "fit":
            return kits.fit(ranking, some, kit.companions, kit.fittings), some
        case "upgrade":
            return owned.upgrade(ranking, some)
        case "switch":
            return owned.switching(ranking, named, request.topics), ()
        case "resale":
            return _resale(kit, named, view, ranking), named
        case "price" if kit.is_with_item and some:
            meant = sold_with(ranking, some[0], kit.companions)
            return companion_prices(ranking, meant, some[0], request.price, kit.is_used), some[:1]
        case "enough":
            item = next(iter((*named, *ranking.shortlist.owned[-1:], *view.it)), None)
            return is_enough(ranking, kit.amounts, request.topics, item), named
        case "price":
            meant, item = _meant(kit, named, view, ranking), named[0] if named else None
            return companion_prices(ranking, meant, item, request.price, kit.is_used), named
        case "shop" if meant := _meant(kit, named, view, ranking):
            return kits.in_detail(ranking, meant), named
        case "shop":
            return companion_prices(ranking, (), None, None, is_used=False), named
        case "instead":
            return owned.companion_or_item(ranking), ()
        case "swap":
            return kits.in_detail(ranking, _meant(kit, named, view, ranking)), ()
    return owned.gear_list(ranking), ()


def _meant(kit: KitQuestion, named: tuple[int, ...], view: InView, ranking: Ranking) -> list[int]:
    """Returns the companions that were named, or else those of the kits in view."""
    shortlist, pairings = ranking.shortlist, ranking.snapshot.pairings
    assert pairings
    if kit.companions or kit.is_vague:
        return likeliest(pairings, kit.companions, (*named, *shortlist.owned, *view.it))
    in_kits = (companion_of(shortlist.offers, item) for item in named or view.it)
    return list(dict.fromkeys(one for one in in_kits if one is not None))


def _resale(kit: KitQuestion, named: tuple[int, ...], view: InView, ranking: Ranking) -> str:
    shortlist, pairings = ranking.shortlist, ranking.snapshot.pairings
    assert pairings
    companions = list(kit.companions)
    if (kit.has_noun or kit.is_of_all) and not companions:
        companions = positions_of(shortlist.search.gear.partners, pairings.companions)
    if kit.is_of_all:
        return owned.resale(ranking, shortlist.owned, companions)
    is_said = named or companions or kit.has_noun
    return owned.resale(ranking, named if is_said else shortlist.owned or view.it, companions)
