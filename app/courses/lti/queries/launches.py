"""Accept each launch from a platform once, and find the class and the student that it is for."""

import time
from contextlib import suppress

from sqlalchemy import Connection, select
from sqlalchemy.exc import IntegrityError

from app.courses.assignment import Member, Participation, Role, instructor, require_room
from app.courses.lti.platforms import LAUNCH_SECONDS, Delivery, Launch, Link
from app.courses.lti.queries import score_queue
from app.courses.queries import classes
from app.courses.roster.queries import entries, members
from app.db.database import Database
from app.db.schema import lti_launches, lti_links, lti_platforms, lti_staff, lti_students
from app.digests import digest
from app.parsing.words import folded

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


def launchable(db: Database, *class_ids: str) -> set[str]:
    """Those of these classes that a link opens. A removed platform's links open nothing."""
    query = select(lti_links.c.class_id).where(
        lti_links.c.class_id.in_(class_ids), lti_links.c.platform.in_(select(lti_platforms.c.id))
    )
    with db.read() as connection:
        return set(connection.scalars(query))


def class_key(db: Database, link: Link) -> str:
    with db.read() as connection:
        return str(connection.scalar(select(lti_links.c.class_key).filter_by(id=link.id)) or "")


def connect(db: Database, launch: Launch, class_id: str, key: str) -> None:
    """Let the launch's link open the class, unless it opens one already."""
    new = Link(
        launch.link, launch.platform, class_id, launch.title, launch.line_item, launch.can_read
    )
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
    now = link._replace(title=launch.title)
    if launch.line_item:
        now = now._replace(line_item=launch.line_item, can_read=launch.can_read)
    if now == link:
        return
    with db.write() as connection:
        classes.lock(connection, link.class_id)
        update = lti_links.update().filter_by(id=link.id, class_id=link.class_id)
        connection.execute(update.values(now._asdict()))
        if now.line_item != link.line_item:
            score_queue.queue_again(connection, link, list(Delivery))


def enroll(db: Database, link: Link, launch: Launch, held_code: str, new_code: str) -> str:
    """The resume code for the launch's student, who is added to the class if they are new.

    It is the code that their browser holds, if that is theirs already.
    """
    held = members.with_resume_code(db, held_code)

    def write(connection: Connection) -> str:
        learner = _find_or_add(connection, link, launch, held)
        entries.claim_any(connection, link.class_id, learner, launch.list_keys)
        if held and held.member.id == learner:
            return held_code
        members.add_extra_code(connection, link.class_id, learner, digest(new_code))
        return new_code

    return db.transact(write)


def _find_or_add(
    connection: Connection, link: Link, launch: Launch, held: Participation | None
) -> str:
    assignment = classes.lock(connection, link.class_id)
    account = _student_account(link, launch)
    rows = connection.execute(select(lti_students).filter_by(**account)).all()
    if rows:
        learner = str(rows[0].learner)
    elif (
        held
        and held.assignment.id == assignment.id
        and _is_same_person(connection, held.member, launch)
    ):
        learner = held.member.id
    else:
        require_room(members.count(connection, link.class_id))
        learner = members.insert(connection, assignment, launch.name, None).id
    if link.id in (row.link for row in rows):
        # The platform may have lost the score, as Moodle does when a course is reset.
        score_queue.queue_again(connection, link, list(Delivery), learner)
    else:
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
        members.note_change(connection, learner, in_score=True)  # they may have work already
    return learner


def _student_account(link: Link, launch: Launch) -> dict[str, str]:
    return {"class_id": link.class_id, "issuer": launch.issuer, "user_id": launch.user_id}


def _student_id(connection: Connection, link: Link, launch: Launch) -> str | None:
    query = select(lti_students.c.learner).filter_by(**_student_account(link, launch))
    found: str | None = connection.scalar(query)
    return found


def note_staff(db: Database, link: Link, launch: Launch) -> Member | None:
    """Gives the student that this person has been until now, if they are new among the staff."""
    row = {"class_id": link.class_id, "account": launch.account}
    with db.read() as connection:
        if connection.scalar(select(lti_staff.c.account).filter_by(**row)):
            return None
        learner = _student_id(connection, link, launch)
    with suppress(IntegrityError), db.write() as connection:
        classes.lock(connection, link.class_id)
        connection.execute(lti_staff.insert(), row | {"name": launch.name})
    participation = members.with_id(db, learner) if learner else None
    return participation.member if participation else None


def is_staff_only(db: Database, link: Link, launch: Launch) -> bool:
    """Whether this person has opened a link of the course as staff, and is not yet a student here.

    Moodle's “Switch role to Student” sends the role Learner, and no other sign.
    """
    with db.read() as connection:
        is_staff = connection.scalar(select(lti_staff.c.account).filter_by(account=launch.account))
        return bool(is_staff) and not _student_id(connection, link, launch)


def staff(db: Database, class_id: str) -> dict[str, str]:
    """The names of those who have opened the class as staff, by account."""
    query = select(lti_staff).filter_by(class_id=class_id).order_by(lti_staff.c.name)
    with db.read() as connection:
        return {row.account: row.name for row in connection.execute(query)}


def forget_staff(db: Database, class_id: str, account: str) -> None:
    """In every class of their course."""
    if account in staff(db, class_id):
        with db.write() as connection:
            connection.execute(lti_staff.delete().filter_by(account=account))


def enter_preview(db: Database, link: Link, code: str) -> None:
    """Let this resume code open the class as the instructor's preview, which counts for nothing."""
    with db.write() as connection:
        previewer = instructor(classes.lock(connection, link.class_id), Role.PREVIEW)
        members.add_extra_code(connection, link.class_id, previewer.id, digest(code))


def is_own_seat(db: Database, member: Member, launch: Launch) -> bool:
    """Whether this member, of any class, is the person of the launch."""
    account = {"learner": member.id, "issuer": launch.issuer, "user_id": launch.user_id}
    with db.read() as connection:
        has_account = connection.scalar(select(lti_students.c.link).filter_by(**account))
        return bool(has_account) or _is_same_person(connection, member, launch)


def _is_same_person(connection: Connection, member: Member, launch: Launch) -> bool:
    """A browser may be shared, so its student must also have the signed id or the signed name."""
    has_account = connection.scalar(select(lti_students.c.link).filter_by(learner=member.id))
    if has_account or member.role != Role.STUDENT:
        return False
    entry = entries.held_by(connection, member.id)
    own, signed = entry.keys if entry else set(), set(launch.list_keys)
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
