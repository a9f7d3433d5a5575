"""These are a crowd question and its answers, their limits, and what a report does to them."""

from typing import Literal, NamedTuple

from domain.durations import DAY

LONGEST_QUESTION, LONGEST_ANSWER = 300, 500
#: A question is given out until it has this many public answers, or nobody has asked it for long.
ANSWERS_WANTED, OPEN_SECONDS = 3, 30 * DAY
#: An asker who has no answer after this long is told so.
PATIENCE_SECONDS = 3 * DAY
#: The owner hears of a question once this many have asked it. No more than the second are stored.
FREQUENT_FROM, MOST_ASKERS = 3, 200
#: These limit the questions of a day, and the texts that may wait for one owner's review.
MOST_FROM_ESTABLISHED, MOST_FROM_NEWCOMER, MOST_FROM_NETWORK, MOST_WAITING = 30, 5, 30, 1_000
MOST_ANSWERS_A_DAY = 50

#: A *reported* text stays public until the owner decides, and a *withheld* one does not. A
#: *cleared* one was approved by the owner.
TextStatus = Literal["waiting", "public", "reported", "withheld", "cleared"]
PUBLIC: tuple[TextStatus, ...] = ("public", "reported", "cleared")
IN_REVIEW: tuple[TextStatus, ...] = ("waiting", "reported", "withheld")
Stance = Literal["yes", "no", ""]
Feedback = Literal["helped", "unhelpful", "reported"]


class CrowdQuestion(NamedTuple):
    """This is a question with one wording: the first public one, or else the reader's own."""

    id: int
    #: These are the ids of its item, or of the shortlist on which it asks for a second opinion.
    items: tuple[int, ...]
    #: Uninvited people from one network count as one asker.
    askers: int
    #: This is when it was last asked.
    asked_at: float
    #: This is the key of the attribute that the owner has made of it.
    attribute: str | None
    #: These are the id of the asking that words it, its person and its text.
    wording: int
    author: int
    text: str
    #: These are the text's words without the item's name.
    subject: str
    is_public: bool
    #: This leaves out the answers that the reader has reported.
    answers: int
    #: So many people have been given it, and may still answer.
    leases: int
    is_readers: bool

    @property
    def is_shortlist(self) -> bool:
        return len(self.items) > 1

    @property
    def room(self) -> int:
        """Returns how many more people may be given it now."""
        return ANSWERS_WANTED - self.answers - self.leases


class CrowdAnswer(NamedTuple):
    id: int
    question_id: int
    person_id: int
    #: Uninvited people from one network share this number.
    source: int
    #: This is empty for a second opinion without a reason.
    text: str
    stance: Stance
    #: This is the id of the item that a second opinion picks.
    item_id: int | None
    at: float
    #: So many shoppers have said that it helped them, and that it did not.
    helped: int
    unhelpful: int


class RecentAsking(NamedTuple):
    """These count the last day's questions by a person and their network, and all that wait."""

    by_person: int
    by_network: int
    waiting: int


def refusal_to_ask(recent: RecentAsking, is_established: bool) -> str | None:
    """Returns the reason why the person may not ask another question now, if there is one."""
    most = MOST_FROM_ESTABLISHED if is_established else MOST_FROM_NEWCOMER
    if recent.by_person >= most:
        return f"{most} questions a day are the most. Please ask this one tomorrow."
    is_flooded = recent.by_network >= MOST_FROM_NETWORK or recent.waiting >= MOST_WAITING
    if is_flooded and not is_established:
        return "Too many new questions are waiting just now. Please ask this one tomorrow."
    return None


def after_report(status: TextStatus, is_established: bool) -> TextStatus:
    """Only established people hide a text, and nobody hides one that the owner has approved."""
    if status == "cleared":
        return "reported" if is_established else status
    if status == "public":
        return "withheld" if is_established else "reported"
    return status
