"""Back up and Restore, for a server that is running."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from server.api.refusals import BodyTooLarge
from server.errors import SetupError
from server.host.games import Games
from server.process.settings import ServerSettings
from server.store.backup import back_up, disposing
from server.store.engine import engine_for
from server.store.restore import Backup, open_backup, restore

MAX_BACKUP = 2_000_000_000


def dated(name: str) -> str:
    return f"{name}-{datetime.now().astimezone():%Y-%m-%d-%H%M%S}.sqlite3"


def write_backup(settings: ServerSettings, file: Path) -> None:
    with disposing(engine_for(settings.database, settings.data_dir, create=False)) as source:
        back_up(source, file, replace=False)


async def restore_upload(settings: ServerSettings, games: Games, upload: AsyncIterator[bytes]) -> Path:
    """Gives the backup of what it replaced. Play goes on until the upload has proved to be whole."""
    with TemporaryDirectory(prefix="bones-upload-") as folder, ExitStack() as stack:
        file = Path(folder, "upload")
        await _save(upload, file)
        try:
            backup = await asyncio.to_thread(stack.enter_context, open_backup(file))
        except SetupError as error:
            raise SetupError(str(error).replace(str(file), "that file")) from error
        async with games.closed():
            return await asyncio.to_thread(_replace_database, settings, backup)


async def _save(upload: AsyncIterator[bytes], file: Path) -> None:
    try:
        with file.open("wb") as saved:
            async for chunk in upload:
                if saved.tell() + len(chunk) > MAX_BACKUP:
                    raise BodyTooLarge(most=MAX_BACKUP)
                saved.write(chunk)
    except OSError as error:
        raise SetupError(f"Can't write to the temporary folder: {error.strerror}.") from error


def _replace_database(settings: ServerSettings, backup: Backup) -> Path:
    name = Path(dated("before-restore"))
    earlier = len(list(settings.data_dir.glob(f"{name.stem}*")))
    kept = settings.data_dir / (name.with_stem(f"{name.stem}-{earlier}") if earlier else name)
    write_backup(settings, kept)
    with disposing(engine_for(settings.database, settings.data_dir, create=False)) as target:
        restore(backup, target, replace=True)
    return kept
