"""A snapshot is one recommender as a turn reads it: complete, in memory, and never changed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from domain.catalogue.criteria import Criterion
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.crowd_facts import CrowdFact
from domain.catalogue.definition import Definition
from domain.catalogue.items import Catalogue, Column, Item
from domain.catalogue.pairings import Pairings
from domain.catalogue.prices import Prices
from domain.catalogue.suitability import Suitability, suitability
from domain.catalogue.word_search import word_columns
from domain.learning.choices.model import ChoiceModel
from domain.learning.partner import PartnerRecommender, pairings_of
from domain.learning.ratings.model import RatingModel
from domain.learning.votes.knowledge import AttributeKnowledge, CellsToWeigh
from domain.learning.votes.model import VoteModel
from domain.learning.votes.observations import Picks, Votes

P = ParamSpec("P")
T = TypeVar("T")
SnapshotFunction = Callable[Concatenate["Snapshot", P], T]

#: A cached result holds about one number for each item. Together they stay under 25 MB.
MOST_CACHED_NUMBERS = 2_000_000


class Snapshot:
    """A snapshot joins a catalogue with its fitted models. Each `with_` method returns a copy."""

    def __init__(
        self,
        definition: Definition,
        items: Sequence[Item],
        vote_model: VoteModel | None = None,
        id: int = 0,
        rating_model: RatingModel | None = None,
        choice_model: ChoiceModel | None = None,
        crowd_facts: Sequence[CrowdFact] = (),
    ) -> None:
        self.id = id
        #: These items, by id, are for the owner's eyes alone. Nothing else in a snapshot has them.
        self.withheld = {item.id: item for item in items if item.is_withheld}
        items = [item for item in items if not item.is_withheld]
        self.vote_model = vote_model or VoteModel()
        self.rating_model = rating_model or RatingModel()
        self.choice_model = choice_model or ChoiceModel()
        self.catalogue = Catalogue(definition, items, crowd_facts)
        self.definition = definition = self.catalogue.definition
        self.items = items
        self.prices = Prices(self.catalogue, definition.budget) if definition.budget else None
        self._all_round = [
            _all_round(self.catalogue, self.prices, priced) for priced in (False, True)
        ]
        self.knowledge = {
            key: AttributeKnowledge.of(attribute, self.catalogue, self.prices, self.vote_model)
            for key, attribute in definition.user_attributes.items()
        }
        self.partner: PartnerRecommender | None = None
        #: Cached results are grouped by the attributes whose votes they depend on.
        self.cache: dict[frozenset[str], dict[Hashable, Any]] = {}
        self.cache_size = max(64, MOST_CACHED_NUMBERS // max(len(items), 1_000))
        #: The results under these keys are too slow to make again, so a full cache keeps them.
        self.kept_keys: set[Hashable] = set()

    def with_votes(
        self,
        attribute_key: str,
        items: Sequence[int],
        votes: Votes,
        picks: Picks,
        only: CellsToWeigh | None = None,
    ) -> "Snapshot":
        """Returns a copy in which these items are estimated again from the votes and picks."""
        changed = copy(self)
        knowledge = self.knowledge[attribute_key].with_votes(items, votes, picks, only)
        changed.knowledge = self.knowledge | {attribute_key: knowledge}
        earlier = self.cache.copy()  # Another thread may be adding to it.
        changed.cache = {
            keys: results for keys, results in earlier.items() if attribute_key not in keys
        }
        return changed

    def with_fit(
        self,
        vote_model: VoteModel | None,
        rating_model: RatingModel | None,
        choice_model: ChoiceModel | None,
    ) -> "Snapshot":
        """Returns a copy with this fit's models and no later votes. It shares the catalogue."""
        changed = copy(self)
        changed.vote_model, changed.rating_model = (
            vote_model or VoteModel(),
            rating_model or RatingModel(),
        )
        changed.choice_model, changed.cache = choice_model or ChoiceModel(), {}
        changed.knowledge = {
            key: AttributeKnowledge.from_fit(
                old.attribute, old.modes, self.catalogue, changed.vote_model
            )
            for key, old in self.knowledge.items()
        }
        return changed

    def with_choice_model(self, choice_model: ChoiceModel) -> "Snapshot":
        """Returns the same recommender, ranking by another choice model."""
        if choice_model == self.choice_model:
            return self
        changed = copy(self)
        changed.choice_model = choice_model
        changed.cache = {}
        return changed

    def with_partner(self, other: "Snapshot | None") -> "Snapshot":
        """Returns the same recommender, making kits with the other's current items and votes."""
        old = self.partner
        if (old and old.knowledge) is (other and other.knowledge):
            return self
        changed = copy(self)
        changed.partner = None
        if other and old and old.catalogue is other.catalogue:
            pairings = old.pairings
        else:
            pairings = pairings_of(self.catalogue, other.catalogue) if other else None
        if other:
            quality = other.all_round(priced=False)
            changed.partner = PartnerRecommender(
                other.catalogue, other.prices, other.knowledge, quality, pairings
            )
        return changed

    @property
    def pairings(self) -> Pairings | None:
        return self.partner.pairings if self.partner else None

    def price_matters(self, criteria: Sequence[Criterion]) -> bool:
        """Tells whether the price counts in all-round quality, which a named budget rules out."""
        return not any(self.definition.is_budget(one.attribute) for one in criteria)

    def all_round(self, priced: bool) -> Suitability | None:
        """Returns each item's all-round quality, with or without the price as a feature."""
        return self._all_round[priced]

    def column(self, key: str) -> Column:
        """Returns a product attribute outside any search. `Shortlist.column` gives it in one."""
        if self.prices and key == self.prices.budget.attribute:
            return self.prices.usual.complete
        return self.catalogue.columns.get(key) or self.catalogue.index(word_columns)[key]

    @property
    def shared(self) -> "Snapshot":
        """This is the snapshot without anyone's own stars, from which cached results are made."""
        return self

    def stored_item(self, id: int) -> Item:
        """Returns the item for its owner to see, even if it is withheld."""
        return self.withheld.get(id) or self.items[self.catalogue.positions[id]]

    def count(self, items: int) -> str:
        """Words a number of items with the recommender's noun."""
        return f"{items:,} {self.definition.noun if items == 1 else self.definition.plural}"


