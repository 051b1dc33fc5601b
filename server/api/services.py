"""The collaborators that each group of routes is given."""

from server.api.codes import Codes
from server.api.limits import Limiter
from server.api.streams import Streams
from server.api.tokens import TokenIssuer
from server.store.database import Database
from server.store.peers import Peers


class Services:
    def __init__(self, database: Database, limiter: Limiter) -> None:
        self.database = database
        self.peers = Peers(database)
        self.limiter = limiter
        self.issuer = TokenIssuer(database.key)
        self.codes = Codes(database, self.peers, self.limiter, self.issuer)
        self.streams = Streams(self.limiter)
