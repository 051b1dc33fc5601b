"""Each way in which a team list can be refused, by name."""

from core.errors import N_, Refusal


class NeedsServer(Refusal):
    code = "needs_server"
    template = N_("An .xlsx file needs a Bones server. Save it as CSV, or copy its cells and paste them.")


class OldExcel(Refusal):
    code = "old_excel"
    template = N_("This is an old .xls or Office file, or has a password. Save it as CSV or plain .xlsx.")


class OtherFormat(Refusal):
    code = "other_format"
    template = N_("Teams can't be read from this {kind} file. Save the list as CSV, or paste the names.")


class NotAList(Refusal):
    code = "not_a_list"
    template = N_("This file isn't text or a spreadsheet. Save the list as CSV, or paste the names.")


class DamagedWorkbook(Refusal):
    code = "damaged_workbook"
    template = N_("The .xlsx file is damaged. Save it again, or copy its cells and paste them.")


class WorkbookTooLarge(Refusal):
    code = "workbook_too_large"
    template = N_("The workbook unpacks to over {megabytes} MB. Copy the list into a file of its own.")


class TooComplex(Refusal):
    code = "too_complex"
    template = N_("The file takes over {seconds} s or {megabytes} MB to read. Copy the list and paste it.")


class TooManyRows(Refusal):
    code = "too_many_rows"
    template = N_("The list has more than the limit of {most} rows.")


class TooManyColumns(Refusal):
    code = "too_many_columns"
    template = N_("Line {line} has more than the limit of {most} columns.")


class ListTooLong(Refusal):
    code = "list_too_long"
    template = N_("The list has {teams} teams, and the limit is {most}.")


class NoTeams(Refusal):
    code = "no_teams"
    template = N_("No teams were found. Put one on each line: its name, then its two players.")


class NameTooLong(Refusal):
    code = "name_too_long"
    template = N_("Line {line}: “{name}” is longer than a name can be, which is {most} characters.")


class TooManyPlayers(Refusal):
    code = "too_many_players"
    template = N_("Line {line} gives a team more than two players: {players}.")


class UnclearColumns(Refusal):
    code = "unclear_columns"
    template = N_(
        "Line {line} has {count} names, so it is unclear which are the players. "
        "Add a first line of headings, such as: Team, Player 1, Player 2."
    )


class TwoTeamColumns(Refusal):
    code = "two_team_columns"
    template = N_("Line {line} names two teams, “{one}” and “{other}”. Keep one column of teams.")


class OpenQuote(Refusal):
    code = "open_quote"
    template = N_("Line {line} has a quotation mark that is never closed.")
