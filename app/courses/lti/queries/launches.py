"""Accept each launch from a platform once, and find its course and its assignment."""

import time
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Connection, exists, select
from sqlalchemy.exc import IntegrityError

from app.courses.assignment import course_of, on_schedule
from app.courses.lti.platforms import LAUNCH_SECONDS, Delivery, Launch, Link
from app.courses.lti.queries import score_queue
from app.courses.queries import assignments, courses
from app.db import schema
from app.db.database import Database
from app.db.schema import lti_contexts, lti_launches, lti_links, lti_platforms

_LINKS = select(*(lti_links.c[name] for name in Link._fields))


def accept(db: Database, state: str, launch: Launch) -> bool:
    """False if the login with this state has had its launch already."""
    now = time.time()
    try:
        with db.write() as connection:
            connection.execute(
                lti_launches.delete().where(lti_launches.c.at < now - LAUNCH_SECONDS)
            )
            connection.execute(
                lti_launches.insert(), {"state": state, "launch": launch._asdict(), "at": now}
            )
    except IntegrityError:
        return False
    return True


def accepted(db: Database, state: str) -> Launch | None:
    is_recent = lti_launches.c.at >= time.time() - LAUNCH_SECONDS
    query = select(lti_launches.c.launch).filter_by(state=state).where(is_recent)
    with db.read() as connection:
        stored = connection.scalar(query)
    return Launch(**stored) if stored else None


def link(db: Database, id: str) -> Link | None:
    with db.read() as connection:
        row = connection.execute(_LINKS.filter_by(id=id)).first()
    return Link._make(row) if row else None


def links_of(db: Database, *class_ids: str) -> list[Link]:
    query = _LINKS.where(lti_links.c.assignment_id.in_(class_ids)).order_by(lti_links.c.id)
    with db.read() as connection:
        return list(map(Link._make, connection.execute(query).all()))


def launchable(db: Database, course_ids: Collection[str]) -> set[str]:
    """Those of these courses that a link opens. A removed platform's links open nothing."""
    query = (
        select(schema.assignments.c.course_id)
        .join(lti_links)
        .where(
            schema.assignments.c.course_id.in_(course_ids),
            lti_links.c.platform.in_(select(lti_platforms.c.id)),
        )
    )
    with db.read() as connection:
        return set(connection.scalars(query))


def course_for(db: Database, launch: Launch) -> str:
    """The id of the course that the launch's course in the platform opens, or an empty string."""
    with db.read() as connection:
        return _course_for(connection, launch)


def _course_for(connection: Connection, launch: Launch) -> str:
    return str(
        connection.scalar(select(lti_contexts.c.course_id).filter_by(id=launch.context)) or ""
    )


def connect_course(connection: Connection, launch: Launch, course_id: str) -> None:
    """Nothing changes if the launch's course opens one already. The lock must be held."""
    if not _course_for(connection, launch):
        connection.execute(lti_contexts.insert(), {"id": launch.context, "course_id": course_id})


def connect(db: Database, launch: Launch, assignment_id: str) -> None:
    """Let the launch's link open the assignment, unless it opens one already."""
    new = Link(
        launch.link, launch.platform, assignment_id, launch.title, launch.line_item, launch.can_read
    )
    with suppress(IntegrityError), db.write() as connection:
        assignments.lock(connection, assignment_id)
        connection.execute(lti_links.insert(), new._asdict())
        # Another assignment may have sent scores by this link since this one did.
        score_queue.queue_again(connection, new, list(Delivery))


def connect_picked(db: Database, launch: Launch) -> Link | None:
    """A link that was picked needs no setting up. It can open only its own context's course."""
    if launch.origin and (course_id := course_for(db, launch)):
        for each in on_schedule(assignments.of_course(db, course_id)):
            if each.origin == launch.origin:
                connect(db, launch, each.id)
    return link(db, launch.link)


def disconnect(db: Database, assignment_id: str, link_id: str) -> None:
    """Its students stay known, so that they find their work if it is connected again.

    With the course's last link goes its context, so that another course can be chosen.
    """
    course_id = course_of(assignment_id)
    has_link = exists().where(
        lti_links.c.assignment_id == schema.assignments.c.id,
        schema.assignments.c.course_id == course_id,
    )
    with db.write() as connection:
        assignments.lock(connection, assignment_id)
        if connection.execute(
            lti_links.delete().filter_by(id=link_id, assignment_id=assignment_id)
        ).rowcount:
            connection.execute(
                lti_contexts.delete().filter_by(course_id=course_id).where(~has_link)
            )
        score_queue.assignment_changed(connection, assignment_id)


def refresh(db: Database, link: Link, launch: Launch) -> Link:
    """A link may be renamed, or be given its column in the gradebook, at any time."""
    now = link._replace(title=launch.title)
    if launch.line_item or launch.has_no_points:
        now = now._replace(line_item=launch.line_item, can_read=launch.can_read)
    if now == link and course_for(db, launch):
        return now

    def write(connection: Connection) -> None:
        course = courses.lock(connection, course_of(link.assignment_id))
        connect_course(connection, launch, course.id)
        update = lti_links.update().filter_by(id=link.id, assignment_id=link.assignment_id)
        connection.execute(update.values(now._asdict()))
        if now.line_item != link.line_item:
            score_queue.queue_again(connection, link, list(Delivery))

    db.transact(write)
    return now
