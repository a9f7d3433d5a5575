"""This module reads the facts that people agree on, which a snapshot is loaded with."""

import msgspec
from sqlalchemy import select

from domain.catalogue.criteria import Value
from domain.catalogue.crowd_facts import CrowdFact
from domain.store.db import tables
from domain.store.db.database import Connection

_f = tables.core(tables.FactTable).c
read_value = msgspec.json.Decoder(Value).decode


def load(connection: Connection, recommender: int) -> list[CrowdFact]:
    query = select(*_f[CrowdFact._fields]).where(
        _f.recommender_id == recommender, _f.value.is_not(None)
    )
    facts = map(CrowdFact._make, connection.execute(query))
    return [fact._replace(value=read_value(str(fact.value))) for fact in facts]
