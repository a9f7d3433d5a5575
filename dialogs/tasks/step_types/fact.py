"""A fact step asks someone who knows an item for a value that shoppers have missed."""

from dialogs.core.contributor import CurrentContributor
from dialogs.core.item_names import name_of
from dialogs.core.screens import Button, SmallPrint, in_rows
from dialogs.core.turn import Turn
from dialogs.tasks import recording
from dialogs.tasks.assigning import TaskRequest
from dialogs.tasks.state import GiveAnswer, Task, Undo
from dialogs.tasks.step_types.base import StepAnswer, StepPrompt, TaskStep
from domain.catalogue import phrasing
from domain.catalogue.criteria import Value
from domain.catalogue.crowd_facts import gap_in
from domain.catalogue.definition import ProductAttribute
from domain.catalogue.values import read_boolean, read_listed, read_number
from domain.community.facts import as_precise_as, is_believable, tolerance_of
from domain.community.tasks.profile import Profile
from domain.errors import InputError
from domain.learning.snapshot import Snapshot
from domain.store.learning import facts

MOST_OPTIONS = 12
_HOW_USED = SmallPrint("Shoppers see it once others say the same, marked as coming from people.")


class FactStep(TaskStep, tag="Fact"):
    """The person gives an unknown specification, or today's price in place of a stale one."""

    fact: int
    attribute: str
    #: The profile notes this question under this key.
    key: str
    is_price: bool = False

    @classmethod
    def offer(cls, request: TaskRequest) -> Task | None:
        step = next_fact(request.turn)
        return Task([step]) if step else None

    def prompt(self, snapshot: Snapshot, task: Task) -> StepPrompt:
        attribute, name = self._attribute(snapshot), name_of(snapshot, self.item)
        text = f"Shoppers miss a fact about the {name}.\n{attribute.label}: which is right?"
        options: list[Value] = [*attribute.values[:MOST_OPTIONS]]
        placeholder = "Or type another" if len(attribute.values) > MOST_OPTIONS else ""
        if attribute.type == "boolean":
            options = [True, False]
        elif attribute.type == "number":
            unit = f" ({attribute.unit})" if attribute.unit else ""
            asked = f"{attribute.label}{unit}: type the number, if you know it."
            text = f"Shoppers miss a fact about the {name}.\n{asked}\n{attribute.meaning}".strip()
            options, placeholder = [], "A number"
        buttons = [Button(phrasing.show(attribute, v), GiveAnswer(v), "answer") for v in options]
        if self.is_price and (old := self._old_value(snapshot)) is not None:
            text = (
                f"My price for the {name} is some months old.\n"
                f"What does it sell for now, {self._kind_of_price(snapshot)}? Type the amount."
            )
            buttons = [Button(f"Still {phrasing.show(attribute, old)}", GiveAnswer(old), "answer")]
        buttons.append(Button("I cannot say", "/skip", "answer"))
        return StepPrompt(text, in_rows(buttons), [_HOW_USED], placeholder)

    @property
    def must_resume(self) -> bool:
        return True  # Nobody is offered the same fact twice.

    def profile_keys(self) -> list[tuple[int, str]]:
        return [(self.item, self.key)]

    def read_answer(self, text: str) -> StepAnswer:
        return None

    def read_value(self, snapshot: Snapshot, text: str) -> Value:
        """Reads typed text in the attribute's terms, or raises `InputError` with the reason."""
        attribute = self._attribute(snapshot)
        if attribute.type == "boolean":
            return read_boolean(text)
        if attribute.type != "number":
            return read_listed(text, attribute)
        amount, column = read_number(text, attribute), snapshot.catalogue.columns[self.attribute]
        old = self._old_value(snapshot)
        known = (old, old) if isinstance(old, float) else (column.least, column.most)
        if not is_believable(amount, *known):
            shown = phrasing.show(attribute, amount)
            raise InputError(f"{shown} is far from all that I know. Please check it and its unit.")
        return as_precise_as(amount, column)

    def record(
        self, turn: Turn, task: Task, answer: StepAnswer, seconds: float | None, undo: Undo
    ) -> None:
        assert answer is not None
        snapshot, connection = turn.snapshot, turn.connection
        value = answer if isinstance(answer, str | bool) else float(answer)
        column = snapshot.catalogue.columns[self.attribute]
        said = value, tolerance_of(value, column, self.is_price)
        id = facts.add_answer(connection, snapshot.id, self.fact, turn.person, said, turn.now)
        if id is None:
            undo.confirmation = "The owner has just dealt with that"
            return
        undo.row_ids, undo.confirmation = [id], f"Noted: {phrasing.show(column.attribute, value)}"
        recording.reward(turn, task, undo, self.key)
        if facts.is_agreed(connection, self.fact, since=turn.now):
            undo.confirmation += ". Others say the same, so shoppers now see it"

    def unknown_items(self, profile: Profile) -> list[int]:
        return [self.item]

    def take_back(self, turn: Turn, undo: Undo) -> None:
        for id in undo.row_ids:
            facts.take_back(turn.connection, turn.snapshot.id, turn.person, id)
        recording.take_back_reward(turn, undo, self.key)

    def _attribute(self, snapshot: Snapshot) -> ProductAttribute:
        return snapshot.definition.product_attributes[self.attribute]

    def _old_value(self, snapshot: Snapshot) -> Value | None:
        catalogue = snapshot.catalogue
        return catalogue.columns[self.attribute].at(catalogue.positions[self.item])

    def _kind_of_price(self, snapshot: Snapshot) -> str:
        prices = snapshot.prices
        assert prices
        today, bundle = prices.budget.today, prices.budget.bundle
        kind = "used" if today and self.attribute == today.used else "new"
        if not (bundle and prices.incomplete[snapshot.catalogue.positions[self.item]]):
            return kind
        note = bundle.bundled_note if self.attribute == bundle.price else bundle.bare_note
        return f"{kind} and {note}"


def next_fact(turn: Turn) -> FactStep | None:
    """Returns the most missed fact about the items that the person knows, those they used first."""
    snapshot, profile = turn.snapshot, turn.cached(CurrentContributor).participation.profile
    positions = snapshot.catalogue.positions
    known = [id for id in profile.known_well() if id in positions]
    found = facts.open_on(turn.connection, known, turn.now) if known else []
    for one in sorted(found, key=lambda one: not profile.has_used(one.item_id)):
        gap = gap_in(snapshot.items[positions[one.item_id]], one.attribute, snapshot.definition)
        if gap == one.replaces and profile.may_be_asked(one.item_id, one.profile_key):
            return FactStep(one.item_id, one.id, one.attribute, one.profile_key, bool(gap))
    return None
