"""Accept each launch from a platform once, and find the class and the student that it is for."""

import time
from contextlib import suppress

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from app.classes.classroom import Enrollment, Member, Role, require_room
from app.classes.codes import digest
from app.classes.platforms import LAUNCH_SECONDS, Delivery, Launch, Link
from app.parsing.words import folded
from app.store import classes, members, places, score_queue
from app.store.database import Database
from app.store.schema import lti_launches, lti_links, lti_students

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
    query = _LINKS.where(lti_links.c.class_id.in_(class_ids)).order_by(lti_links.c.id)
    with db.read() as connection:
        return list(map(Link._make, connection.execute(query).all()))


def class_key(db: Database, link: Link) -> str:
    with db.read() as connection:
        return str(connection.scalar(select(lti_links.c.class_key).filter_by(id=link.id)) or "")


def connect(db: Database, launch: Launch, class_id: str, key: str) -> None:
    """Let the launch's link open the class, unless it opens one already."""
    new = Link(launch.link, launch.platform, class_id, launch.title, launch.line_item)
    with suppress(IntegrityError), db.write() as connection:
        classes.lock(connection, class_id)
        connection.execute(lti_links.insert(), new._asdict() | {"class_key": key})
        # Another class may have sent scores by this link since this one did.
        score_queue.queue_again(connection, new, list(Delivery))


def disconnect(db: Database, class_id: str, link_id: str) -> None:
    """Its students stay known, so that they find their work if it is connected again."""
    with db.write() as connection:
        classes.lock(connection, class_id)
        connection.execute(lti_links.delete().filter_by(id=link_id, class_id=class_id))
        score_queue.class_changed(connection, class_id)


def refresh(db: Database, link: Link, launch: Launch) -> None:
    """A link may be renamed, or be given its column in the gradebook, at any time."""
    line_item = launch.line_item or link.line_item
    if (launch.title, line_item) == (link.title, link.line_item):
        return
    with db.write() as connection:
        classes.lock(connection, link.class_id)
        update = lti_links.update().filter_by(id=link.id)
        connection.execute(update.values(title=launch.title, line_item=line_item))
        if line_item != link.line_item:
            score_queue.queue_again(connection, link, list(Delivery))


def enroll(db: Database, link: Link, launch: Launch, held_code: str, new_code: str) -> str:
    """The resume code for the launch's student, who is added to the class if they are new.

    It is the code that their browser holds, if that is theirs already.
    """
    held = members.with_resume_code(db, held_code)

    def write(connection: Connection) -> str:
        learner = _find_or_add(connection, link, launch, held)
        places.claim_any(connection, link.class_id, learner, launch.list_keys)
        if held and held.member.id == learner:
            return held_code
        members.add_extra_code(connection, link.class_id, learner, digest(new_code))
        return new_code

    return db.transact(write)


def _find_or_add(
    connection: Connection, link: Link, launch: Launch, held: Enrollment | None
) -> str:
    classroom = classes.lock(connection, link.class_id)
    account = {"class_id": link.class_id, "issuer": launch.issuer, "user_id": launch.user_id}
    rows = connection.execute(select(lti_students).filter_by(**account)).all()
    if rows:
        learner = str(rows[0].learner)
    elif (
        held
        and held.classroom.id == classroom.id
        and _is_same_person(connection, held.member, launch)
    ):
        learner = held.member.id
    else:
        require_room(members.count(connection, link.class_id))
        learner = members.insert(connection, classroom, launch.name, None).id
    if link.id not in (row.link for row in rows):
        row = account | {"link": link.id, "learner": learner, "list_keys": launch.list_keys}
        unsent = {
            "version": 0,
            "leased_until": 0,
            "tried_at": 0,
            "tries": 0,
            "sent": "",
            "problem": "",
        }
        connection.execute(lti_students.insert(), row | unsent | {"status": Delivery.NOTHING})
        score_queue.student_changed(connection, learner)  # they may have work already
    return learner


def _is_same_person(connection: Connection, member: Member, launch: Launch) -> bool:
    """A browser may be shared, so its student must also have the signed id or the signed name."""
    has_account = connection.scalar(select(lti_students.c.link).filter_by(learner=member.id))
    if has_account or member.role != Role.STUDENT:
        return False
    place = places.held_by(connection, member.id)
    own, signed = place.keys if place else set(), set(launch.list_keys)
    if own & signed:
        return True
    addresses_differ = all(any("@" in key for key in keys) for keys in (own, signed))
    return not addresses_differ and folded(member.name) == folded(launch.name)


def list_keys(db: Database, class_id: str) -> dict[str, list[str]]:
    """For each student who came by a launch, the keys of the place that should be theirs."""
    with db.read() as connection:
        return read_list_keys(connection, class_id)


def read_list_keys(connection: Connection, class_id: str) -> dict[str, list[str]]:
    query = select(lti_students.c.learner, lti_students.c.list_keys).filter_by(class_id=class_id)
    return {row.learner: row.list_keys for row in connection.execute(query)}


def came_by_launch(db: Database, learner: str) -> bool:
    with db.read() as connection:
        return bool(connection.scalar(select(lti_students.c.link).filter_by(learner=learner)))
