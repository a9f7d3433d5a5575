"""These sentences say why nothing fits, and what a repair would change."""

from functools import reduce
from operator import and_

from domain.advice.diagnosis.repairs import Relaxation, Repair, ruled_out_to_blame
from domain.advice.explanation.prices import in_their_money
from domain.advice.explanation.ruled_out import item_names
from domain.advice.explanation.sold_out import sold_out_note
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import Value
from domain.catalogue.definition import Attribute, Definition, UserAttribute
from domain.catalogue.phrasing import fact, named_value, show
from domain.search.descriptions import describe
from domain.search.wishes import Search
from domain.text import wording
from domain.text.wording import mid_sentence


def why_nothing_fits(shortlist: Shortlist) -> str:
    definition = shortlist.snapshot.definition
    if blamed := ruled_out_to_blame(shortlist):
        names = item_names(shortlist.snapshot, blamed, "and")
        left = "fits" if shortlist.ruled_out_fitting else "is on offer"
        return f"You have ruled out {names}, and no other {definition.noun} {left}."
    if not (shortlist.available or shortlist.words.contradicting):
        return f"There are no {definition.plural} on offer yet."
    if shortlist.conflicts:
        return " ".join(dict.fromkeys(conflict.text for conflict in shortlist.conflicts))
    if sold_out := sold_out_note(shortlist):
        return sold_out
    admitted = reduce(and_, shortlist.admitted, shortlist.snapshot.catalogue.available)
    if against := shortlist.words.contradicted_by(admitted):
        return f"What would otherwise fit goes against {wording.listed(against, 'or')}."
    musts = len(shortlist.musts)
    wishes = {1: "this wish", 2: "both wishes"}.get(musts, f"all {musts} musts")
    return f"No {definition.noun} fits {wishes}."


def repair_text(repair: Repair, definition: Definition) -> str:
    if not repair.changes:
        ruled_out = definition.noun if repair.matches == 1 else definition.plural
        return f"Let the ruled-out {ruled_out} back in"
    # Two musts on one attribute may both give way to the same value.
    changes = dict.fromkeys(_change_text(one, repair.search, definition) for one in repair.changes)
    return wording.sentence_start(wording.listed(list(changes)))


def _change_text(change: Relaxation, search: Search, definition: Definition) -> str:
    old, new = change
    attribute = definition.attributes[old.attribute]
    if new is not None and not new.must:
        return f"treat {describe(old, definition)} as nice to have"
    if new is None:
        if old.op == "!=" and attribute.key in definition.word_attributes:
            return f"allow {describe(old._replace(op='='), definition)}"
        if old.op == "!=" and isinstance(old.value, str):
            return f"accept {_accepted_value(attribute, old.value)}"
        wish = describe(old, definition)
        return f"drop {wish}" if "“" in wish else f"drop “{wish}”"
    if isinstance(attribute, UserAttribute):
        return f"accept {mid_sentence(describe(new, definition))}"
    value = new.values[-1]
    if attribute.type != "number":
        return f"accept {_accepted_value(attribute, value)}"
    if definition.is_budget(old.attribute):
        subject = "raise the budget" if old.op == "<=" else "lower the least price"
        return f"{subject} to {in_their_money(float(value), search, definition)}"
    subject = f"{'raise' if old.op == '<=' else 'lower'} the {mid_sentence(attribute.label)}"
    subject += " limit" if old.op == "<=" else " minimum"
    return f"{subject} to {show(attribute, value)}"


def _accepted_value(attribute: Attribute, value: Value) -> str:
    """Returns a value that a repair lets in, in words that also say which attribute it is of."""
    label, shown = mid_sentence(attribute.label), show(attribute, value)
    if isinstance(attribute, UserAttribute):
        is_a_grade = attribute.choice == "single" or attribute.ordered
        return f"{label} {mid_sentence(shown)}" if is_a_grade else shown
    # A phrase that begins with the value is a noun, such as "APS-C sensor". Others may be verbs.
    if (attribute.phrase or "").startswith("{}"):
        return fact(attribute, value)
    named = named_value(attribute, value)
    return f"{shown} as the {label}" if named == shown else named
