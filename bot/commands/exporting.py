"""`export`."""

import sys
from collections.abc import Iterable

from bot.commands.console import write_utf8
from bot.commands.opening import configured_database, open_recommender
from domain.errors import InputError
from domain.ranking.method import Method
from domain.store import choices, evaluations, importing, ratings, recommenders
from domain.store.database import Connection
from domain.tables.choices import choice_rows
from domain.tables.evaluations import evaluation_rows, pick_rows
from domain.tables.items import item_rows
from domain.tables.knowledge import knowledge_rows
from domain.tables.ratings import rating_rows
from domain.tables.writing import write_rows


def export_stored(key: str, table: str) -> None:
    write_utf8()
    with configured_database().read() as connection:
        write_rows(_rows(connection, recommenders.find(connection, key).id, table), sys.stdout)


def export_knowledge(key: str, method: Method) -> None:
    if method is Method.PEERS:
        raise InputError("The peers method has no knowledge table. Use default, basic or beta.")
    write_utf8()
    _, snapshot = open_recommender(key)
    write_rows(knowledge_rows(snapshot, method), sys.stdout)


def _rows(connection: Connection, recommender: int, table: str) -> Iterable[list[object]]:
    catalogue = importing.catalogue(connection, recommender)
    match table:
        case "items":
            return item_rows(catalogue)
        case "ratings":
            return rating_rows(ratings.current_rows(connection, recommender), catalogue)
        case "choices":
            return choice_rows(choices.current_rows(connection, recommender), catalogue)
        case "picks":
            return pick_rows(evaluations.current_picks(connection, recommender), catalogue)
    answers = evaluations.current_rows(connection, recommender, catalogue.definition)
    return evaluation_rows(answers, catalogue)
