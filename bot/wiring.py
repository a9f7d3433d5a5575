"""This lists the dialogs, and builds the manager that runs them."""

from typing import Any

from dialogs.account.personal_data import PersonalDataDialog
from dialogs.account.profile import ProfileDialog
from dialogs.authoring.editor import EditorDialog
from dialogs.authoring.feed import FeedDialog
from dialogs.authoring.item_editor import ItemEditorDialog
from dialogs.authoring.ownership import OwnershipDialog
from dialogs.authoring.update import UpdateDialog
from dialogs.authoring.upload import UploadDialog
from dialogs.community.approval import ApprovalDialog
from dialogs.community.forum import ForumDialog
from dialogs.community.news import NewsDialog
from dialogs.community.suggestions import SuggestionDialog
from dialogs.community.text_review import TextReviewDialog
from dialogs.core.dialog import Dialog
from dialogs.core.manager import Manager
from dialogs.games.dialog import GameDialog
from dialogs.home import HomeDialog
from dialogs.questions.dialog import QuestionDialog
from dialogs.questions.frequent import FrequentQuestionsDialog
from dialogs.sharing.dialog import SharingDialog
from dialogs.shop.dialog import ShopDialog
from dialogs.tasks.admin import AdminDialog
from dialogs.tasks.dialog import TaskDialog
from dialogs.tasks.expertise import ExpertiseDialog
from dialogs.tasks.pushes import PushDialog
from dialogs.trust.newcomers import NewcomerDialog
from dialogs.trust.verification import VerificationDialog
from domain.store.catalogue import recommenders
from domain.store.operations.opening import open_database
from scheduler.jobs import timekeeping
from scheduler.runtime.clock import InstallationClock

DIALOGS: list[type[Dialog[Any]]] = [
    HomeDialog,
    ShopDialog,
    SharingDialog,
    QuestionDialog,
    TaskDialog,
    GameDialog,
    VerificationDialog,
    ExpertiseDialog,
    ProfileDialog,
    PushDialog,
    AdminDialog,
    SuggestionDialog,
    ForumDialog,
    NewsDialog,
    ApprovalDialog,
    TextReviewDialog,
    FrequentQuestionsDialog,
    NewcomerDialog,
    UploadDialog,
    UpdateDialog,
    FeedDialog,
    EditorDialog,
    ItemEditorDialog,
    OwnershipDialog,
    PersonalDataDialog,
]


def open_manager(database_url: str, recommender: str) -> Manager:
    """Opens the database, and returns a manager with the recommender's snapshot loaded."""
    manager = Manager(open_database(database_url), DIALOGS, recommender)
    with manager.database.read() as connection:
        if recommenders.deleted_origins(connection, recommender) is not None:
            manager.recommender = next(iter(recommenders.headers(connection)))
    manager.snapshots.catch_up(manager.recommender)
    timekeeping.start(manager, InstallationClock())
    return manager
