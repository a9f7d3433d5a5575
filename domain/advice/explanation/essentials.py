"""These phrases name the essentials of a use that a kit or a companion lacks."""

from collections.abc import Iterable

from domain.advice.explanation.evidence import as_shortfall, feature_fact
from domain.advice.kits.merits import mode_for_options
from domain.advice.ranking.safeguards import use_name, wished_mode, wished_uses
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criterion_fit import main_uses
from domain.catalogue.definition import Definition
from domain.catalogue.suitability import Suitability
from domain.search.descriptions import describe
from domain.text.wording import listed


def lacked_by_item(shortlist: Shortlist, item: int) -> str:
    uses = main_uses(wished_uses(shortlist), shortlist.snapshot.definition)
    return _lacked(
        (shortlist.rejudged(wished_mode(shortlist, use)) for use in uses),
        item,
        shortlist.snapshot.definition,
    )


def warning_for_option(shortlist: Shortlist, option: int) -> str:
    """Returns a sentence for each main use that a companion cannot serve on its item."""
    snapshot, sentences = shortlist.snapshot, []
    assert snapshot.pairings
    for use in main_uses(wished_uses(shortlist), snapshot.definition):
        mode = mode_for_options(snapshot, snapshot.pairings, use.attribute, use.value)
        if mode and (lacked := _lacked([mode], option, snapshot.definition)):
            sentences.append(f"Lacks an essential for {use_name(shortlist, use)}: {lacked}.")
    return " ".join(sentences)


def _lacked(modes: Iterable[Suitability], at: int, definition: Definition) -> str:
    found = {}
    for match in (match for mode in modes for match in mode.features):
        if match.feature.essential and match.is_lacking[at]:
            text = as_shortfall(match, feature_fact(match, at))
            if match.column.attribute.type == "number":
                text += f", where it needs “{describe(match.criterion, definition)}”"
            found[match.criterion.attribute] = text
    return listed(list(found.values())) if found else ""
