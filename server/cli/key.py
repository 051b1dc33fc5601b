"""`bones key`."""

from typing import Annotated
from urllib.parse import urlsplit

import typer

from core.table.public import tidy_code
from core.text.links import app_link
from server.cli.options import AppUrlOption, DatabaseOption, DataOption
from server.errors import SetupError
from server.process.settings import ServerSettings, default_data_dir, lasting_address


def key(
    code: Annotated[str | None, typer.Argument(help="The tournament's code. Leave out to list them.")] = None,
    data: DataOption = None,
    database: DatabaseOption = None,
    app_url: AppUrlOption = None,
) -> None:
    """Print the link that opens a tournament's desk with the organiser's key."""
    from sqlmodel import Session

    from server.process.addresses import is_own_computer, saved_urls
    from server.store.engine import open_engine
    from server.tournaments.recovery import current_key, list_tournaments

    lasting = lasting_address(app_url) if app_url else None
    settings = ServerSettings(data_dir=data or default_data_dir(), database=database)
    with Session(open_engine(database, settings.data_dir, create=False)) as session:
        found = list_tournaments(session)
        if code is None:
            lines = [f"{each.code}  {each.created:%Y-%m-%d %H:%M}  {each.name}" for each in found]
            # A name is anyone's text, and must not send commands to the terminal.
            lines = ["".join(filter(str.isprintable, line)) for line in lines]
            typer.echo("\n".join(lines) or "This server has no tournaments.")
            return
        code = tidy_code(code)
        if all(each.code != code for each in found):
            raise SetupError(f"No tournament has the code {code}. `bones key` lists them.")
        token = current_key(session, code)
    for base in saved_urls(settings) or [settings.local_url]:
        # This computer's own copy needs no internet.
        is_own = is_own_computer(urlsplit(base).hostname or "")
        typer.echo(app_link(base, f"/t/{code}/key/{token}", None if is_own else lasting))
