"""The tables as they stand at REVISION. A test holds this file to the migrations."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

REVISION = "0005"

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
    Column("version", Integer, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("credited", Boolean, nullable=False),
    Column("revealed", Boolean, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("wrong", Integer, nullable=False),
    Column("tasks_done", Text, nullable=False),  # ids, with spaces between them
    Column("updated", Double, nullable=False),
    Column("state", JSON, nullable=False),  # the text of each field
    Column("last_valid", JSON, nullable=False),  # of each number setting
    # The undo history, what each tab has sent and had refused, and who changed each field.
    Column("journal", JSON, nullable=False),
    # What the edits made while the page was closed will add to the record.
    Column("deferred", JSON(none_as_null=True)),
    Index("workspaces_by_class", "class_id"),
)

# Attempts, votes, hints and reveals.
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
    Column("question", Text, nullable=False),
    Column("stage", Text, nullable=False),
    # The assistants' key is derived from the instructor's key and this salt.
    Column("assistant_salt", Text, nullable=False),
    Column("assistant_hash", Text),
    # How many have ever joined, so that a removed student's number is not given out again.
    Column("joined", Integer, nullable=False),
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
    Index("members_by_class", "class_id", "number"),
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
)

# The tables whose rows belong to one member of a class.
OF_A_LEARNER = (workspaces, events, ballots, respondents, marks)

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
