"""The shortlist filters the catalogue down to the items that meet all of a search's musts."""

from collections.abc import Sequence
from urllib.parse import quote

import numpy as np
from msgspec.structs import replace

from domain.advice.kits.gear import options_at_hand, positions_of
from domain.advice.kits.merits import added_up, met_already, vote_shifts, whole_fit
from domain.advice.kits.offers import is_spending_limit, offers_for
from domain.advice.ranking import default, peer_term, peopleviews, variant_choice
from domain.advice.ranking.method import Method
from domain.advice.ranking.word_matches import WordMatches
from domain.catalogue.criteria import Criterion, Op
from domain.catalogue.items import Column, Variant
from domain.catalogue.refusals import as_refused_words
from domain.catalogue.suitability import Suitability
from domain.catalogue.variants import VariantTable
from domain.learning.snapshot import Snapshot, cached_by_criterion, cached_until_refit
from domain.numeric.arrays import Floats, Mask, to_bits, to_mask
from domain.search.conflicts import conflicts
from domain.search.wishes import Search, wishes_of

#: Votes on a companion move its kit's fit by this share of what they move its own.
COMPANION_VOTES_SHARE = 0.5
#: This keeps the ratio of two scores finite.
_FLOOR = 0.02


class Shortlist:
    """A shortlist holds the items that meet a search's musts, in `bits`.

    Every set of items here is the bits of an integer, so a consistency check is an AND.
    """

    def __init__(self, snapshot: Snapshot, search: Search, method: Method = Method.DEFAULT) -> None:
        self.snapshot = snapshot
        self.search = search
        self.method = method
        self.criteria = search.criteria(snapshot.definition)
        self.offers = offers_for(snapshot, search, self.criteria)
        #: These attributes differ between an item's variants. The columns have a row for each.
        self.varying = variant_choice.varying(snapshot, self.offers)
        if self.varying:
            wished = tuple(one for one in self.criteria if one.attribute in self.varying)
            self.offers = variant_choice.in_best_variants(snapshot, self.offers, wished)
        self.musts = [criterion for criterion in self.criteria if criterion.must]
        self.admitted = [self.admits(must) for must in self.musts]
        self.conflicts = conflicts(snapshot.catalogue, self.musts)
        self.like = None if search.like is None else snapshot.catalogue.positions.get(search.like)
        #: These are the positions of the ruled-out items that the catalogue still has.
        self.ruled_out = positions_of(search.ruled_out, snapshot.catalogue)
        #: These are the positions of the items that the shopper owns.
        self.owned = positions_of(search.gear.items, snapshot.catalogue)
        on_offer = snapshot.catalogue.available & self.offers.suitable
        if not search.gear.wants_a_spare:  # The best spare is often the same again.
            on_offer &= ~sum(1 << item for item in set(self.owned) - {self.offers.renewed})
        if self.like is not None:
            on_offer &= ~(1 << self.like)
        self.words = WordMatches(snapshot.catalogue, self.criteria, self.offers.variant_rows)
        on_offer &= ~self.words.contradicting
        meeting_musts = 0 if self.conflicts else on_offer
        for admitted in self.admitted:
            meeting_musts &= admitted
        #: These ruled-out items would fit if they were let back in.
        self.ruled_out_fitting = [item for item in self.ruled_out if meeting_musts >> item & 1]
        kept = ~sum(1 << item for item in set(self.ruled_out))
        self.available, self.meeting_musts = on_offer & kept, meeting_musts & kept
        #: The published peers method shows only the peers' best-rated, if any meets the musts.
        self.peer_favourites = 0
        if method is Method.PEERS:
            self.peer_favourites = self.meeting_musts & peer_term.best_rated(
                snapshot, tuple(self.criteria)
            )
        #: These meet the musts, and lack some of the wished words that the listed items have.
        self.lacking_words = self.meeting_musts & ~self.words.closest(self.meeting_musts)
        left_off = 0 if search.with_the_rest else self.lacking_words
        self.bits = self.peer_favourites or self.meeting_musts & ~left_off
        self.count = self.bits.bit_count()

    @property
    def count_left_off(self) -> int:
        """Counts the items that meet the musts, and are not listed because they lack some words."""
        return (self.lacking_words & ~self.bits).bit_count()

    @property
    def mask(self) -> Mask:
        return to_mask(self.bits, self.snapshot.catalogue.size)

    def column(self, key: str) -> Column:
        """Returns a product attribute of the items as this shopper would buy them."""
        found = self.offers.columns.get(key) or self.snapshot.catalogue.columns.get(key)
        return found or self.snapshot.column(key)

    def whole_column(self, key: str) -> Column:
        """As `column`, but with the companion's share of an amount to which both parts add."""
        kits = self.offers.kits
        return (added_up(self.snapshot, key, kits.option) if kits else None) or self.column(key)

    def judged_column(self, key: str) -> Column:
        """Companions count towards an amount only if a wish for it had a say in choosing them."""
        is_wished = any(criterion.attribute == key for criterion in self.criteria)
        return self.whole_column(key) if is_wished else self.column(key)

    def row(self, item: int) -> int:
        """Returns the row of the `VariantTable` in which an item is offered."""
        rows, catalogue = self.offers.variant_rows, self.snapshot.catalogue
        return int((catalogue.index(VariantTable).first_rows if rows is None else rows)[item])

    def variant(self, item: int) -> Variant:
        """Returns the variant in which an item is offered, which is empty if it has none."""
        return self.snapshot.catalogue.index(VariantTable).variants[self.row(item)]

    def link(self, item: int) -> str | None:
        """Returns the address of the item's page in the shop."""
        facts, template = self.snapshot.items[item], self.snapshot.definition.link_template
        by_handle = template and facts.handle and template.format(quote(facts.handle, safe=""))
        return self.variant(item).link or facts.link or by_handle or None

    def rejudged(self, mode: Suitability) -> Suitability:
        """Returns a mode's judgement of the items as this shopper would buy them."""
        return self.offers.rejudged(mode, self.snapshot)

    def all_round(self) -> Suitability | None:
        mode = self.snapshot.all_round(self.snapshot.price_matters(self.criteria))
        return mode and self.rejudged(mode)

    def as_offered(self, criterion: Criterion, fit: Floats) -> Floats:
        """Turns the items' own fit for a use into that of their kits.

        Votes are on the item, so its fit is scaled by what the kit does to the mode's judgement.
        Votes on the companion for the same use are then added.
        """
        knowledge, partner = self.snapshot.knowledge[criterion.attribute], self.snapshot.partner
        if not partner or knowledge.attribute.choice != "multiple" or criterion.op != "=":
            return fit
        if mode := knowledge.modes[knowledge.attribute.positions[str(criterion.value)]]:
            fit = fit * (self.rejudged(mode).score + _FLOOR) / (mode.score + _FLOOR)
        if kits := self.offers.kits:
            shifts = np.append(vote_shifts(partner, criterion)[kits.pairings.companion], 0)
            fit = fit * (1 + COMPANION_VOTES_SHARE * shifts[kits.option])
        return np.minimum(fit, 1)

    def with_companions(self, criterion: Criterion, fit: Floats) -> Floats:
        """Turns the items' own fit into that of their kits, if the wish bears on both parts."""
        kits = self.offers.kits
        return whole_fit(self.snapshot, criterion, fit, kits.option) if kits else fit

    def left_to_their_own(self, wish: Criterion) -> Mask:
        """Tells for which items a wish on a supplied attribute is met by what the shopper has."""
        kits, brings_own = self.offers.kits, self.offers.brings_own
        left = np.zeros(self.snapshot.catalogue.size, bool) if brings_own is None else brings_own
        if not (kits and self.search.gear):
            return left
        theirs = options_at_hand(kits.pairings, self.search.gear)
        return (
            left | met_already(kits.pairings, wish, self.criteria, theirs)[kits.pairings.group_of]
        )

    def admits(self, must: Criterion) -> int:
        """Returns the items that meet one must, as bits."""
        if must.attribute in self.snapshot.knowledge:
            # They have their own item already, however poorly it suits them.
            own = 0 if self.offers.renewed is None else 1 << self.offers.renewed
            return own | _admitted_by_opinion(self.snapshot, must, self.method)
        bits = _admitted(self.snapshot, must, self.compared_column(must.attribute, must.op))
        words = as_refused_words(must, self.snapshot.definition)
        return bits & self.admits(words) if words else bits

    def compared_column(self, key: str, op: Op) -> Column:
        """Returns what a must has to reach to admit each item: for a budget, its cheapest kit."""
        if op == "<=" and self.snapshot.definition.is_budget(key) and self.offers.least_budget:
            return self.offers.least_budget
        return self.column(key)

    def count_with(self, criteria: Sequence[Criterion]) -> int:
        """Returns how many items would be left if these criteria were wished as well."""
        musts = [criterion for criterion in criteria if criterion.must]
        if self._changes_kits(criteria):
            search = replace(self.search, wishes=self.search.wishes + wishes_of(*criteria))
            return Shortlist(self.snapshot, search, self.method).count
        bits = self.bits
        for must in musts:
            if must.attribute not in self.varying:
                bits &= self.admits(must)
        if any(must.attribute in self.varying for must in musts):
            together = (one for one in (*self.musts, *musts) if one.attribute in self.varying)
            bits &= variant_choice.with_a_variant_meeting(self.snapshot, tuple(together))
        if bits and conflicts(self.snapshot.catalogue, self.musts + musts):
            return 0
        return bits.bit_count()

    def gain_from_stretch(self) -> int:
        """Returns how many more items would fit the budget if they were bought used."""
        budget = self.snapshot.definition.budget
        if self.search.stretch or not (budget and budget.second_hand):
            return 0
        if not any(is_spending_limit(must, self.snapshot) for must in self.musts):
            return 0
        stretched = Shortlist(self.snapshot, replace(self.search, stretch=True), self.method)
        return stretched.count - self.count

    def _changes_kits(self, criteria: Sequence[Criterion]) -> bool:
        """Tells whether more wishes could change the count by changing the items' companions."""
        if self.offers.kits is None:
            return False
        if self.owned and not self.search.gear.fittings:  # Their own item may come or go.
            return True
        definition = self.snapshot.definition
        return any(
            definition.is_supplied(one.attribute)
            or (definition.is_budget(one.attribute) and one.op != "<=")
            for one in (*self.musts, *criteria)
            if one.must
        )

    def violated_by(self, item: int) -> list[Criterion]:
        pairs = zip(self.musts, self.admitted, strict=True)
        return [must for must, admitted in pairs if not admitted >> item & 1]


@cached_by_criterion
def _admitted_by_opinion(snapshot: Snapshot, must: Criterion, method: Method) -> int:
    knowledge = snapshot.knowledge[must.attribute]
    if method is Method.DEFAULT:
        threshold = snapshot.definition.exclude_below
        return to_bits(default.user_attribute_admits(knowledge, must, threshold))
    if method is Method.PEERS:  # A mode only ranks.
        return snapshot.catalogue.available
    return to_bits(peopleviews.user_attribute_admits(knowledge, must, method))


@cached_until_refit
def _admitted(snapshot: Snapshot, must: Criterion, column: Column) -> int:
    return to_bits(column.satisfies(must))
