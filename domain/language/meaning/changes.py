"""This module goes through the spans that change the search, and asks where it is unsure of one."""

from msgspec.structs import replace

from domain.language.meaning import amounts, money
from domain.language.meaning.hints import withdraw_hints
from domain.language.meaning.references import pointers_in
from domain.language.meaning.subjects import label_roots
from domain.language.meaning.wishing import AGAINST, FOR, Changes
from domain.language.reading import Doubt, Pointer, Reading
from domain.language.rules.english import FACTORS, VAGUE
from domain.language.rules.measures import money_in
from domain.language.rules.mentions import Amount, Mention, Sense, Unit
from domain.language.rules.words import root
from domain.language.tagging.labelling import CHANGING, Label, Span
from domain.language.tagging.labels import Role, Side
from domain.language.tagging.message import Message
from domain.search.wishes import Wish

#: A role that is less probable than this makes no must, and one below `LIKELY` makes no wish.
SURE, LIKELY, POSSIBLE = 0.7, 0.5, 0.4
#: If the opposite role is this probable, the shopper is asked which they meant.
RIVAL = 0.25
MOST_DOUBTS, MOST_OPTIONS = 3, 4
#: These are the raises offered to someone who can "spend a bit more".
RAISES = (0.25, 0.5, 1.0)
#: These are the shares of a price that are offered to someone who finds it too high.
CUTS = (0.85, 0.7, 0.5)
_SOFTER = {Role.WANT: Role.PREFER, Role.REFUSE: Role.DISLIKE}


