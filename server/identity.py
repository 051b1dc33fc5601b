"""What makes a server the same one at any address: its id, and its proof that it gave a token."""

from collections.abc import Iterator
from urllib.parse import urlsplit

from sqlmodel import Session, col, select
from starlette.requests import Request

from core import codec
from core.messages import proof
from core.tournament.limits import TABLES
from server.api.services import Services
from server.api.tokens import TokenIssuer, fingerprint
from server.clubs.service import ClubService
from server.process.addresses import is_own_computer
from server.store.models import Club, ClubMember, Code, Score, TableChange, TournamentHead, TournamentRenewal
from server.tables.state import Person, Setup
from server.tournaments.keys import ORGANISER, derive_token


def server_id(issuer: TokenIssuer) -> str:
    """It comes from the tokens' secret, and so goes wherever a backup does."""
    return issuer.derive("server id")[:32]


async def answer(request: Request, question: proof.Question) -> proof.Answer:
    services: Services = request.app.state.services
    is_own = _is_own_address(request, question.address)

    def find(session: Session) -> str | None:
        given = _tokens_given(session, services.issuer, request.app.state.clubs, question.code_start)
        return next((token for token in given if token and proof.is_about(question, token)), None)

    is_start = len(question.code_start) == proof.CODE_START and question.code_start.isalnum()
    token = await services.database.read_with(find) if is_start else None
    signature = token and proof.sign_answer(question, token, is_own_address=is_own)
    return proof.Answer(server_id(services.issuer), is_own, signature)


def _is_own_address(request: Request, address: str) -> bool:
    """The one in its links, or that of the socket which took this request. Headers are anyone's words."""
    own = [request.app.state.public_url or ""]
    (host, port), client = request.scope["server"], request.scope["client"][0]
    # A tunnel's visitors arrive on loopback, which to each of them means their own device.
    if not is_own_computer(host) or is_own_computer(client):
        names = [f"[{host}]" if ":" in host else host, *(["localhost"] if is_own_computer(host) else [])]
        own += [f"{request.scope['scheme']}://{name}:{port}" for name in names]
    try:
        return _plain(address) in map(_plain, filter(None, own))
    except ValueError:
        return False


def _plain(address: str) -> tuple[object, ...]:
    parts = urlsplit(address)
    port = parts.port or (443 if parts.scheme == "https" else 80)
    return parts.scheme, parts.username, parts.hostname, port, parts.path.rstrip("/")


def _tokens_given(session: Session, issuer: TokenIssuer, clubs: ClubService, start: str) -> Iterator[str]:
    """As hashes. Replaced ones count, since the request that replaced one may be repeated with it."""
    for code in session.exec(select(Code.code).where(col(Code.code).between(start, f"{start}ZZZ"))).all():
        if score := session.get(Score, code):
            yield score.token
        elif club := session.get(Club, code):
            yield from (club.key, club.previous_key, fingerprint(clubs.invitation(club)))
            yield from map(fingerprint, clubs.later_keys(club.key))
            yield from session.exec(select(ClubMember.token).filter_by(code=code)).all()
        elif session.get(TournamentHead, code):
            renewals = session.exec(select(TournamentRenewal).filter_by(code=code)).all()
            keys = [(one.holder, one.generation) for one in renewals] + [(h, 0) for h in (ORGANISER, *TABLES)]
            yield from (fingerprint(derive_token(issuer, code, *key)) for key in keys)
        else:
            setups = select(TableChange.setup).filter_by(code=code).where(col(TableChange.setup).is_not(None))
            for text in session.exec(setups.order_by(col(TableChange.version).desc())).all():
                setup = codec.loads(Setup, text or "")
                yield from (
                    one.token for one in (*setup.occupants, *setup.latecomers) if isinstance(one, Person)
                )
