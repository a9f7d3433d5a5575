"""These screens ask for wishes and let them be changed."""

from dialogs.core.screens import Block, Button, Scale, Screen, SmallPrint, back, in_rows
from dialogs.shop import state
from dialogs.shop.context import StepContext, exit_row
from domain.advice.explanation.gear import gear_labels
from domain.advice.questions.options import dead_ends, options
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import USUAL_IMPORTANCE, can_be_must
from domain.catalogue.definition import Attribute, ProductAttribute, UserAttribute
from domain.search import descriptions
from domain.search.wishes import wishes_of
from domain.text import wording

ATTRIBUTES_A_PAGE = 12
#: If more answers than this would leave nothing, a list of them is only clutter.
DEAD_ENDS_NAMED = 3


def question(context: StepContext, view: state.Question) -> Screen:
    attribute = context.definition.attributes[view.attribute]
    search = context.unanswered()
    shortlist = (
        context.shortlist if search == context.search else Shortlist(context.snapshot, search)
    )
    answers = [
        Button(
            option.label,
            state.Answer(wishes_of(*option.criteria)),
            "answer",
            f"{count:,} fit" if count < shortlist.count else "",
        )
        for option, count in options(shortlist, attribute)
    ]
    adds = any(wish.attribute == attribute.key for wish in search.wishes) and not view.instead_of
    skip = Button("No more" if adds else "Doesn't matter", "/skip", "navigate")
    rows = [
        *in_rows(answers),
        *in_rows([skip, *_another(context, attribute)]),
        [back(), Button("Show me now", state.Results(), "continue")],
    ]
    text = f"{context.summary()}\n\n{attribute.question}"
    if not answers:
        text += f"\nNo answer would leave a {context.definition.noun}, with your other wishes."
    elif 0 < len(missing := dead_ends(shortlist, attribute)) <= DEAD_ENDS_NAMED:
        named = [option.label for option in missing]
        text += f"\nLeft out, as no {context.definition.noun} would fit: {' · '.join(named)}"
    return Screen("question", text, buttons=rows, placeholder=_placeholder(attribute))


def _placeholder(attribute: Attribute) -> str:
    if (
        isinstance(attribute, ProductAttribute)
        and attribute.type == "number"
        and (attribute.currency or not attribute.answers)
    ):
        return f"Or type an amount{f' in {attribute.unit}' if attribute.unit else ''}"
    return "Or type your answer"


def _another(context: StepContext, asked: Attribute) -> list[Button]:
    """Offers to add a second value to the last answer, since one tap already ends a question."""
    last = context.definition.attributes[context.step.passed[-1]] if context.step.passed else asked
    answered = any(wish.attribute == last.key for wish in context.search.wishes)
    if (
        last is not asked
        and answered
        and isinstance(last, UserAttribute)
        and last.takes_several_wishes
    ):
        return [Button(f"Another {wording.mid_sentence(last.label)}", state.Question(last.key))]
    return []


def wishes(context: StepContext, view: state.Wishes) -> Screen:
    labels = descriptions.describe_search(context.search, context.definition)
    buttons = [
        Button(label, state.OneWish(position), "answer") for position, label in enumerate(labels)
    ]
    if context.search.like is not None:
        buttons.append(
            Button(f"Drop “like the {context.name(context.search.like)}”", state.Like(None))
        )
    buttons += _let_back_buttons(context)
    buttons += [
        Button(f"Forget: {label}", state.ForgetGear(gear))
        for label, gear in gear_labels(context.snapshot, context.search.gear)
    ]
    others = [Button("Add a wish", state.AddWish())]
    budget = context.definition.budget
    if budget and (bundle := budget.bundle):
        label = bundle.bundled_label if context.search.bare else f"Price {bundle.bare_note}"
        others.append(Button(label, state.Switch("bare", not context.search.bare)))
    if context.search.stretch:
        others.append(Button("New prices only", state.Switch("stretch", False)))
    if buttons:
        others += [Button("Save this search", state.Save()), Button("Start over", "/find")]
    prompt = "Tap a wish to change, weigh or drop it." if buttons else "You have no wishes yet."
    return Screen(
        "wishes",
        f"{context.summary()}\n\n{prompt}",
        buttons=[*in_rows(buttons), *in_rows(others), exit_row()],
        placeholder="Or type another wish",
    )


def _let_back_buttons(context: StepContext) -> list[Button]:
    items = [context.snapshot.items[item] for item in context.shortlist.ruled_out]
    buttons = [Button(f"Let the {item.name} back in", state.LetBack((item.id,))) for item in items]
    if len(items) > 1:
        everything = state.LetBack(context.search.ruled_out)
        buttons.append(Button(f"Let all {len(items)} back in", everything))
    return buttons


def one_wish(context: StepContext, view: state.OneWish) -> Screen:
    criterion = context.shortlist.criteria[view.position]
    attribute = context.definition.attributes[criterion.attribute]
    importance = criterion.importance or USUAL_IMPORTANCE
    steps = [
        Button(
            str(step),
            state.Weigh(view.position, step, criterion.must),
            "answer",
            selected=step == importance,
        )
        for step in descriptions.IMPORTANCE_WORDS
    ]
    change = Button("Change it", state.Question(attribute.key, True, str(criterion.value)))
    changes = [] if attribute.key in context.definition.word_attributes else [change]
    if can_be_must(attribute, criterion.op):
        switch = state.Weigh(view.position, criterion.importance, not criterion.must)
        changes.append(Button("Only nice to have" if criterion.must else "Make it a must", switch))
    changes.append(Button("Drop it", state.Drop(view.position)))
    wish, plural = descriptions.describe(criterion, context.definition), context.definition.plural
    effect = (
        f"a must: {plural} that miss it are left out"
        if criterion.must
        else "nice to have: it only orders the list"
    )
    blocks: list[Block] = [
        Scale("How much it counts", list(descriptions.IMPORTANCE_WORDS.values()))
    ]
    if isinstance(attribute, UserAttribute) and (mode := attribute.modes.get(str(criterion.value))):
        blocks.append(SmallPrint(mode.why))
    return Screen(
        "wishes",
        f"“{wish}” is {effect}.\nHow much should it count in the order of the list?",
        blocks,
        [steps, *in_rows(changes), exit_row()],
    )


def add_wish(context: StepContext, view: state.AddWish) -> Screen:
    definition = context.definition
    first = [*definition.asked, *(a for a in definition.attributes.values() if not a.ask)]
    attributes = [
        a for a in first if isinstance(a, UserAttribute) or not (a.type == "text" or a.internal)
    ]
    start = view.page * ATTRIBUTES_A_PAGE
    buttons = [
        Button(attribute.label, state.Question(attribute.key, alone=True), "answer")
        for attribute in attributes[start : start + ATTRIBUTES_A_PAGE]
    ]
    if start + ATTRIBUTES_A_PAGE < len(attributes):
        buttons.append(Button("More…", state.AddWish(view.page + 1)))
    return Screen(
        "wishes",
        "What else matters to you?",
        buttons=[*in_rows(buttons), exit_row()],
        placeholder="Or type the wish",
    )
