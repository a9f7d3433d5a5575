"""These screens are about one item: its details, the reasons for it, and choosing it."""

from collections.abc import Sequence

from dialogs.core.screens import (
    Block,
    Button,
    Card,
    Point,
    Screen,
    SmallPrint,
    Table,
    back,
    in_rows,
)
from dialogs.shop import state
from dialogs.shop.companions import swap_button
from dialogs.shop.context import StepContext, exit_row, item_card
from dialogs.shop.results import shift_buttons
from domain.advice.explanation.claims import Claim, caveats, shortcomings, telling_claims
from domain.advice.explanation.contrast import contrast, why_not
from domain.advice.explanation.evidence import NO_VOTES_YET, SPECIFICATIONS
from domain.advice.explanation.prices import (
    availability_notes,
    market_prices,
    price_basis,
    price_line,
    shop_links,
    specification_label,
)
from domain.advice.explanation.variants import other_variants, specifications, variant_line
from domain.catalogue import phrasing
from domain.community.tasks.push_schedule import FOLLOW_UP_SECONDS
from domain.text.wording import duration

MOST_COMPARED = 3
LONGEST_DESCRIPTION = 1_000


def about(items: tuple[int, ...], intent: state.Intent | None) -> state.Action:
    """Returns the action that an intent calls for on these items."""
    if intent == "like":
        return state.Like(items[0])
    if len(items) > 1:
        return state.SideBySide(items[:MOST_COMPARED])
    if intent == "choose":
        return state.ChooseItem(items[0])
    if intent == "compare":
        return state.PickToCompare(items)
    if intent in ("why", "why_not"):
        return state.Why(items[0])
    return state.Detail(items[0], in_full=intent == "specifications")


def picking(view: state.Which, item: int) -> state.Action:
    """Returns the action that follows once the shopper has said which item they meant."""
    return about(tuple(dict.fromkeys((*view.others, item))), view.intent)


def detail(context: StepContext, view: state.Detail) -> Screen:
    item = context.position(view.item)
    known = specifications(context.shortlist, item)
    warnings = availability_notes(context.shortlist, item) + caveats(context.ranking, item)
    if is_ruled_out := view.item in context.search.ruled_out:
        warnings.append("You have ruled it out")
    stated = [] if view.in_full else telling_claims(context.ranking, item)
    reasons = _points(stated)
    notes = [Point("!", text) for text in warnings]
    blocks: list[Block] = [item_card(context, item, "", reasons + notes, LONGEST_DESCRIPTION)]
    if variants := other_variants(context.shortlist, item):
        blocks.append(SmallPrint("\n".join(["In stock:", *variants])))
    if alone := market_prices(context.shortlist, item):
        blocks.append(SmallPrint(f"It sells for {alone}. {price_basis(context.shortlist)}"))
    blocks += _usual_basis(stated)
    about_it = [
        *swap_button(context, view.item),
        Button("Why?", state.Why(view.item)),
        Button("Compare", state.PickToCompare((view.item,))),
    ]
    table = [
        [
            specification_label(context.snapshot, attribute, item),
            phrasing.show(attribute, known[key]),
        ]
        for key, attribute in context.definition.shown_attributes.items()
        if key in known
    ]
    if view.in_full:
        blocks.append(Table(table))
        about_it.append(Button("Report an error", f"/report #{view.item}"))
        if context.snapshot.knowledge:
            about_it.append(Button("Review it", f"/review #{view.item}"))
    elif table:
        about_it.append(Button("Specs", state.Detail(view.item, in_full=True)))
    if any(attribute.modes for attribute in context.definition.user_attributes.values()):
        about_it.append(Button("Good for…", state.ModeScores(view.item)))
    about_it.append(Button("Rate it", f"/rate #{view.item}"))
    about_it.append(Button("Ask owners", f"/questions #{view.item}"))
    others = [
        Button("More like this", state.Like(view.item)),
        *shift_buttons(context.definition, view.item),
        _let_back(view.item)
        if is_ruled_out
        else Button("Rule it out", state.RuleOut((view.item,))),
    ]
    links = shop_links(context.shortlist, item)[:1]
    offers = [Button("See offers", url=link, item=view.item) for _, link in links]
    take = Button("I'll take this one", state.ChooseItem(view.item), "continue")
    rows = [[take]] if context.is_in_stock(view.item) else []
    rows += [*in_rows([*about_it, *_link(context, item), *offers]), *in_rows(others), exit_row()]
    return Screen("detail", "", blocks, rows)


