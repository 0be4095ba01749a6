"""The platforms that the operator has registered, and the key with which this server signs."""

from collections.abc import Callable

from sqlalchemy import Connection, select

from app.courses.lti.platforms import Platform
from app.db.database import Database
from app.db.schema import lti_platforms, settings

_SELECT = select(*(lti_platforms.c[name] for name in Platform._fields))
_PRIVATE_KEY = "lti_private_key"


def registered(db: Database) -> list[Platform]:
    query = _SELECT.order_by(lti_platforms.c.issuer, lti_platforms.c.client_id)
    with db.read() as connection:
        return list(map(Platform._make, connection.execute(query).all()))


def with_id(db: Database, id: str) -> Platform | None:
    return next((platform for platform in registered(db) if platform.id == id), None)


def add(db: Database, platform: Platform) -> Platform:
    """One that is registered already gets the new addresses, and keeps its deployments."""
    with db.write() as connection:
        if row := connection.execute(_SELECT.filter_by(id=platform.id)).first():
            platform = platform._replace(
                deployments=sorted({*row.deployments, *platform.deployments}),
                service_urls=sorted({*row.service_urls, *platform.service_urls}),
            )
        connection.execute(lti_platforms.delete().filter_by(id=platform.id))
        connection.execute(lti_platforms.insert(), platform._asdict() | {"id": platform.id})
    return platform


def remove(db: Database, platform: Platform) -> None:
    """Its links and its waiting scores are kept, for when it is registered again."""
    with db.write() as connection:
        connection.execute(lti_platforms.delete().filter_by(id=platform.id))


def private_key(db: Database, generate: Callable[[], str]) -> str:
    """The first call makes it."""
    query = select(settings.c.value).filter_by(name=_PRIVATE_KEY)
    with db.read() as connection:
        if key := connection.scalar(query):
            return str(key)
    new = generate()

    def write(connection: Connection) -> str:
        if connection.scalar(query) is None:
            connection.execute(settings.insert(), {"name": _PRIVATE_KEY, "value": new})
        return str(connection.scalar(query))

    return db.transact(write)
