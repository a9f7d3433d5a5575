"""Draws the screens on which an owner changes a definition."""

from dialogs.authoring import editor_state
from dialogs.core.screens import Block, Button, Card, Screen, SmallPrint, Table, back, in_rows
from dialogs.trust.standing import WAVES_HINT
from domain.authoring.editing import Kind
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.definition import Attribute, Definition, ProductAttribute, UserAttribute
from domain.search import descriptions
from domain.text import wording

ATTRIBUTES_LISTED, VALUES_LISTED = 14, 40
ANSWER_KINDS: dict[Kind, str] = {
    "several": "Several from a list",
    "one": "One from a list",
    "yes_no": "Yes or no",
    "number": "A whole number",
    "text": "Free text",
}
_NEW_VALUES = {
    "number": "Type the lowest and the highest number, such as 1 to 10.",
    "text": "Type an example or two. Contributors add words, and those that two use are kept.",
}


def menu(
    definition: Definition, items: int, suggestions: int, texts: int, published: bool
) -> Screen:
    buttons = [
        Button("Attributes", editor_state.AttributeList()),
        Button("Items", "/items"),
        Button("Rename", editor_state.Prompt("title")),
        Button("Send a newer file", "/update"),
        Button("Feed and updates", "/updates"),
        Button("Download the definition", editor_state.DownloadDefinition()),
        Button("Suggestions", "/suggestions", hint=str(suggestions or "")),
        Button("Names and posts", "/posts", hint=str(texts or "")),
        Button("Newcomers", "/newcomers"),
        Button("Forum", "/forum"),
        Button("Shoppers' questions", "/frequent"),
        Button("Dashboard", "/dashboard"),
        Button("Product links", editor_state.Prompt("link_template")),
        Button("Hand it over", "/handover"),
        Button("Delete it", "/delete_advisor"),
        *([Button("Share", editor_state.ShareLinks())] if published else []),
        Button("Unpublish" if published else "Publish", editor_state.Publish(not published)),
    ]
    text = f"{definition.title}: {wording.counted(items, definition.noun, definition.plural)}."
    hidden: list[Block] = [SmallPrint("Unpublished: only its owner and admins see it.")]
    rows = [*in_rows(buttons), [back(), Button("Try it", "/find", "continue")]]
    return Screen("menu", text, [*([] if published else hidden), SmallPrint(WAVES_HINT)], rows)


def attributes(definition: Definition, view: editor_state.AttributeList) -> Screen:
    first, every = view.page * ATTRIBUTES_LISTED, list(definition.declared_attributes.values())
    buttons = [
        Button(
            a.label,
            editor_state.AttributeView(a.key),
            "answer",
            "crowd" if isinstance(a, UserAttribute) else "",
        )
        for a in every[first : first + ATTRIBUTES_LISTED]
    ]
    if first + ATTRIBUTES_LISTED < len(every):
        buttons.append(Button("More…", editor_state.AttributeList(view.page + 1)))
    rows = [
        *in_rows(buttons),
        [Button("Add a question for the crowd", editor_state.Prompt("new_label"))],
        *(
            [[Button("Bring something back", editor_state.RemovedList())]]
            * bool(definition.removed)
        ),
        [back()],
    ]
    return Screen(
        "menu", "Which attribute? Those marked “crowd” are judged by contributors.", [], rows
    )


def removed(labels: dict[str, str]) -> Screen:
    buttons = [Button(label, editor_state.BringBack(at), "answer") for at, label in labels.items()]
    text = "What shall I bring back, with its features and answers?"
    return Screen("menu", text, [], [*in_rows(buttons[:VALUES_LISTED]), [back()]])


def one_attribute(definition: Definition, key: str) -> Screen:
    attribute = definition.attributes[key]
    facts = [
        ["Question", attribute.question],
        ["Asked", "Yes" if attribute.ask else "Only on request"],
    ]
    facts += [["Also called", ", ".join(attribute.names)]] if attribute.names else []
    values = [
        Button(attribute.value_label(v), editor_state.ValueView(key, v), "answer")
        for v in attribute.values[:VALUES_LISTED]
    ]
    changes = [
        Button("Rename", editor_state.Prompt("label", key)),
        Button("Question", editor_state.Prompt("question", key)),
        Button("Synonyms", editor_state.Prompt("synonyms", key)),
        Button(
            "Don't ask it" if attribute.ask else "Ask it",
            editor_state.SetAsked(key, not attribute.ask),
        ),
    ]
    if isinstance(attribute, UserAttribute) or (attribute.type == "enum" and not attribute.open):
        changes.append(Button("Add values", editor_state.Prompt("values", key)))
    if definition.kind == key:
        changes.append(Button("Not the kind of product", editor_state.SetKind(None)))
    elif isinstance(attribute, ProductAttribute) and attribute.type == "enum":
        changes.append(Button("It is the kind of product", editor_state.SetKind(key)))
    changes.append(Button("Remove", editor_state.ConfirmRemoval(key)))
    blocks: list[Block] = [Table(facts)]
    if len(attribute.values) > VALUES_LISTED:
        blocks.append(SmallPrint("Type a value that is not shown here to open it."))
    return Screen("menu", attribute.label, blocks, [*in_rows(values), *in_rows(changes), [back()]])


