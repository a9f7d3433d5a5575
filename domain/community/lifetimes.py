"""These say how long a person's codes work, and how long people and their data are kept."""

from domain.durations import DAY, MINUTE, WEEK

INVITATION_SECONDS = WEEK
#: This is for the codes that link two chats or sign in to the dashboard.
CODE_SECONDS = 10 * MINUTE
SESSION_SECONDS = 14 * DAY
TURNS_KEPT_SECONDS = 30 * DAY
NEWS_KEPT_SECONDS = 90 * DAY
#: This is for a group that is silent, its questions of the day, and a search behind a share link.
SHARED_KEPT_SECONDS = 365 * DAY
UPLOAD_SECONDS = DAY
#: The rows of an import that was never finished are removed after this time.
ABANDONED_IMPORT_SECONDS = DAY
INACTIVE_PEOPLE_KEPT_SECONDS = 365 * DAY
#: An erased person's row stays this long, so that the confirmation can still be delivered.
ERASED_SECONDS = 10 * MINUTE
#: While it is kept, a match serves as a recording, and shows who has played with a friend.
MATCHES_KEPT_SECONDS = 90 * DAY
