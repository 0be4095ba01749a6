"""Delete each upload that nobody has confirmed or discarded, because it may hold other grades."""

import time
from contextlib import suppress

from sqlalchemy import exists, select

from app.db.database import Unavailable
from app.db.schema import uploads
from app.db.upkeep import Upkeep

UPLOAD_SECONDS = 3600  # the review page says “an hour”


class UploadExpiry(Upkeep):
    """Each worker has one. It has no thread until there is an upload."""

    seconds = 60

    def start_if_needed(self) -> None:
        with suppress(Unavailable), self.db.read() as connection:
            if not connection.scalar(select(uploads.c.id).limit(1)):
                return
        self.start()

    def work(self) -> None:
        is_old = uploads.c.at < time.time() - UPLOAD_SECONDS
        with self.db.read() as connection:
            if not connection.scalar(select(exists().where(is_old))):
                return
        with self.db.write() as connection:
            connection.execute(uploads.delete().where(is_old))
        self.db.truncate_log()
