"""A profile holds what one person knows, and has been asked, in one recommender."""

from collections.abc import Container, Iterable

from msgspec import Struct

from domain.catalogue.items import Catalogue, Item
from domain.durations import WEEK

#: Recent activity halves in this time.
ACTIVITY_HALF_LIFE = WEEK
#: A profile keeps this many of the items last answered about. The last few are recently judged.
FAMILIAR_KEPT, JUST_JUDGED = 20, 3
MOST_KNOWN = 100
#: "I don't know it" adds this to the person's skill on each description of the item.
NOT_KNOWING = -0.5


class Activity(Struct, omit_defaults=True):
    """This part of a profile orders a push round. It is far quicker to read than the whole."""

    #: This counts the answers on each topic key, decayed to the time `active_at`.
    activity: dict[str, float] = {}
    active_at: float = 0.0

    def decay(self, now: float) -> float:
        """Returns the share of `activity` that still counts now."""
        return float(0.5 ** (max(now - self.active_at, 0) / ACTIVITY_HALF_LIFE))


class Profile(Activity):
    """Routing reads this to choose a person's tasks, and their answers update it."""

    #: These item ids, by topic key, are every question that was put, answered or not.
    asked: dict[str, set[int]] = {}
    #: These are the questions among them that have earned their point.
    rewarded: dict[str, set[int]] = {}
    #: This counts, by item id, the forms that have earned their points.
    rewarded_forms: dict[int, int] = {}
    #: The person says that they know these items and topics, and do not know the `unknown` items.
    known: set[int] = set()
    liked_topics: set[str] = set()
    unknown: set[int] = set()
    #: These are the items that they last answered about, the latest last.
    familiar: list[int] = []
    #: This sums how well they did on tasks by description, such as a topic key or "brand:canon".
    skills: dict[str, float] = {}
    #: These are the times to ask about items that they chose as a shopper, by item id.
    follow_ups: dict[int, float] = {}
    #: They have named these items themselves, to review or rate them or as ones that they know.
    self_chosen: set[int] = set()
    #: This says, by item id, whether they have used an item, where they have told.
    used: dict[int, bool] = {}
    #: They have given a reason for a vote on these items.
    explained: set[int] = set()

    def has_used(self, item_id: int) -> bool | None:
        """Returns None if the person has yet to say. `/know` asks which items they have used."""
        return item_id in self.known or self.used.get(item_id)

    def known_well(self) -> set[int]:
        """Returns the items that the person has used, or has chosen to review or rate."""
        named = self.known | self.self_chosen | self.used.keys()
        return {id for id in named - self.unknown if self.has_used(id) is not False}

    def has_chosen(self, *item_ids: int) -> bool:
        """Returns whether any of the items is one that the person steered their questions to."""
        return any(id in self.self_chosen or id in self.known for id in item_ids)

    def may_be_asked(self, item_id: int, topic: str) -> bool:
        return item_id not in self.unknown and item_id not in self.asked.get(topic, ())

    def mark_asked(self, item_id: int, topic: str) -> None:
        self.asked.setdefault(topic, set()).add(item_id)

    def count_form(self, item_id: int, forms: int) -> None:
        """Adds to the item's rewarded forms. A negative number takes some back."""
        self.rewarded_forms[item_id] = max(self.rewarded_forms.get(item_id, 0) + forms, 0)

    def unfamiliar(self, item_ids: Iterable[int]) -> list[int]:
        """Returns the items that the person has neither named nor lately answered about."""
        return [id for id in item_ids if id not in self.known and id not in self.familiar]

    def just_judged(self) -> list[int]:
        return self.familiar[-JUST_JUDGED:]

    def absorb(self, other: "Profile", played: Container[tuple[int, str]] = ()) -> int:
        """Merges in the person's other profile. Returns how many answers were rewarded in both.

        That leaves out the cells that either has `played` in a game, where no answer has a point.
        """
        twice = sum(
            (item, key) not in played
            for key, ids in other.rewarded.items()
            for item in ids & self.rewarded.get(key, set())
        )
        for ours, theirs in ((self.asked, other.asked), (self.rewarded, other.rewarded)):
            for key, ids in theirs.items():
                ours[key] = ours.get(key, set()) | ids
        self.unknown = (self.unknown | other.unknown) - self.known - other.known
        added, room = sorted(other.known - self.known), max(MOST_KNOWN - len(self.known), 0)
        self.known.update(added[:room])
        self.self_chosen |= other.self_chosen | set(added[room:])
        self.used = other.used | self.used | {id: True for id, has in other.used.items() if has}
        self.explained |= other.explained
        self.liked_topics |= other.liked_topics
        self.follow_ups |= other.follow_ups
        for description, skill in other.skills.items():
            self.learn([description], skill)
        now = max(self.active_at, other.active_at)
        self.activity = {
            key: round(sum(one.activity.get(key, 0) * one.decay(now) for one in (self, other)), 3)
            for key in self.activity | other.activity
        }
        self.active_at = now
        only_theirs = [item for item in other.familiar if item not in self.familiar]
        self.familiar = [*only_theirs, *self.familiar][-FAMILIAR_KEPT:]
        return twice

    def learn(self, descriptions: list[str], amount: float) -> None:
        """Adds the amount to the person's skill on each description."""
        for description in descriptions:
            self.skills[description] = round(self.skills.get(description, 0) + amount, 2)

    def note_answer(self, item_id: int, topic: str, now: float) -> None:
        decay = self.decay(now)
        self.activity = {key: round(count * decay, 3) for key, count in self.activity.items()}
        self.activity[topic] = self.activity.get(topic, 0) + 1
        self.active_at = now
        self.unknown.discard(item_id)
        self.familiar = [*(i for i in self.familiar if i != item_id), item_id][-FAMILIAR_KEPT:]


def described_by(catalogue: Catalogue) -> list[str]:
    """Returns the attributes that describe an item in skills: its kind, not its measurements."""
    attributes = catalogue.definition.product_attributes
    keys = catalogue.definition.variety or attributes
    return [key for key in keys if attributes[key].type == "enum"][:4]


def descriptions_of(item: Item, catalogue: Catalogue) -> list[str]:
    """Returns the keys in `Profile.skills` that apply to the item, such as "brand:canon"."""
    attributes, keys = catalogue.definition.product_attributes, described_by(catalogue)
    return [f"{k}:{attributes[k].split(str(item.specs[k]))[0]}" for k in keys if k in item.specs]