def _all_round(catalogue: Catalogue, prices: Prices | None, priced: bool) -> Suitability | None:
    definition = catalogue.definition
    if (mode := definition.all_round) is None:
        return None
    features = [
        feature
        for feature in mode.features
        if priced or not definition.is_budget(read_condition(feature.want, definition).attribute)
    ]
    counted = mode.model_copy(update={"features": features})
    return suitability(counted, catalogue, prices) if features else None


def cached_by_attributes(
    attributes_of: Callable[..., Iterable[str]] | None, is_kept: Callable[..., bool] | None = None
) -> Callable[[SnapshotFunction[P, T]], SnapshotFunction[P, T]]:
    """Caches a pure function's results on the snapshot that they were computed from.

    `attributes_of` takes the same arguments, and names the attributes whose votes a result depends
    on. `is_kept` takes them too, and picks the few results that a full cache does not drop.
    """

    def decorate(function: SnapshotFunction[P, T]) -> SnapshotFunction[P, T]:
        @wraps(function)
        def cached(snapshot: Snapshot, /, *args: P.args, **kwargs: P.kwargs) -> T:
            key, cache = (function, args, *kwargs.items()), snapshot.cache
            attributes: frozenset[str] = frozenset()
            if attributes_of:
                named = attributes_of(snapshot, *args, **kwargs)
                attributes = frozenset(snapshot.knowledge.keys() & named)
            try:
                return cast(T, cache[attributes][key])
            except KeyError:
                pass
            result = function(snapshot.shared, *args, **kwargs)
            if is_kept and is_kept(snapshot, *args, **kwargs):
                snapshot.kept_keys.add(key)
            if sum(map(len, cache.values())) >= snapshot.cache_size + len(snapshot.kept_keys):
                _drop_all_but_kept(snapshot)
            cache.setdefault(attributes, {})[key] = result
            return result

        return cached

    return decorate


def _drop_all_but_kept(snapshot: Snapshot) -> None:
    # The loops run over copies, because another thread may be adding results.
    for attributes, results in snapshot.cache.copy().items():
        snapshot.cache[attributes] = {
            key: result for key, result in results.copy().items() if key in snapshot.kept_keys
        }


def cached_by_criterion(function: SnapshotFunction[P, T]) -> SnapshotFunction[P, T]:
    """Caches results until the next vote on the attribute of the second argument, a criterion."""
    return cached_by_attributes(lambda _, criterion, *__, **___: (criterion.attribute,))(function)


def cached_until_refit(function: SnapshotFunction[P, T]) -> SnapshotFunction[P, T]:
    """Caches the results of a function that no vote can change before the next fit."""
    return cached_by_attributes(None)(function)
