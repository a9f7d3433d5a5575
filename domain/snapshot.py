"""One recommender as a turn reads it: complete, in memory, and never changed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from copy import copy
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from domain.catalogue import Catalogue, Column, Item
from domain.choices.preferences import Preferences
from domain.definition.schema import Definition
from domain.knowledge.answers import Answers, Picks
from domain.knowledge.attribute import AttributeKnowledge, Weighed
from domain.knowledge.crowd import Crowd
from domain.knowledge.suitability import Suitability, suitability
from domain.peers.tastes import Tastes
from domain.pricing import Prices
from domain.wish_syntax import stated
from domain.wishes import Criterion

P = ParamSpec("P")
T = TypeVar("T")
Worked = Callable[Concatenate["Snapshot", P], T]

#: Remembered results hold about one number for each item; together they stay under 25 MB.
REMEMBERED_NUMBERS = 2_000_000


class Snapshot:
    def __init__(
        self,
        definition: Definition,
        items: Sequence[Item],
        crowd: Crowd | None = None,
        id: int = 0,
        tastes: Tastes | None = None,
        preferences: Preferences | None = None,
    ) -> None:
        self.id = id
        self.crowd = crowd or Crowd()
        self.tastes = tastes or Tastes()
        self.preferences = preferences or Preferences()
        self.catalogue = Catalogue(definition, items)
        self.definition = definition = self.catalogue.definition
        self.items = items
        self.prices = Prices(self.catalogue, definition.budget) if definition.budget else None
        self._all_round = [
            _all_round(self.catalogue, self.prices, priced) for priced in (False, True)
        ]
        self.knowledge = {
            key: AttributeKnowledge.of(attribute, self.catalogue, self.prices, self.crowd)
            for key, attribute in definition.user_attributes.items()
        }
        #: By the attributes whose answers the results rest on.
        self.memory: dict[frozenset[str], dict[Hashable, Any]] = {}
        self.memory_size = max(64, REMEMBERED_NUMBERS // max(len(items), 1_000))

    def with_answers(
        self,
        attribute_key: str,
        items: Sequence[int],
        answers: Answers,
        picks: Picks,
        only: Weighed | None = None,
    ) -> "Snapshot":
        """A copy with these items judged anew, from what was said about them."""
        changed = copy(self)
        knowledge = self.knowledge[attribute_key].with_answers(items, answers, picks, only)
        changed.knowledge = self.knowledge | {attribute_key: knowledge}
        earlier = self.memory.copy()  # Another thread may be adding to it.
        changed.memory = {keys: kept for keys, kept in earlier.items() if attribute_key not in keys}
        return changed

    def with_fit(
        self, crowd: Crowd | None, tastes: Tastes | None, preferences: Preferences | None
    ) -> "Snapshot":
        """A copy that knows what this fit learned, and no answer since. It shares the catalogue."""
        changed = copy(self)
        changed.crowd, changed.tastes = crowd or Crowd(), tastes or Tastes()
        changed.preferences, changed.memory = preferences or Preferences(), {}
        changed.knowledge = {
            key: AttributeKnowledge.fitted(old.attribute, old.modes, self.catalogue, changed.crowd)
            for key, old in self.knowledge.items()
        }
        return changed

    def with_preferences(self, preferences: Preferences) -> "Snapshot":
        """The same recommender, ranking by what another fit learned from choices."""
        if preferences == self.preferences:
            return self
        changed = copy(self)
        changed.preferences = preferences
        changed.memory = {}
        return changed

    def price_counts(self, criteria: Sequence[Criterion]) -> bool:
        """Someone who has named a budget has said what they think of the price."""
        return not any(self.definition.is_budget(one.attribute) for one in criteria)

    def all_round(self, priced: bool) -> Suitability | None:
        return self._all_round[priced]

    def column(self, key: str, bare: bool = False) -> Column:
        """The column that wishes on a product attribute are compared with."""
        if self.prices and key == self.prices.budget.attribute:
            return self.prices.column(bare)
        return self.catalogue.columns[key]

    def count(self, items: int) -> str:
        return f"{items:,} {self.definition.noun if items == 1 else self.definition.plural}"


def _all_round(catalogue: Catalogue, prices: Prices | None, priced: bool) -> Suitability | None:
    definition = catalogue.definition
    if (mode := definition.all_round) is None:
        return None
    features = [
        feature
        for feature in mode.features
        if priced or not definition.is_budget(stated(feature.want, definition).attribute)
    ]
    counted = mode.model_copy(update={"features": features})
    return suitability(counted, catalogue, prices) if features else None


def remembered_with(
    concerned: Callable[..., Iterable[str]],
) -> Callable[[Worked[P, T]], Worked[P, T]]:
    """Keeps a pure function's results with the snapshot that they were worked out from.

    `concerned` takes the same arguments, and names the attributes whose answers a result rests on.
    """

    def remember(function: Worked[P, T]) -> Worked[P, T]:
        @wraps(function)
        def recall(snapshot: Snapshot, /, *args: P.args, **kwargs: P.kwargs) -> T:
            key, memory = (function, args, *kwargs.items()), snapshot.memory
            rests_on = frozenset(snapshot.knowledge.keys() & concerned(snapshot, *args, **kwargs))
            try:
                return cast(T, memory[rests_on][key])
            except KeyError:
                pass
            result = function(snapshot, *args, **kwargs)
            if sum(map(len, memory.values())) >= snapshot.memory_size:
                memory.clear()
            memory.setdefault(rests_on, {})[key] = result
            return result

        return recall

    return remember


def remembered(function: Worked[P, T]) -> Worked[P, T]:
    """Until anyone's next answer."""
    return remembered_with(lambda snapshot, *_, **__: snapshot.knowledge)(function)


def remembered_by_wish(function: Worked[P, T]) -> Worked[P, T]:
    """Until the next answer on the attribute of the criterion that follows the snapshot."""
    return remembered_with(lambda _, criterion, *__, **___: (criterion.attribute,))(function)


def lasting(function: Worked[P, T]) -> Worked[P, T]:
    """For what no answer changes before the next fit."""
    return remembered_with(lambda *_, **__: ())(function)
