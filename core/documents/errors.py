"""Each way in which a club's documents, links and files can say no."""

from core.errors import N_, Refusal


class NotKeeper(Refusal):
    code = "not_keeper"
    template = N_("Only the club’s keeper can do that.")


class MatchWithBots(Refusal):
    code = "match_with_bots"
    template = N_("A match with bots doesn’t count for a club.")


class UnknownClubMatch(Refusal):
    code = "unknown_match"
    template = N_("The club has no such match.")


class MatchRemoved(Refusal):
    code = "match_removed"
    template = N_("The club’s keeper has removed this match, and only the keeper can bring it back.")


class UnknownDocument(Refusal):
    code = "unknown_document"
    template = N_("This Bones doesn’t know what {key} is. It may need an update.")


class MisfiledDocument(Refusal):
    code = "misfiled_document"
    template = N_("What {key} holds doesn’t belong under that name.")


class DocumentTooLarge(Refusal):
    code = "document_too_large"
    template = N_("{key} is over a club’s limit of {kilobytes} kB.")


class TooManyVersions(Refusal):
    code = "too_many_versions"
    template = N_("{key} has been changed {most} times, which is the limit.")


class OtherClub(Refusal):
    code = "other_club"
    template = N_("This is from another club, {theirs}. Yours is {ours}.")


class LinkCutShort(Refusal):
    code = "link_cut_short"
    template = N_("This link has lost its end. Copy all of it, or ask for it again.")


class LinkDamaged(Refusal):
    code = "link_damaged"
    template = N_("This link was damaged on its way. Ask for it again.")


class LinkTooLarge(Refusal):
    code = "link_too_large"
    template = N_("This link holds more than a link may. Ask for the results as a file.")