class ChangeReader:
    """This reads the changes in one message."""

    def __init__(self, message: Message) -> None:
        self._message = message
        self._changes = Changes(message)
        self._doubts: list[Doubt] = []
        self._remarks: list[str] = []
        self._pointers: dict[Role, list[Pointer]] = {role: [] for role in CHANGING}
        self._stated, self._is_outright = money.stated_currency(message)

    @property
    def currency(self) -> str | None:
        return self._stated or self._message.search.currency

    def read(self) -> Reading:
        withdraw_hints(self._message)
        for span in self._message.spans:
            if span.label.role in CHANGING:
                span.is_used |= self._take(span)
        self._restate_budget()
        return replace(
            self._changes.reading(),
            ruled_out=(*self._pointers[Role.REFUSE], *self._pointers[Role.DISLIKE]),
            let_back_in=tuple(self._pointers[Role.ACCEPT]),
            currency=self._stated if self._stated != self._message.search.currency else None,
            doubts=tuple(dict.fromkeys(self._doubts))[:MOST_DOUBTS],
            remarks=tuple(dict.fromkeys(self._remarks)),
        )

    def _take(self, span: Span) -> bool:
        if span.label.role in (*AGAINST, Role.ACCEPT) and (pointers := self._items_in(span)):
            self._pointers[span.label.role] += pointers
            return True
        if span.label.side in (Side.UP, Side.DOWN) and self._take_relative(span):
            return True
        is_used = self._take_newness(span) or self._drop_by_label(span)
        for mention in span.mentions:
            if mention.amount:
                is_used |= self._take_amount(span, mention)
        # A name beside an amount, even one that could not be used, only says what that is about.
        has_amount = any(mention.amount for mention in span.mentions)
        for mention in span.mentions:
            if mention.senses and not (mention.is_a("name") and (has_amount or span.is_used)):
                is_used |= self._take_senses(span, mention)
        return is_used

    def _take_newness(self, span: Span) -> bool:
        """Takes "new" alone as a preference, since it often means just another one."""
        budget, words = self._message.definition.budget, self._message.words.texts
        is_new = span.label.role in FOR and "new" in words[span.start : span.end]
        if not (is_new and budget and budget.second_hand and span.label.probability >= LIKELY):
            return False
        if _is_something_else_new(self._message, at := words.index("new", span.start)):
            return False
        own = set(self._message.own_words(span))
        if _is_new_or_used(self._message, at):
            return own <= {"new"}
        if is_alone := own <= {"new", "only"}:
            self._changes.want_new(must=span.label.role is Role.WANT and own != {"new"})
        return is_alone

    def _drop_by_label(self, span: Span) -> bool:
        """Takes "I don't care about ice" for the wished attribute whose label has that word."""
        message, label = self._message, span.label
        if label.role is not Role.DROP or label.probability < SURE or span.mentions:
            return False
        said = set(map(root, message.own_words(span)))
        wished = {wish.attribute for wish in message.search.wishes}
        keys = [
            key for key in wished if said & label_roots(message.definition.attributes[key].label)
        ]
        if len(keys) == 1:
            self._changes.drop(keys[0], None)
        return len(keys) == 1

    def _items_in(self, span: Span) -> list[Pointer]:
        """Returns the items that a span refuses or accepts, unless it is about a kind of item."""
        message = self._message
        if span.label.probability < LIKELY or any(m.is_a("second_hand") for m in span.mentions):
            return []
        # "Not the Nikon" rules out one item, and "not Nikon" all of them.
        is_one = "the" in (message.words.at(span.start - 1), message.words.at(span.start))
        is_numbered = not {"#", "number", "option"}.isdisjoint(
            message.words.texts[span.start : span.end]
        )
        if any(mention.amount for mention in span.mentions) and not (is_one or is_numbered):
            return []  # "900 is fine" is a budget, and "the 900 is fine" a model.
        is_one &= message.words.at(span.end) == "one" or not message.words.at(span.end).isalpha()
        return [
            pointer
            for pointer in pointers_in(message, span)
            if pointer.named
            or pointer.places
            or (pointer.is_pronoun and not span.mentions)
            or (
                is_one and any(trait.attribute == message.lexicon.maker for trait in pointer.traits)
            )
        ]

    def _take_senses(self, span: Span, mention: Mention) -> bool:
        label, senses = span.label, mention.senses
        if senses[0].vague:
            return self._ask_which_value(span, mention)
        is_soft = all(sense.weak or sense.kind != "value" for sense in senses)
        # A preference, or the lifting of a ban, does little harm where it was not meant.
        is_a_use = senses[0].attribute in self._message.definition.user_attributes
        is_harmless = ((is_soft or is_a_use) and label.role in FOR) or label.role is Role.ACCEPT
        if label.probability < (POSSIBLE if is_harmless else LIKELY) or (
            label.opposite >= RIVAL and not is_soft
        ):
            roles = [role for role in (Role.WANT, Role.REFUSE) if _chance(label, role) >= RIVAL]
            options = [self._tried(mention, senses, label._replace(role=role)) for role in roles]
            return not is_soft and self._ask(span, options)
        if label.probability < SURE:
            label = label._replace(role=_SOFTER.get(label.role, label.role))
        return any([self._changes.take(mention, sense, label) for sense in senses])  # noqa: C419

    def _ask_which_value(self, span: Span, mention: Mention) -> bool:
        """Asks about a value that several attributes share."""
        message = self._message
        values = [sense for sense in mention.senses if sense.kind == "value"]
        word = message.words.typed(mention.start, mention.end)
        is_alone = mention.end - mention.start == sum(map(str.isalnum, message.words.texts))
        says_little = len(values) < 2 or word in VAGUE or len(word) < 3 or not word[0].isalpha()
        if len(values) < len(mention.senses) or (says_little and not is_alone):
            return False
        options = (self._tried(mention, (sense,), span.label) for sense in values[:MOST_OPTIONS])
        return self._ask(span, list(options))

    def _tried(self, mention: Mention, senses: tuple[Sense, ...], label: Label) -> tuple[Wish, ...]:
        """Returns the wishes that these senses would make, without making them."""
        changes = Changes(self._message)
        for sense in senses:
            changes.take(mention, sense, label)
        return changes.reading().wishes

    def _ask(self, span: Span, options: list[tuple[Wish, ...]]) -> bool:
        if offered := tuple(dict.fromkeys(filter(None, options)))[:MOST_OPTIONS]:
            self._doubts.append(Doubt(self._message.quote(span), offered))
        return bool(offered)

    def _take_amount(self, span: Span, mention: Mention) -> bool:
        message, label, amount = self._message, span.label, mention.amount
        assert amount
        units = amounts.units_for(message, span, mention, self.currency)
        if label.role in AGAINST and label.side is Side.PLAIN:
            return self._ask_for_a_lower_budget(span, amount, units)
        options = [
            amounts.bounds(message, mention, amounts.side_for(message, span, mention, unit), unit)
            for unit in units
            if unit.factor
        ]
        if units and not options:
            self._remark_on_rate(units[0])
            return True
        if len(options) > 1 or label.probability < LIKELY:
            return label.role is not Role.DROP and self._ask(span, options)
        if not any(options):
            return False
        if label.probability < SURE and label.role is not Role.DROP:
            if any(wish.attribute == units[0].attribute for wish in self._changes.wishes):
                return False
            label = label._replace(role=Role.PREFER)
        self._changes.take_bounds(options[0], label)
        if amount.units and units[0].currency and label.role is not Role.DROP:
            own = message.definition.product_attributes[units[0].attribute].currency
            if self.currency or units[0].currency != own:
                self._stated = units[0].currency
        return True

    def _ask_for_a_lower_budget(self, span: Span, amount: Amount, units: list[Unit]) -> bool:
        """A price that is turned down gives no budget, so some below it are offered."""
        message = self._message
        unit = next(
            (u for u in units if u.factor and message.definition.is_budget(u.attribute)), None
        )
        if not unit or span.label.probability < LIKELY:
            return False
        others = (m for s in message.spans if s.label.role in FOR for m in s.mentions)
        if any(mention.amount for mention in others):
            return True  # In "900 is too much, say 600" the message has the answer.
        lower = (float(f"{amount.numbers[-1] * share:.2g}") for share in CUTS)
        ceilings = (Mention(0, 0, amount=Amount((number,))) for number in lower)
        return self._ask(span, [amounts.bounds(message, one, Side.MAX, unit) for one in ceilings])

    def _take_relative(self, span: Span) -> bool:
        """Takes "half that", "20% more" and "I can spend more", which have no amount to add."""
        message, is_up = self._message, span.label.side is Side.UP
        words = message.words.texts[span.start : span.end + 1]
        numbers = [mention.amount.numbers[-1] for mention in span.mentions if mention.amount]
        factor = next((FACTORS[word] for word in words if word in FACTORS), None)
        if numbers and not {"%", "percent"}.isdisjoint(words):
            factor = 1 + numbers[0] / (100 if is_up else -100)
        budget = message.definition.budget
        senses = [sense for mention in span.mentions for sense in mention.senses]
        if not budget or (not factor and (numbers or any(s.kind != "name" for s in senses))):
            return False
        key = senses[0].attribute if senses else budget.attribute
        # In "raise the budget by 200" and "a bit lighter", another span states the change.
        others = (m for m in message.mentions if m not in span.mentions)
        is_stated = any(mention.amount or mention.is_a("shift") for mention in others)
        if key not in message.catalogue.columns or (is_stated and not factor):
            return is_stated
        limit = amounts.limit_in_force(message, key)
        if limit and factor:
            label = span.label if limit.must else Label(Role.PREFER)
            self._changes.take_bounds(self._scaled(limit, factor), label)
        elif limit and is_up and key == budget.attribute:
            self._ask(span, [self._scaled(limit, 1 + more) for more in RAISES])
        elif factor or not message.catalogue.columns[key].attribute.has_scale:
            return False
        else:
            self._changes.shift(key, "higher" if is_up else "lower")
        return True

    def _scaled(self, limit: Wish, factor: float) -> tuple[Wish, ...]:
        message = self._message
        said = limit.said and money_in(limit.said.currency, message.definition)
        unit = said if said and said.factor else Unit(limit.attribute, 1.0)
        number = money.as_typed(limit) if unit is said else float(limit.value)
        side = Side.MIN if limit.op == ">=" else Side.MAX
        return amounts.bounds(
            message, Mention(0, 0, amount=Amount((round(number * factor, 2),))), side, unit
        )

    def _restate_budget(self) -> None:
        """Reads an earlier budget in a currency that the shopper has only now made known."""
        message, definition = self._message, self._message.definition
        earlier = money.budget_wishes(message.search, definition)
        if not self._stated or any(definition.is_budget(w.attribute) for w in self._changes.wishes):
            return
        if not self._is_outright and any(wish.said for wish in earlier):
            self._stated = None  # A country that comes up later does not outweigh a typed currency.
        elif not money_in(self._stated, definition).factor:
            self._remark_on_rate(money_in(self._stated, definition))
            self._stated = None
        elif (again := money.restated(message.search, self._stated, definition)) != tuple(earlier):
            if self._is_outright:
                self._changes.take_bounds(again, Label(Role.WANT))
            else:
                # They may have typed a sign and meant it, wherever they live.
                said = f"{money.as_typed(earlier[-1]):,.0f}"
                self._doubts.append(Doubt(said, (again, tuple(earlier))))

    def _remark_on_rate(self, unit: Unit) -> None:
        own = self._message.definition.product_attributes[unit.attribute].unit
        self._remarks.append(
            f"I have no rate for {unit.currency}. Please give the amount in {own}."
        )


def _is_new_or_used(message: Message, at: int) -> bool:
    others = (at + 2 * way for way in (-1, 1) if message.words.at(at + way) in ("or", "and", "/"))
    return any((one := message.mention_at(place)) and one.is_a("second_hand") for place in others)


def _is_something_else_new(message: Message, at: int) -> bool:
    """Tells "my new job" and "a new baby" from "a new one" and "new mirrorless"."""
    following = message.mention_at(at + 1)
    senses = following.senses if following else ()
    products = message.definition.product_attributes
    is_a_use = bool(senses) and all(s.kind == "need" or s.attribute not in products for s in senses)
    return is_a_use or message.words.at(at - 1) in ("my", "our", "his", "her", "their")


def _chance(label: Label, role: Role) -> float:
    """Returns the probability that a span is wanted, or that it is refused."""
    if label.role not in (*FOR, *AGAINST):
        return 0.0
    return label.probability if (label.role in FOR) == (role in FOR) else label.opposite
