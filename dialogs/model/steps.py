"""Which of the editor's views comes before and after another."""

from dialogs.model import state
from dialogs.model.state import EditorState, Prompt, View
from domain.definition.schema import Definition


def after(editor: EditorState, definition: Definition) -> View:
    """A new advisor is asked for its uses, its audiences, and then each use's features."""
    done = editor.view
    if not editor.guided or not isinstance(done, Prompt):
        return before(editor)
    if done.what == "uses":
        return Prompt("audiences")
    uses = definition.user_attributes.get("use")
    if uses and definition.product_attributes and done.what in ("audiences", "features"):
        following = uses.values[uses.positions.get(done.value or "", -1) + 1 :]
        if following:
            return Prompt("features", uses.key, following[0])
    return state.Ready()


def before(editor: EditorState) -> View:
    if editor.guided:
        return state.Ready()
    match view := editor.view:
        case Prompt("title") | state.Attributes() | state.Menu() | state.Ready():
            return state.Menu()
        case Prompt("new_label" | "new_values") | state.OneAttribute() | state.NewKind():
            return state.Attributes()
        case Prompt(_, key, str(value)) | state.Removing(key, str(value)):
            return state.OneValue(key, value)
    return state.OneAttribute(view.key)
