"""Which of the editor's views comes before and after another."""

from dialogs.model import state
from dialogs.model.state import EditorState, Prompt, View
from domain.definition.schema import Definition


def after(editor: EditorState, definition: Definition) -> View:
    if not editor.guided:
        return before(editor, definition)
    steps = _guided_steps(definition)
    return steps[steps.index(editor.view) + 1] if editor.view in steps[:-1] else state.Ready()


def before(editor: EditorState, definition: Definition) -> View:
    if editor.guided:
        return _guided_before(editor.view, definition)
    match view := editor.view:
        case Prompt("title") | state.Attributes() | state.Menu() | state.Ready():
            return state.Menu()
        case Prompt("new_label" | "new_values") | state.OneAttribute() | state.NewKind():
            return state.Attributes()
        case Prompt(_, key, str(value)) | state.Removing(key, str(value)):
            return state.OneValue(key, value)
    return state.OneAttribute(view.key)


def _guided_steps(definition: Definition) -> list[View]:
    """A new advisor is asked for its uses, its audiences, and then each use's features."""
    uses = definition.user_attributes.get("use")
    values = uses.values if uses and definition.product_attributes else []
    features = [Prompt("features", "use", value) for value in values]
    return [Prompt("uses"), Prompt("audiences"), *features, state.Ready()]


def _guided_before(view: View, definition: Definition) -> View:
    match view:
        case Prompt("new_values", label):
            return state.NewKind(label)
        case state.NewKind():
            return Prompt("new_label")
    steps = _guided_steps(definition)
    return steps[max(steps.index(view) - 1, 0)] if view in steps else state.Ready()
