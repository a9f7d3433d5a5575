"""This module says how much of a shopper's place still holds after the definition has changed."""

from dialogs.shop import state
from domain.catalogue.definition import Definition
from domain.search.wishes import Search


def what_is_left(step: state.Step, definition: Definition) -> state.Step:
    """Keeps the wishes that still apply, and a question whose attribute is still there."""
    search, view, keys = step.search.valid_in(definition), step.view, definition.attributes
    if not (isinstance(view, state.Question) and view.attribute in keys):
        return state.Step(search=search)
    passed = tuple(key for key in step.passed if key in keys)
    return state.Step(state.Question(view.attribute, view.alone), search, passed)


def still_applies(action: state.Action, step: state.Step, definition: Definition) -> bool:
    """Other buttons than these may name a wish or a screen that is gone."""
    if isinstance(action, state.Answer):
        answer = Search(action.wishes)
        return isinstance(step.view, state.Question) and answer.valid_in(definition) == answer
    return isinstance(action, state.Detail | state.Why | state.ChooseItem)
