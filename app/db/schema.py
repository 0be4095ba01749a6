"""The tables as they stand at REVISION. A test holds this file to the migrations."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
    false,
    text,
)

REVISION = "0009"

metadata = MetaData()
# SQLite numbers rows by itself only in a column of type INTEGER.
RowNumber = BigInteger().with_variant(Integer, "sqlite")

settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

workspaces = Table(
    "workspaces",
    metadata,
    Column("learner", Text, primary_key=True),
    Column("activity", Text, primary_key=True),
    Column("class_id", Text),
    Column("revision", Integer, nullable=False),
    Column("credited", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("wrong", Integer, nullable=False),
    Column("tasks_done", Text, nullable=False),  # ids, with spaces between them
    Column("updated", Double, nullable=False),
    Column("answered", Double),  # when the text of an answer last changed
    # For writing that is changed late, `answered` and `state` as each earlier day left them.
    Column("drafts", JSON(none_as_null=True)),
    Column("state", JSON, nullable=False),  # the text of each field
    Column("last_valid", JSON, nullable=False),  # of each number setting
    # The undo history, what each tab has sent and had refused, and who changed each field.
    Column("journal", JSON, nullable=False),
    Index("workspaces_by_class", "class_id"),
    Index(
        "workspaces_credited",
        "learner",
        "credited",
        "activity",
        sqlite_where=text("credited = 1"),
        postgresql_where=text("credited"),
    ),
)

# Attempts, votes, hints and reveals, and in a class the finished tasks.
events = Table(
    "events",
    metadata,
    Column("id", RowNumber, primary_key=True),
    Column("learner", Text, nullable=False),
    Column("activity", Text, nullable=False),
    Column("class_id", Text),
    Column("problem", Text, nullable=False),  # an id
    Column("question", Text, nullable=False),
    Column("answer", Text, nullable=False),
    Column("verdict", Text, nullable=False),
    Column("typed", Text, nullable=False),
    Column("mistakes", Text, nullable=False),  # ids, with spaces between them
    Column("other_problem", Boolean, nullable=False),
    Column("first", Boolean, nullable=False),
    Column("after_reveal", Boolean, nullable=False),
    Column("at", Double, nullable=False),
    UniqueConstraint("learner", "activity", "problem", "question", "answer", name="events_once"),
    Index("events_by_class", "class_id", "activity"),
)

classes = Table(
    "classes",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("key_hash", Text, nullable=False, unique=True),
    Column("pace", Text, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("solutions", Boolean, nullable=False),
    Column("joining", Boolean, nullable=False),
    Column("showing", Text, nullable=False),
    Column("results", Boolean, nullable=False),
    Column("since", Double, nullable=False),
    Column("plan", Text, nullable=False),  # JSON, which is parsed once for each text
    Column("assignment", Text, nullable=False, key="policy"),  # the same
    Column("list_rule", Text, nullable=False),
    Column("question", Text, nullable=False),
    Column("stage", Text, nullable=False),
    # The assistants' key is derived from the instructor's key and this salt.
    Column("assistant_salt", Text, nullable=False),
    Column("assistant_hash", Text),
    # How many have ever joined, so that a removed student's number is not given out again.
    Column("joined", Integer, nullable=False),
    Column("opened_at", Double),  # when its staff last opened it, to within an hour
    Index("classes_by_assistant", "assistant_hash", unique=True),
)

# A member's id is the learner of their workspaces.
members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    Column("class_id", Text, nullable=False),
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("resume_hash", Text, unique=True),
    Column("extension", Double),
    Column("score_version", Integer, nullable=False),
    # By page, the share of its points that a merge would otherwise have taken away, as a text.
    Column("kept_shares", JSON(none_as_null=True)),
    # It rises with each change that a dashboard may show. See members.note_change.
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("merged_ids", Text, nullable=False, server_default=""),
    Column("worked_in_pause", Boolean, nullable=False, server_default=false()),
    Index("members_by_class", "class_id", "number"),
)

# A member's further resume codes: one for each launch from a platform, and a merged duplicate's.
extra_codes = Table(
    "extra_codes",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("class_id", Text, nullable=False),
    Column("learner", Text, nullable=False, index=True),
    Column("at", Double, nullable=False),
)

# Each student's latest vote in each round of a question that was put to the room.
ballots = Table(
    "ballots",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("page", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("learner", Text, primary_key=True),
    Column("typed", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("from_page", Boolean),  # true for an answer on the page that was counted as a vote
)

# The furthest stage that each vote has reached.
votes = Table(
    "votes",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("page", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("reached", Text, nullable=False),
)

# Randomized replies are kept only as totals.
surveys = Table(
    "surveys",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("yes", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("closed", Boolean, nullable=False),
)

# Who has replied, so that nobody is counted twice. It has no reply and no time.
respondents = Table(
    "respondents",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("learner", Text, primary_key=True),
)

# What staff made of a student's writing.
marks = Table(
    "marks",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("page", Text, primary_key=True),
    Column("learner", Text, primary_key=True),
    Column("mark", Text, nullable=False),
    Column("text_id", Text, nullable=False),  # a fingerprint of the text that was marked
    Column("written_at", Double, nullable=False),
    Column("comment", Text, nullable=False),
)

overrides = Table(
    "overrides",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("learner", Text, primary_key=True),
    Column("points", JSON, nullable=False),  # fractions as texts, by page
    Column("note", Text, nullable=False),
)

# What is kept of a class's list, apart from its places.
class_lists = Table(
    "class_lists",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("layout", JSON, nullable=False),
)

# A file that has been uploaded, until the instructor confirms or discards how it was read.
uploads = Table(
    "uploads",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("id", Text, nullable=False),
    Column("cells", JSON, nullable=False),
    Column("file", LargeBinary),  # so that it can be read again in another encoding
    Column("at", Double, nullable=False),
)

# The rows of a class's list. `learner` is the member who has claimed the place.
roster_entries = Table(
    "places",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("line", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("ids", JSON, nullable=False),  # the cells with which it can be claimed
    Column("cells", JSON, nullable=False),  # those that go back to the gradebook
    Column("learner", Text, unique=True),
)

roster_keys = Table(
    "place_keys",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("place", Text, nullable=False, key="entry"),
)

lti_platforms = Table(
    "lti_platforms",
    metadata,
    Column("id", Text, primary_key=True),
    Column("issuer", Text, nullable=False),
    Column("client_id", Text, nullable=False),
    Column("deployments", JSON, nullable=False),
    Column("auth_url", Text, nullable=False),
    Column("token_url", Text, nullable=False),
    Column("keys_url", Text, nullable=False),
    Column("service_urls", JSON, nullable=False),
)

# Launches that have been accepted. A row outlives its nonce, so no launch is accepted twice.
lti_launches = Table(
    "lti_launches",
    metadata,
    Column("state", Text, primary_key=True),
    Column("launch", JSON, nullable=False),
    Column("at", Double, nullable=False, index=True),
)

# The class that a link in a platform's course opens.
lti_links = Table(
    "lti_links",
    metadata,
    Column("id", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    Column("class_id", Text, nullable=False, index=True),
    Column("class_key", Text, nullable=False),  # which an instructor's launch is given
    Column("title", Text, nullable=False),
    Column("line_item", Text, nullable=False),  # the address that takes its scores, if any
    # Whether Canvas lets us read the link's column.
    Column("can_read", Boolean, nullable=False, server_default=false()),
)

# Who has opened a class's link as staff. Moodle's “Switch role to Student” sends them as learners.
lti_staff = Table(
    "lti_staff",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("account", Text, primary_key=True, index=True),  # for the course and the user together
    Column("name", Text, nullable=False),
)

# Each student who has launched a link. It is also the queue of their scores.
lti_students = Table(
    "lti_students",
    metadata,
    Column("class_id", Text, primary_key=True),
    Column("user_id", Text, primary_key=True),
    Column("link", Text, primary_key=True),
    Column("issuer", Text, nullable=False),
    Column("list_keys", JSON, nullable=False),  # from the signed ids, for the class's list
    Column("learner", Text, nullable=False, index=True),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),  # it rises each time that the score is queued
    Column("send_at", Double, index=True),  # only while the score is waiting
    Column("leased_until", Double, nullable=False),  # while one worker is sending it
    Column("tried_at", Double, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("sent", Text, nullable=False),  # what the platform is known to hold
    Column("problem", Text, nullable=False),
    # The scores of ours that the platform may hold, one on each line.
    Column("posted", Text, nullable=False, server_default=""),
)

# The tables whose rows belong to one member of a class.
OF_A_LEARNER = (
    *(workspaces, events, ballots, respondents, marks),
    *(overrides, extra_codes, lti_students),
)
# The other tables whose rows belong to one class.
OF_A_CLASS = (
    *(members, surveys, votes, class_lists, uploads),
    *(roster_entries, roster_keys, lti_links, lti_staff),
)

# Classes that nobody can open any more, and whose work is still being deleted.
deleted_classes = Table("deleted_classes", metadata, Column("id", Text, primary_key=True))

# Resume codes and instructor keys that no longer work, so that their holders can be told why.
revoked = Table(
    "revoked",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("holder", Text, nullable=False),  # the id of the member or the class
    Column("reason", Text, nullable=False),
    Column("at", Double, nullable=False),
)

# `forgiven_at` is when a guesser's wrong guesses will have stopped counting against them.
guesses = Table(
    "guesses",
    metadata,
    Column("guesser", Text, primary_key=True),
    Column("forgiven_at", Double, nullable=False),
)
