"""The tables as they stand at REVISION. A test holds this file to the migrations."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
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

REVISION = "0013"

metadata = MetaData()

# SQLite numbers rows by itself only in a column of type INTEGER.
RowNumber = BigInteger().with_variant(Integer, "sqlite")

# The conditions of partial indexes. SQLite uses one only for a query that has the same text.
IS_LIVE_LECTURE = "kind = 'lecture' AND state = 'open'"
HAS_EXTENSION = "extension IS NOT NULL"
HAS_MISTAKES = "mistakes != '' AND NOT other_problem"
IS_FIRST_TRY = """idea != '' AND "first" AND NOT after_reveal AND NOT other_problem"""


def _partial_index(name: str, condition: str, *columns: str, unique: bool = False) -> Index:
    where = text(condition)
    return Index(name, *columns, unique=unique, sqlite_where=where, postgresql_where=where)


def _part_of(table: str, *, key: bool = False, index: bool = False) -> Column[str]:
    """A column such as `course_id`. Its row is deleted with the row that it names."""
    parent = ForeignKey(f"{table}.id", ondelete="CASCADE")
    name = f"{table.removesuffix('s')}_id"
    return Column(name, Text, parent, primary_key=key, nullable=False, index=index)


def _of_a_member() -> ForeignKeyConstraint:
    """A visitor's work has no assignment, so the database does not look for its member."""
    member = ["members.id", "members.assignment_id"]
    return ForeignKeyConstraint(["learner", "assignment_id"], member, ondelete="CASCADE")


settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# Every edit reads five tables by their keys. Without row numbers, SQLite reads half as many pages.
courses = Table(
    "courses",
    metadata,
    Column("id", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("code", Text, nullable=False, unique=True),
    Column("zone", Text, nullable=False),
    Column("joining", Boolean, nullable=False),
    Column("list_rule", Text, nullable=False),
    Column("language", Text, nullable=False, server_default=""),
    # How many have ever joined, so that a removed student's number is not given out again.
    Column("joined", Integer, nullable=False),
    Column("opened_at", Double),  # when its staff last opened it, to within an hour
    Column("is_deleted", Boolean, nullable=False),  # while its work is being deleted
    sqlite_with_rowid=False,
)

staff = Table(
    "staff",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("courses", index=True),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    # Their account on a platform. It is empty if a platform has handed out their link, but has
    # not said whose it is.
    Column("person", Text, index=True),
    Column("added_at", Double, nullable=False),
)

# A staff member's own link, which does not expire, and a key for each launch from a platform.
staff_keys = Table(
    "staff_keys",
    metadata,
    Column("hash", Text, primary_key=True),
    _part_of("staff", index=True),
    Column("expires", Double),
)

enrollments = Table(
    "enrollments",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("courses"),
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("role", Text, nullable=False),
    Column("person", Text),  # their account on a platform
    Column("signed_keys", Text, nullable=False),  # their ids there, with spaces between them
    Column("claim", Text, nullable=False),  # the id that they claim, while it waits for the staff
    Column("merged_ids", Text, nullable=False),  # with spaces between them
    UniqueConstraint("course_id", "person", name="enrollments_once"),
    Index("enrollments_by_course", "course_id", "number"),
    sqlite_with_rowid=False,
)

# A student's own code, and one for each launch, merged duplicate and approved request.
resume_codes = Table(
    "resume_codes",
    metadata,
    Column("hash", Text, primary_key=True),
    _part_of("enrollments", index=True),
    Column("at", Double, nullable=False),
    Column("expires", Double),
    Column("let_in_by", Text, nullable=False),  # an assistant's name, until an instructor confirms
    sqlite_with_rowid=False,
)

# A device that asks to be let back in. If it is approved, its hash becomes a resume code's.
resume_requests = Table(
    "resume_requests",
    metadata,
    Column("hash", Text, primary_key=True),
    _part_of("courses", index=True),
    Column("name", Text, nullable=False),
    Column("at", Double, nullable=False),
)

assignments = Table(
    "assignments",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("courses", index=True),
    Column("position", Integer, nullable=False),
    Column("title", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("state", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("plan", Text, nullable=False),  # JSON, which is parsed once for each text
    Column("policy", Text, nullable=False),  # the same
    Column("pace", Text, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("solutions", Boolean, nullable=False),
    Column("showing", Text, nullable=False),
    Column("results", Boolean, nullable=False),
    Column("question", Text, nullable=False),
    Column("stage", Text, nullable=False),
    Column("since", Double, nullable=False),
    _partial_index("one_live_lecture", IS_LIVE_LECTURE, "course_id", unique=True),
    sqlite_with_rowid=False,
)

# One enrollment in one assignment. Its id is the learner of their workspaces there.
members = Table(
    "members",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("assignments", index=True),
    _part_of("enrollments", index=True),
    Column("extension", Double),
    # By page, the share of its points that a merge would otherwise have taken away, as a text.
    Column("kept_shares", JSON(none_as_null=True)),
    # It rises with each change that a dashboard may show. See members.note_change.
    Column("revision", Integer, nullable=False, server_default="0"),
    Column("score_version", Integer, nullable=False, server_default="0"),
    Column("worked_in_pause", Boolean, nullable=False, server_default=false()),
    Column("worked_at", Double),
    Column("launched_at", Double),  # when they last came by this assignment's link in a platform
    # A cache of the score, and the versions that it is for. See grading/queries/summaries.py.
    Column("summary", Text, nullable=False, server_default=""),
    Column("summary_for", Text, nullable=False, server_default=""),
    UniqueConstraint("id", "assignment_id", name="members_once"),
    _partial_index("members_with_extension", HAS_EXTENSION, "assignment_id", "extension"),
    sqlite_with_rowid=False,
)

workspaces = Table(
    "workspaces",
    metadata,
    Column("learner", Text, primary_key=True),
    Column("activity", Text, primary_key=True),
    Column("assignment_id", Text),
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
    _of_a_member(),
    Index("workspaces_by_assignment", "assignment_id", "learner"),
    Index(
        "workspaces_credited",
        "learner",
        "credited",
        "activity",
        sqlite_where=text("credited = 1"),
        postgresql_where=text("credited"),
    ),
)

# Attempts, votes, hints and reveals, and in a course the finished tasks.
events = Table(
    "events",
    metadata,
    Column("id", RowNumber, primary_key=True),
    Column("learner", Text, nullable=False),
    Column("activity", Text, nullable=False),
    Column("assignment_id", Text),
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
    Column("idea", Text, nullable=False, server_default=""),  # an id
    _of_a_member(),
    UniqueConstraint("learner", "activity", "problem", "question", "answer", name="events_once"),
    Index("events_by_assignment", "assignment_id", "learner"),
    # The learning report reads these two, and never the table.
    _partial_index(
        "events_with_mistakes", HAS_MISTAKES, "assignment_id", "mistakes", "idea", "learner", "at"
    ),
    _partial_index(
        "first_tries", IS_FIRST_TRY, "assignment_id", "idea", "learner", "verdict", "at"
    ),
)

# Each student's latest vote in each round of a question that was put to the room.
ballots = Table(
    "ballots",
    metadata,
    Column("assignment_id", Text, primary_key=True),
    Column("page", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("learner", Text, primary_key=True),
    Column("typed", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("from_page", Boolean),  # true for an answer on the page that was counted as a vote
    _of_a_member(),
    Index("ballots_by_member", "learner", "assignment_id"),
)

# The furthest stage that each vote has reached.
votes = Table(
    "votes",
    metadata,
    _part_of("assignments", key=True),
    Column("page", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("reached", Text, nullable=False),
)

# Randomized replies are kept only as totals.
surveys = Table(
    "surveys",
    metadata,
    _part_of("assignments", key=True),
    Column("question", Text, primary_key=True),
    Column("yes", Integer, nullable=False),
    Column("total", Integer, nullable=False),
    Column("closed", Boolean, nullable=False),
)

# Who has replied, so that nobody is counted twice. It has no reply and no time.
respondents = Table(
    "respondents",
    metadata,
    Column("assignment_id", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    Column("learner", Text, primary_key=True),
    _of_a_member(),
    Index("respondents_by_member", "learner", "assignment_id"),
)

# What staff made of a student's writing.
marks = Table(
    "marks",
    metadata,
    Column("assignment_id", Text, primary_key=True),
    Column("page", Text, primary_key=True),
    Column("learner", Text, primary_key=True),
    Column("mark", Text, nullable=False),
    Column("text_id", Text, nullable=False),  # a fingerprint of the text that was marked
    Column("written_at", Double, nullable=False),
    Column("comment", Text, nullable=False),
    _of_a_member(),
    Index("marks_by_member", "learner", "assignment_id"),
)

overrides = Table(
    "overrides",
    metadata,
    Column("assignment_id", Text, primary_key=True),
    Column("learner", Text, primary_key=True),
    Column("points", JSON, nullable=False),  # fractions as texts, by page
    Column("note", Text, nullable=False),
    _of_a_member(),
    Index("overrides_by_member", "learner", "assignment_id"),
)

# Who changed a grade, and when. The name is kept, because its staff member can be removed.
grade_changes = Table(
    "grade_changes",
    metadata,
    Column("id", RowNumber, primary_key=True),
    Column("assignment_id", Text, nullable=False),
    Column("learner", Text, nullable=False),
    Column("staff_name", Text, nullable=False),
    Column("at", Double, nullable=False),
    Column("what", Text, nullable=False),
    Column("page", Text, nullable=False),
    Column("before", Text, nullable=False),
    Column("after", Text, nullable=False),
    _of_a_member(),
    Index("grade_changes_by_member", "learner", "assignment_id"),
)

# What is kept of the class list, apart from its rows.
class_lists = Table(
    "class_lists",
    metadata,
    _part_of("courses", key=True),
    Column("layout", JSON, nullable=False),
)

# A file that has been uploaded, until the instructor confirms or discards it, or it expires.
uploads = Table(
    "uploads",
    metadata,
    _part_of("courses", key=True),
    Column("id", Text, nullable=False),
    Column("cells", JSON, nullable=False),
    Column("file", LargeBinary),  # so that it can be read again in another encoding
    Column("at", Double, nullable=False),
)

# The rows of the class list. `holder` is the student who has claimed the place.
roster_entries = Table(
    "roster_entries",
    metadata,
    _part_of("courses", key=True),
    Column("id", Text, primary_key=True),
    Column("line", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("ids", JSON, nullable=False),  # the cells with which it can be claimed
    Column("cells", JSON, nullable=False),  # those that go back to the gradebook
    Column("holder", Text, ForeignKey("enrollments.id", ondelete="SET NULL"), unique=True),
)

roster_keys = Table(
    "roster_keys",
    metadata,
    Column("course_id", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("entry", Text, nullable=False),
    ForeignKeyConstraint(
        ["course_id", "entry"],
        ["roster_entries.course_id", "roster_entries.id"],
        ondelete="CASCADE",
    ),
    Index("roster_keys_by_entry", "course_id", "entry"),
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

# The assignment that a link in a platform's course opens.
lti_links = Table(
    "lti_links",
    metadata,
    Column("id", Text, primary_key=True),
    Column("platform", Text, nullable=False),
    _part_of("assignments", index=True),
    Column("title", Text, nullable=False),
    Column("line_item", Text, nullable=False),  # the address that takes its scores, if any
    # Whether Canvas lets us read the link's column.
    Column("can_read", Boolean, nullable=False, server_default=false()),
)


# Each student who has launched a link. It is also the queue of their scores.
lti_students = Table(
    "lti_students",
    metadata,
    Column("assignment_id", Text, primary_key=True),
    Column("user_id", Text, primary_key=True),
    Column("link", Text, primary_key=True),
    Column("learner", Text, nullable=False),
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
    _of_a_member(),
    Index("lti_students_by_member", "learner", "assignment_id"),
)

# The course that a course in a platform opens.
lti_contexts = Table(
    "lti_contexts",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("courses", index=True),
)

# Resume codes and staff keys that no longer work, so that their holders can be told why.
revoked = Table(
    "revoked",
    metadata,
    Column("hash", Text, primary_key=True),
    Column("holder", Text, nullable=False),  # the id of the enrollment or the staff member
    Column("course_id", Text, nullable=False, server_default=""),  # which may be deleted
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
