"""These rules say how much established people's answers weigh. See docs/knowledge.md."""

import numpy as np

from domain.numeric.arrays import Ints, Mask
from domain.numeric.groups import combined_key

#: An answer on an item that the person chose weighs this share of one that was routed to them.
SELF_CHOSEN_WEIGHT = 0.75
#: An established person's vote weighs this many times as much if they have used the item.
FIRST_HAND_WEIGHT = 1.5
#: This stands in for the network of someone who counts by themselves.
NO_NETWORK = -1


def speaks_for_network(person: Ints, network: Ints, *question: Ints) -> Mask:
    """Returns which rows count: on each question, those of the first person from each network.

    The columns of `question` say which question a row answers. With none, all rows are one.
    """
    counts = np.ones(len(person), bool)
    rows = np.flatnonzero(network != NO_NETWORK)
    if len(rows):
        groups = combined_key(network[rows], *(column[rows] for column in question))
        _, first, group = np.unique(groups, return_index=True, return_inverse=True)
        counts[rows] = person[rows] == person[rows[first]][group]
    return counts
