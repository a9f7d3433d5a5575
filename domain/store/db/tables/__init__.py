"""This package declares every table, in a file for each subject. Open `catalogue.py` first.

Times are seconds since the epoch, and JSON is text that is replaced whole.
"""

from domain.store.db.tables.analytics import ClickTable, ShopperTable
from domain.store.db.tables.catalogue import (
    ChangeTable,
    FitTable,
    ItemTable,
    RecommenderTable,
    ShipmentTable,
)
from domain.store.db.tables.columns import core, metadata
from domain.store.db.tables.community import (
    BanTable,
    EstablishmentTable,
    ForumReplyTable,
    ForumRequestTable,
    ForumUpvoteTable,
    NameReviewTable,
    NewsTable,
    SuggestionTable,
)
from domain.store.db.tables.deletions import (
    DeletionTable,
    EndedChatTable,
    FingerprintTable,
    SeqFloorTable,
)
from domain.store.db.tables.games import (
    GameCareerTable,
    GameMatchTable,
    GamePickTable,
    GameResultTable,
    GameSeatTable,
)
from domain.store.db.tables.groups import (
    GroupAnswerTable,
    GroupEventTable,
    GroupQuestionTable,
    GroupTable,
    SharedSearchTable,
)
from domain.store.db.tables.learning import (
    BatchTable,
    ChoiceTable,
    MissTable,
    PickTable,
    RatingTable,
    TypedWordTable,
    VoteTable,
)
from domain.store.db.tables.people import (
    CodeTable,
    ConversationTable,
    IdentityTable,
    PersonTable,
    QuoteTable,
    SavedSearchTable,
    TurnTable,
)
from domain.store.db.tables.personal import rules_of
from domain.store.db.tables.questions import (
    AnswerFeedbackTable,
    AskingTable,
    QuestionAnswerTable,
    QuestionOfferTable,
    QuestionTable,
)
from domain.store.db.tables.reasons import (
    FactAnswerTable,
    FactTable,
    ReasonFeedbackTable,
    ReasonTable,
)
from domain.store.db.tables.tasks import (
    AssignmentTable,
    CheckAnswerTable,
    ContributorTable,
    DemandTable,
    InvitationTable,
    ParticipationTable,
    SubscriptionTable,
)
from domain.store.db.tables.updates import FeedTable, FetchTable, ItemUpdateTable
from domain.store.db.tables.work import ClockTable, JobTable, LeaseTable, OutboxTable, SignalTable

__all__ = [
    "AnswerFeedbackTable",
    "AskingTable",
    "AssignmentTable",
    "BanTable",
    "BatchTable",
    "ChangeTable",
    "CheckAnswerTable",
    "ChoiceTable",
    "ClickTable",
    "ClockTable",
    "CodeTable",
    "ContributorTable",
    "ConversationTable",
    "DeletionTable",
    "DemandTable",
    "EndedChatTable",
    "EstablishmentTable",
    "FactAnswerTable",
    "FactTable",
    "FeedTable",
    "FetchTable",
    "FingerprintTable",
    "FitTable",
    "ForumReplyTable",
    "ForumRequestTable",
    "ForumUpvoteTable",
    "GameCareerTable",
    "GameMatchTable",
    "GamePickTable",
    "GameResultTable",
    "GameSeatTable",
    "GroupAnswerTable",
    "GroupEventTable",
    "GroupQuestionTable",
    "GroupTable",
    "IdentityTable",
    "InvitationTable",
    "ItemTable",
    "ItemUpdateTable",
    "JobTable",
    "LeaseTable",
    "MissTable",
    "NameReviewTable",
    "NewsTable",
    "OutboxTable",
    "ParticipationTable",
    "PersonTable",
    "PickTable",
    "QuestionAnswerTable",
    "QuestionOfferTable",
    "QuestionTable",
    "QuoteTable",
    "RatingTable",
    "ReasonFeedbackTable",
    "ReasonTable",
    "RecommenderTable",
    "SavedSearchTable",
    "SeqFloorTable",
    "SharedSearchTable",
    "ShipmentTable",
    "ShopperTable",
    "SignalTable",
    "SubscriptionTable",
    "SuggestionTable",
    "TurnTable",
    "TypedWordTable",
    "VoteTable",
    "core",
    "metadata",
    "rules_of",
]