def one_value(definition: Definition, view: editor_state.ValueView) -> Screen:
    attribute, key, value = definition.attributes[view.key], view.key, view.value
    mode = attribute.modes.get(value) if isinstance(attribute, UserAttribute) else None
    features = (
        [
            descriptions.describe(read_condition(f.want, definition), definition)
            for f in mode.features
        ]
        if mode
        else []
    )
    synonyms = attribute.synonyms.get(value, [])
    blocks: list[Block] = [
        Card(title, text=", ".join(parts)[:600])
        for title, parts in (("Features that matter", features), ("Synonyms", synonyms))
        if parts
    ]
    changes = [
        Button("Rename", editor_state.Prompt("label", key, value)),
        Button("Add synonyms", editor_state.Prompt("synonyms", key, value)),
    ]
    if isinstance(attribute, UserAttribute):
        changes.append(Button("Add features", editor_state.Prompt("features", key, value)))
    changes.append(Button("Remove", editor_state.ConfirmRemoval(key, value)))
    parts = [
        Button(f"✕ {text}", editor_state.RemoveFromDefinition(key, value, at))
        for at, text in enumerate(features)
    ]
    parts += [
        Button(f"✕ {word}", editor_state.RemoveFromDefinition(key, value, word))
        for word in synonyms[-6:]
    ]
    title = f"{attribute.label}: {attribute.value_label(value)}"
    return Screen("menu", title, blocks, [*in_rows(changes), *in_rows(parts), [back()]])


def choose_kind(view: editor_state.ChooseKind) -> Screen:
    buttons = [
        Button(label, editor_state.Prompt("new_values", view.label, kind=kind), "answer")
        for kind, label in ANSWER_KINDS.items()
    ]
    return Screen(
        "question",
        f"What kind of answer does “{view.label}” have?",
        [],
        [*in_rows(buttons), [back()]],
    )


def confirm_removal(definition: Definition, view: editor_state.ConfirmRemoval) -> Screen:
    attribute, buttons = definition.attributes[view.key], [back()]
    name, is_typed = _name_of(attribute, view.value), attribute.open and view.value is not None
    if is_typed and isinstance(attribute, ProductAttribute):
        text = f"Delete “{name}” from every item that has it? A file that has it brings it back."
    else:
        text = (
            f"Remove “{name}”? Answers on it are kept, and count again if you add it back. "
            "So do the features that go with it."
        )
        text += " Deleting it for good deletes them too." if is_typed else ""
        removal = editor_state.RemoveFromDefinition(view.key, view.value)
        buttons.append(Button("Remove it", removal, "answer"))
    if is_typed:
        deletion = editor_state.DeleteValue(view.key, str(view.value))
        buttons.append(Button("Delete it for good", deletion, "answer"))
    return Screen("question", text, [], [buttons])


def prompt(definition: Definition, view: editor_state.Prompt, guided: bool) -> Screen:
    attribute = definition.attributes.get(view.key)
    name = _name_of(attribute, view.value) if attribute else ""
    text = {
        "title": "What shall the advisor be called?",
        "link_template": "Type the address of a product's page, with {} in place of its handle.",
        "uses": f"What do people use {definition.plural} for? Put commas between the uses.",
        "audiences": f"Who are {definition.plural} for? Put commas between the kinds of people.",
        "new_label": "What should contributors judge? Give it a short name, such as “Comfort”.",
        "new_values": _NEW_VALUES.get(view.kind, "Type its values, with commas between them."),
        "label": f"What shall “{name}” be called? No answer is lost.",
        "question": f"What shall I ask shoppers about “{name}”?",
        "values": f"Type the new values of “{name}”, with commas between them.",
        "synonyms": f"Which other words do people use for “{name}”? Put commas between them.",
        "features": f"Which features matter for “{name}”? Say it as a shopper would.",
    }[view.what]
    blocks: list[Block] = []
    if view.what == "features":
        labels = [wording.mid_sentence(a.label) for a in definition.product_attributes.values()]
        known = ", ".join(labels[:12])
        blocks = [SmallPrint(f"This lets me advise before anyone has voted. I know: {known}.")]
    if view.what in ("uses", "audiences") and (
        earlier := definition.user_attributes.get(view.what[:-1])
    ):
        so_far = ", ".join(map(earlier.value_label, earlier.values))
        blocks = [SmallPrint(f"So far: {so_far}. A new list replaces it, and Skip keeps it.")]
    buttons = [] if view.what == "uses" else [back()]
    if view.what == "link_template":
        now = definition.link_template
        example = f"Now: {now}" if now else "For example: https://shop.example/products/{}"
        blocks = [SmallPrint(f"It serves the items that have no link of their own. {example}")]
        buttons += [Button("Use none", editor_state.DropLinkTemplate())] if now else []
    if guided:
        buttons.append(Button("Skip", "/skip", "navigate"))
    if guided and view.what == "features":
        buttons.append(Button("Skip the rest", editor_state.ReadyToPublish(), "continue"))
    return Screen("input", text, blocks, [buttons])


def ready(definition: Definition) -> Screen:
    rows = [
        [Button("Add a question for the crowd", editor_state.Prompt("new_label"))],
        [Button("Rename it", editor_state.Prompt("title")), Button("Try it first", "/find")],
        [back(), Button("Publish", editor_state.Publish(True), "continue")],
    ]
    return Screen(
        "menu",
        f"“{definition.title}” is ready. Only you can see it until you publish it.",
        [],
        rows,
    )


def _name_of(attribute: Attribute, value: str | None) -> str:
    return attribute.label if value is None else attribute.value_label(value)
