"""`bones backup` and `bones restore`."""

from pathlib import Path
from typing import Annotated

import typer

from server.cli.options import DatabaseOption, DataOption
from server.errors import SetupError
from server.process.settings import default_data_dir


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The SQLite file to write.")],
    data: DataOption = None,
    database: DatabaseOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Write over the file if it exists.")] = False,
) -> None:
    """Copy the server's database to a file. The server can keep running."""
    from server.store.backup import back_up, disposing
    from server.store.engine import describe, engine_for

    with disposing(engine_for(database, data or default_data_dir(), create=False)) as source:
        counts = back_up(source, file, replace=replace)
    typer.echo(f"Backed up {describe(source)} to {file}: {_describe_counts(counts)}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file from `bones backup`.")],
    data: DataOption = None,
    database: DatabaseOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Delete what the database holds now.")] = False,
) -> None:
    """Put a backup into the database of a server that is stopped."""
    from server.store import restore as restoring
    from server.store.backup import disposing
    from server.store.engine import describe, engine_for

    folder = data or default_data_dir()
    with restoring.open_backup(file) as checked:
        try:
            if database is None:
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise SetupError(f"Can't make {folder}: {error.strerror}.") from error
        with disposing(engine_for(database, folder, create=True, may_be_empty=True)) as target:
            restoring.restore(checked, target, replace=replace)
    typer.echo(f"Restored {file} to {describe(target)}: {_describe_counts(checked.counts)}.")


def _describe_counts(counts: dict[str, int]) -> str:
    amounts = {kind: counts.get(kind, 0) for kind in ("table", "score", "tournament")}
    if "club" in counts:
        amounts["club"] = counts["club"]
    return ", ".join(f"{amount} {kind}{'' if amount == 1 else 's'}" for kind, amount in amounts.items())