def why(context: StepContext, view: state.Why) -> Screen:
    item, ranking = context.position(view.item), context.ranking
    explanation = why_not(ranking, item)
    summary, groups = explanation.summary, [("", explanation.claims)]
    actions, runner_up = [], None
    if view.item in context.search.ruled_out:
        actions.append(_let_back(view.item))
    elif explanation.excluded:
        actions.append(Button("Loosen my wishes to let it in", state.LetIn(view.item)))
    elif context.shortlist.bits >> item & 1:
        best = ranking.top(2)
        if best[0].item == item:
            if (paired := context.search.paired) and paired[0] == view.item:
                summary = (
                    f"The {context.name(view.item)} is first because you put this kit together."
                )
            groups.append(("What speaks for it", telling_claims(ranking, item)))
        groups.append(
            (f"Where the {context.name(view.item)} falls short", shortcomings(ranking, item))
        )
        if best[0].item == item and len(best) > 1:
            runner_up = contrast(ranking, *best)
    blocks: list[Block] = [Card(title, points=_points(some)) for title, some in groups if some]
    if runner_up:
        groups.append((runner_up.summary, runner_up.claims))
        blocks.append(Card(runner_up.summary, points=_points(runner_up.claims)))
    blocks += _usual_basis([one for _, some in groups for one in some])
    actions += [
        Button("Details", state.Detail(view.item)),
        Button("Why not another?", state.AskWhyNot()),
    ]
    return Screen("explanation", summary, blocks, [*in_rows(actions), exit_row()])


def ask_why_not(context: StepContext, view: state.AskWhyNot) -> Screen:
    text = f"Which {context.definition.noun} did you have in mind? Type its name."
    return Screen("input", text, buttons=[exit_row()], placeholder="Its name")


def which(context: StepContext, view: state.Which) -> Screen:
    buttons = [Button(context.name(item), picking(view, item), "answer") for item in view.items]
    text = "Which one do you mean?" if len(buttons) > 1 else "Do you mean this one?"
    return Screen("question", text, buttons=[*in_rows(buttons), exit_row()])


def chosen(context: StepContext, view: state.Chosen) -> Screen:
    item = context.position(view.item)
    warnings = availability_notes(context.shortlist, item) + caveats(context.ranking, item)
    price, variant = price_line(context.shortlist, item), variant_line(context.shortlist, item)
    blocks: list[Block] = [
        Card(context.name(view.item), price, variant, [Point("!", w) for w in warnings])
    ]
    if small_print := f"{context.definition.about} {price_basis(context.shortlist)}".strip():
        blocks.append(SmallPrint(small_print))
    buttons = [
        *(
            Button(f"Buy: {name}", url=link, item=view.item)
            for name, link in shop_links(context.shortlist, item)
        ),
        *_link(context, item),
        Button("Not this one after all", state.ChooseItem(view.item, False)),
    ]
    if context.snapshot.knowledge:
        buttons.append(
            Button(f"Ask me about it in {duration(FOLLOW_UP_SECONDS)}", f"/askme #{view.item}")
        )
    if context.search.wishes:
        buttons.append(Button("Save this search", state.Save()))
    rows = [*in_rows(buttons), [back(), Button("New search", "/find", "continue")]]
    return Screen("detail", "Good choice. I have noted it, with your wishes.", blocks, rows)


def _points(claims: Sequence[Claim]) -> list[Point]:
    """Leaves the usual basis to the small print, so that any other stands out."""
    return [Point(one.tone, one.text, "" if _is_usual(one) else one.basis) for one in claims]


def _usual_basis(claims: Sequence[Claim]) -> list[Block]:
    bases = {one.basis for one in claims if _is_usual(one)}
    if not bases:
        return []
    subject = "This is" if all(map(_is_usual, claims)) else "The other points are"
    return [SmallPrint(f"{subject} {max(bases, key=len)}.")]


def _is_usual(claim: Claim) -> bool:
    return claim.basis in (SPECIFICATIONS, f"{SPECIFICATIONS}, {NO_VOTES_YET}")


def _let_back(item_id: int) -> Button:
    return Button("Let it back in", state.LetBack((item_id,)))


def _link(context: StepContext, item: int) -> list[Button]:
    link, id = context.shortlist.link(item), context.snapshot.items[item].id
    return [Button("Open its page", url=link, item=id)] if link else []
