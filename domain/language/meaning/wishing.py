"""This module makes wishes of a message's spans, each by its role."""

from typing import Literal

from msgspec.structs import replace

from domain.catalogue.criteria import USUAL_IMPORTANCE, Op, Value
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.definition import ProductAttribute, UserAttribute
from domain.language.meaning.settling import OPPOSITE, better_direction, leaning
from domain.language.reading import Reading, Subject
from domain.language.rules.english import NEGATIONS
from domain.language.rules.mentions import Mention, Sense
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import BOUNDS, Change, Emphasis, Role, Side
from domain.language.tagging.message import Message
from domain.search.wishes import MOST_WISHES, Wish, wishes_of

FOR = (Role.WANT, Role.PREFER)
AGAINST = (Role.REFUSE, Role.DISLIKE)
_FIRM = (Role.WANT, Role.REFUSE)
_IMPORTANCE = {Emphasis.LITTLE: 2, Emphasis.MUCH: 4, Emphasis.MOST: 5}


class Changes:
    """This collects what a message does to the search, one mention after another."""

    def __init__(self, message: Message) -> None:
        self._message, self._definition = message, message.definition
        self.wishes: list[Wish] = []
        self._dropped: dict[Subject, None] = {}
        self._shifts: dict[str, Literal["lower", "higher"]] = {}
        self._options: dict[str, bool] = {}
        self._assumed: dict[Subject, Wish] = {}
        self._hinted: set[Wish] = set()
        self._importance: dict[Subject, int] = {}

    def take(self, mention: Mention, sense: Sense, label: Label) -> bool:
        """Applies one sense of a mention, and returns whether that made use of it."""
        words = self._message.words.texts[mention.start : mention.end]
        if label.role in AGAINST and not NEGATIONS.isdisjoint(words):
            # The phrase has the negation in it already: "doesn't weigh much".
            label = label._replace(role=FOR[AGAINST.index(label.role)])
        if importance := _IMPORTANCE.get(label.emphasis):
            subject = (sense.attribute, sense.value if sense.kind == "value" else None)
            self._importance[subject] = importance
        match sense.kind:
            case "value" if sense.weak or (sense.partial and label.role in AGAINST):
                return self._take_hint(sense, label)
            case "value":
                return self._take_value(sense, label)
            case "direction" | "shift":
                return self._take_degree(mention, sense, label)
            case "name":
                return self._take_name(sense, label)
            case "need":
                return self._take_need(sense, label)
            case "second_hand":  # Not minding used ones is all that it takes to be shown them.
                if label.role in AGAINST:
                    self.want_new(must=label.role in _FIRM)
                else:
                    self._options[sense.kind] = True
                    self._drop_newness()
                return True
            case "bare":
                self._options[sense.kind] = sense.value != (label.role in (*AGAINST, Role.DROP))
                return True
        return False

    def take_bounds(self, bounds: tuple[Wish, ...], label: Label) -> None:
        for wish in bounds:
            if label.role is Role.DROP:
                self.drop(wish.attribute, None)
            else:
                must = wish.must and label.role not in (Role.PREFER, Role.DISLIKE)
                self._add(replace(wish, must=must))
            if importance := _IMPORTANCE.get(label.emphasis):
                self._importance[wish.attribute, None] = importance

    def drop(self, key: str, value: Value | None) -> None:
        """Forgets earlier wishes. What this message itself asks for still stands."""
        self._dropped[key, value] = None

    def want_new(self, must: bool) -> None:
        """Ends an earlier "used is fine", and wishes for what is not sold only used."""
        self._options.setdefault("second_hand", False)
        if new := self._newness():
            # Used items are often the best for their price, so a mild preference would do nothing.
            self._add(replace(new, must=must, importance=None if must else 5))

    def _drop_newness(self) -> None:
        """Lets an earlier "new only" give way to "used is fine"."""
        new = self._newness()
        if new and any(_gives_way(old, new) for old in self._message.search.wishes):
            self.drop(new.attribute, new.value)

    def _newness(self) -> Wish | None:
        """Returns the wish for an item that is sold new, if a yes or a no tells that."""
        budget = self._definition.budget
        assert budget
        assert budget.second_hand
        old = read_condition(budget.second_hand.when, self._definition)
        return Wish(old.attribute, "=", not old.value) if isinstance(old.value, bool) else None

    def shift(self, key: str, way: str) -> None:
        self._shifts[key] = "lower" if way.startswith("low") else "higher"

    def reading(self) -> Reading:
        # An amount says all that a direction would: "light, under 300 g".
        bounded = {w.attribute for w in self.wishes if isinstance(w.value, float) and w.must}
        wishes = [
            w for w in self.wishes if w.attribute not in bounded or isinstance(w.value, float)
        ]
        # So does a value: "a bigger sensor, full frame".
        settled = bounded | {w.attribute for w in wishes if w.must and w.op != "!="}
        return Reading(
            wishes=tuple(map(self._weighed, wishes)),
            assumed=tuple(self._assumed.values()),
            dropped=tuple(self._dropped),
            shifts=tuple(shift for shift in self._shifts.items() if shift[0] not in settled),
            bare=self._options.get("bare"),
            second_hand=self._options.get("second_hand"),
        )

    def _weighed(self, wish: Wish) -> Wish:
        of_all = self._importance.get((wish.attribute, None), wish.importance)
        return replace(wish, importance=self._importance.get((wish.attribute, wish.value), of_all))

    def _take_value(self, sense: Sense, label: Label) -> bool:
        attribute, role = self._definition.attributes[sense.attribute], label.role
        key, value, must = attribute.key, sense.value, role in _FIRM
        if isinstance(value, bool):
            if role in (Role.DROP, Role.ACCEPT):
                self.drop(key, None)
            else:
                self._add(Wish(key, "=", value != (role in AGAINST), must))
        elif role in AGAINST and isinstance(attribute, UserAttribute) and attribute.is_yes_or_no:
            self._add(Wish(key, "=", "no" if value == "yes" else "yes", must))
        elif role is Role.DROP or (role in AGAINST and isinstance(attribute, UserAttribute)):
            # Not shooting video is no reason to avoid a camera that is good at it.
            self.drop(key, value)
        elif role in AGAINST:
            self._add(Wish(key, "!=", value, must))
        elif isinstance(attribute, UserAttribute):
            if label.change is Change.INSTEAD:
                self.drop(key, None)
            self._add(Wish(key, "=", value, must))
        elif role is Role.ACCEPT or label.change is Change.ALSO:
            self._take_alternative(attribute, value, role)
        else:
            self._add(_wish_for(attribute, str(value), label.side, must))
        return True

    def _take_need(self, sense: Sense, label: Label) -> bool:
        """Takes a wish that the definition gives for a phrase, such as "telephoto"."""
        for wish in wishes_of(read_condition(str(sense.value), self._definition)):
            if label.role in FOR and wish.must:
                self._add(replace(wish, must=label.role in _FIRM))
            elif label.role in FOR:
                is_a_use = wish.attribute in self._definition.user_attributes
                subject = (wish.attribute, wish.value if is_a_use else None)
                # The weightier assumption holds: the clubs of "concerts in small clubs".
                assumed = self._assumed.get(subject, wish), wish
                self._assumed[subject] = replace(max(assumed, key=_importance), assumed=True)
            elif wish.must:
                self.drop(wish.attribute, wish.value)
            else:
                return False
        return True

    def _take_alternative(self, attribute: ProductAttribute, value: Value, role: Role) -> None:
        """Widens what is asked for, as "Nikon too" and "a DSLR is fine" do."""
        key = attribute.key
        wishes = [w for w in (*self._message.search.wishes, *self.wishes) if w.attribute == key]
        others = [
            wish for wish in wishes if wish.op == "=" and (key, wish.value) not in self._dropped
        ]
        bound = next((wish for wish in wishes if wish.op in ("<=", ">=")), None)
        if others:
            for wish in (*others, replace(others[-1], value=value)):
                self._add(wish)
        elif bound:
            furthest = min if bound.op == ">=" else max
            edge = furthest(str(bound.value), str(value), key=attribute.values.index)
            self._add(replace(bound, value=edge))
        elif Wish(key, "!=", value) in wishes or (
            role is Role.ACCEPT and self._message.asked != key
        ):
            self.drop(key, value)
        else:
            self._add(_wish_for(attribute, str(value), Side.PLAIN, role is not Role.PREFER))

    def _take_hint(self, sense: Sense, label: Label) -> bool:
        """A hint gives a preference, and adds nothing to what was said outright."""
        if label.role not in FOR:
            if label.role is Role.DROP:
                self.drop(sense.attribute, sense.value)
            return label.role is Role.DROP
        if label.change is Change.INSTEAD:
            self.drop(sense.attribute, None)
        wish = Wish(sense.attribute, "=", sense.value, must=False)
        standing = (
            w for w in self._message.search.wishes if (w.attribute, None) not in self._dropped
        )
        if not any(_gives_way(old, wish) for old in (*standing, *self.wishes)):
            self._add(wish)
            self._hinted.add(wish)
        return True

    def _take_degree(self, mention: Mention, sense: Sense, label: Label) -> bool:
        """Takes a direction, or a shift, which is a direction too unless it starts from an item."""
        key, direction = sense.attribute, str(sense.value).removesuffix("er")
        attribute, words = self._definition.product_attributes[key], self._message.words
        is_too = words.at(mention.start - 1) == "too"
        if label.role in AGAINST or is_too:
            direction = OPPOSITE[direction]
        is_worse = better_direction(attribute) not in (None, direction)
        if label.role is Role.DROP or (label.role is Role.ACCEPT and is_worse):
            self.drop(key, None)
            return True
        is_negated = not NEGATIONS.isdisjoint(
            words.texts[max(0, mention.start - 5) : mention.start]
        )
        # "The lighter the better" starts from no item.
        is_demanded = sense.kind == "shift" and label.role is Role.WANT  # A shift sets a must.
        is_shift = not is_negated and (is_too or is_demanded)
        is_shift &= (words.at(mention.start - 1), words.at(mention.end)) != ("the", "the")
        yardstick = self._yardstick(mention)
        if yardstick in FOR:  # "Bigger than APS-C" is a bound, which the step itself states.
            return True
        if is_shift and yardstick in (None, Role.ITEM):
            self.shift(key, direction)
        elif is_worse:
            return False
        else:
            self._add(leaning(attribute, direction))
        return True

    def _yardstick(self, comparative: Mention) -> Role | None:
        """Returns the role of what follows "than", as in "lighter than my old one"."""
        words = self._message.words
        if "than" not in words.texts[comparative.end : comparative.end + 1]:
            return None
        spans = map(self._message.span_at, range(comparative.end + 1, comparative.end + 4))
        return next((span.label.role for span in spans if span), Role.OWN)

    def _take_name(self, sense: Sense, label: Label) -> bool:
        """Reads "battery life matters" as a direction, and "any brand" as no wish on it."""
        attribute = self._definition.attributes[sense.attribute]
        is_budget = self._definition.is_budget(attribute.key)
        if label.role in (Role.DROP, Role.ACCEPT) or (label.role in AGAINST and is_budget):
            self.drop(attribute.key, None)
        elif label.role in AGAINST:
            return False
        elif isinstance(attribute, UserAttribute):
            if not attribute.ordered:
                return False
            self._add(Wish(attribute.key, "=", attribute.values[len(attribute.values) // 2], False))
        elif attribute.has_scale and (better := better_direction(attribute)):
            self._add(leaning(attribute, better))
        else:
            return False
        return True

    def _add(self, wish: Wish) -> None:
        attribute = self._definition.attributes[wish.attribute]
        kept = [old for old in self.wishes if not _gives_way(old, wish)]
        # Of "a beginner who hopes to turn pro", the first is what holds today.
        if isinstance(attribute, UserAttribute) and not attribute.takes_several_wishes:
            kept = [w for w in kept if w.attribute != wish.attribute or w not in self._hinted]
            if any(old.attribute == wish.attribute for old in kept):
                return
        # What is needed in one sentence is not made optional by another.
        must = wish.must or replace(wish, must=True) in self.wishes
        self.wishes = [*kept, replace(wish, must=must)][-MOST_WISHES:]


def _importance(wish: Wish) -> int:
    return wish.importance or USUAL_IMPORTANCE


def _gives_way(old: Wish, new: Wish) -> bool:
    if old.attribute != new.attribute:
        return False
    if old.value == new.value or isinstance(new.value, bool):
        return True
    is_bound = isinstance(new.value, float) and isinstance(old.value, float)
    return is_bound and old.must == new.must and (old.op == new.op or new.crosses(old))


def _wish_for(attribute: ProductAttribute, value: str, side: Side, must: bool) -> Wish:
    """Where more is better, asking for a step of the scale welcomes those above it."""
    steps = attribute.values
    op: Op = "="
    if attribute.has_scale and side in BOUNDS:
        at = steps.index(value) + (side is Side.ABOVE) - (side is Side.BELOW)
        op, value = BOUNDS[side], steps[max(0, min(at, len(steps) - 1))]
    elif attribute.has_scale and attribute.metric == "MIB" and value != steps[0]:
        op = ">="
    elif attribute.has_scale and attribute.metric == "LIB" and value != steps[-1]:
        op = "<="
    return Wish(attribute.key, op, value, must)
