"""More lists of each kind, written for these tests in the manner of sign-up tools and chat apps.

Each holds the same three pairs. Max and Eva, where they appear, are not coming.
"""

import re

import pytest

from core.roster.reader import read_roster
from core.roster.rows import rows_of_text

PAIRS = [("Luis Mora", "Rita Vega"), ("Tom Hale", "Sue Kim"), ("Raúl Soto", "Inés Gil")]
NAMES = ["Capicúa", "Big Six", "Los Primos"]
ONE, TWO, THREE = (" & ".join(pair) for pair in PAIRS)
UNO, DOS, TRES = (" y ".join(pair) for pair in PAIRS)
A, B, C = (",".join((name, *pair)) for name, pair in zip(NAMES, PAIRS, strict=True))
TICKS = "A tick beside a team wasn't read as paid, since the list doesn't say what it means."
LATE = "Late Bones,Max Roy,Eva Lind"

KINDS = {
    "status": [
        f"Team,Player 1,Player 2,Status\n{A},Confirmed\n{LATE},Cancelled\n{B},Confirmed\n{C},Not cancelled",
        f"Equipo,Jugador 1,Jugador 2,Estado\n{A},Confirmado\n{B},Confirmado\n{LATE},En espera\n{C},",
        f'Team name,Captain,Partner,Will you attend?\n{A},Yes\n{LATE},"No, sorry"\n{B},Yes\n{C},Maybe',
        f"Equipo,Jugador 1,Jugador 2,Baja\n{A},\n{LATE},Sí\n{B},No\n{C},",
        f"Team,Player 1,Player 2,Payment status\n{A},Paid\n{B},Partially refunded\n{LATE},REFUNDED\n{C},Due",
        f"Equipo,Jugador 1,Jugador 2,Pago\n{A},Cancelado\n{B},Pendiente\n{LATE},Reembolsado\n{C},",
        f"{A},Confirmed\n{B},Confirmed\n{LATE},Withdrawn\n{C},Confirmed",
        f"Team,Player 1,Player 2\n{A}\n{B}\n{C}\nLate Bones (cancelled),Max Roy,Eva Lind",
    ],
    "waiting list": [
        f"*Torneo del sábado*\n1. {UNO}\n2. {DOS}\n3. {TRES}\n4.\n\n*Lista de espera*\n1. Max Roy y Eva Lind",
        f"{ONE}\n{TWO}\n{THREE}\n--- WAITING LIST ---\nMax Roy & Eva Lind",
        f"Team,Player 1,Player 2\n{A}\n{B}\n{C}\n,,\nReserves,,\n{LATE}",
        f"{UNO}\n{DOS}\n{TRES}\nSuplentes: Max Roy y Eva Lind",
        f"1) {ONE}\n2) {TWO}\n3) {THREE}\n4) Max Roy & Eva Lind (waitlist)",
        f"Can't make it:\nMax Roy & Eva Lind\n\nConfirmed:\n{ONE}\n{TWO}\n{THREE}",
        f"{ONE}\n{TWO}\n{THREE}\n\nWait list (in order):\nMax Roy & Eva Lind",
    ],
    "struck out": [
        f"1. {ONE}\n2. ~Max Roy & Eva Lind~\n3. {TWO}\n4. {THREE}",
        f"- {UNO}\n~~- Max Roy y Eva Lind~~\n- {DOS}\n- {TRES}",
        f"1. {UNO}\n2. {DOS}\n3. Max Roy y Eva Lind - no vienen\n4. {TRES}",
        f"1. Luis Mora & ~Old Partner~ Rita Vega\n2. {TWO}\n3. {THREE}\n4. ~Max Roy & Eva Lind~ (sick)",
    ],
    "a row for each slot": [
        "Order #,Order Date,First Name,Last Name,Email,Ticket Type,Attendee Status\n"
        + "".join(
            f"{7001 + n},2026-03-01,{name.replace(' ', ',')},p@example.org,Pair,{status}\n"
            for n, pair in enumerate([*PAIRS, ("Max Roy", "Eva Lind")])
            for name in pair
            for status in ["Refunded" if n == 3 else "Attending"]
        ),
        "Turno;Nombre;Apellidos;Correo\n"
        + "".join(f"Pareja {n};{p.replace(' ', ';')};\n" for n, pair in enumerate(PAIRS, 1) for p in pair)
        + "Pareja 4;;;\nPareja 4;;;",
        "Date,Slot,Name,Comment\n"
        + "".join(
            f"3/7/2026,Team {n},{pair[p]},\n" for p in (0, 1) for n, pair in zip("ABC", PAIRS, strict=True)
        ),
        "Buyer first name,Buyer last name,Attendee first name,Attendee last name,Which team are you on?\n"
        + "".join(
            f"Al,Bo,{p.replace(' ', ',')},{t}\n" for t, pair in zip(NAMES, PAIRS, strict=True) for p in pair
        ),
    ],
    "mirrored pairs": [
        "Marca temporal,Tu nombre,Nombre de tu pareja\n1/3/2026 9:00,Luis Mora,Rita Vega\n"
        "1/3/2026 9:05,rita vega,LUIS MORA\n1/3/2026 9:06,Tom Hale,Sue Kim\n"
        "1/3/2026 9:09,Raúl Soto,Inés Gil\n2/3/2026 9:09,Ines Gil,Raul Soto",
        "First name,Last name,Partner\nLuis,Mora,Rita Vega\nTom,Hale,Sue Kim\nSue,Kim,Tom Hale\n"
        "Raúl,Soto,Inés Gil",
        f"Team,Name,Teammate\n{A}\n{B}\nBig Six,Sue Kim,Tom Hale\n{C}",
        f"{ONE}\n{TWO}\nRita Vega & Luis Mora\n{THREE}",
    ],
    "long questions": [
        "Marca temporal,¿Cómo se llama tu equipo?,¿Quién es el primer jugador?,¿Quién es el segundo jugador?,"
        f"¿Cómo te enteraste del torneo?\n1/3/2026,{A},Radio\n1/3/2026,{B},Un amigo\n2/3/2026,{C},Cartel",
        "ID,Start time,Email,Name,Please tell us the name of your team,Full name of player one,"
        "Full name of player two (if known),Does any player need step-free access?\n"
        f"1,3/1/26 9:00,anonymous,,{A},No\n2,3/1/26 9:00,anonymous,,{B},Yes\n3,3/1/26 9:00,anonymous,,{C},No",
        "Timestamp,What's your name?,Do you have a partner?,Who are you playing with?\n"
        + "".join(f"3/1/2026 9:00,{one},Yes,{other}\n" for one, other in PAIRS),
        "Marca temporal,¿Cómo te llamas?,¿Con quién vas a jugar?,Teléfono de contacto\n"
        + "".join(f"1/3/2026,{one},{other},809-555-0100\n" for one, other in PAIRS),
        "Submitted at,Pick a fun team name!,List both players on your team\n"
        + "".join(f"2026-03-01,{name},{a} and {b}\n" for name, (a, b) in zip(NAMES, PAIRS, strict=True)),
    ],
    "headings": [
        "Pareja,Nombre\nRita Vega,Luis Mora\nSue Kim,Tom Hale\nInés Gil,Raúl Soto",
        f"entry_id,team_name,player1_full_name,player2_full_name,player1_rating\n1,{A},7\n2,{B},8\n3,{C},9",
        f"TeamName,Participant1,Participant2,Division\n{A},Open\n{B},Open\n{C},Senior",
        f"Equipo,Jugador 1,Jugador 2\n{A}\n{B}\nJugador 1,Jugador 2,Equipo\nRaúl Soto,Inés Gil,Los Primos",
        f"N.º;Pareja;Teléfono\n1;{UNO};555-0100\n2;{DOS};555-0101\n3;{TRES};",
    ],
    "time stamps": [
        f" 3/7/26,  7:10 PM - Al: {ONE}\n3/7/26,\xa07:11\xa0PM\xa0-\xa0Al: {TWO}\n{THREE}",
        "7/3/26, 19:02 - Los mensajes y las llamadas están cifrados de extremo a extremo.\n"
        "7/3/26, 19:03 - Marta añadió a Luis y Tom\n7/3/26, 19:04 - Marta: Apúntense aquí por favor\n"
        f"7/3/26, 19:10 - Luis: {UNO}\n7/3/26, 19:11 - +1 809-555-0100: {DOS}\n"
        f"7/3/26, 19:12 - Tom: <Multimedia omitido>\n7/3/26, 7:15\u202fp.\xa0m. - Raúl: {TRES}\n"
        "7/3/26, 19:16 - Marta: Listo",
        f"[3/7/26, 7:10:02\u202fPM] Luis: {ONE}\n\u200e[3/7/26, 7:10:40\u202fPM] Sue: \u200eimage omitted\n"
        f"[3/7/26, 7:11:15\u202fPM] Tom: {TWO}\n[3/7/26, 7:12:00\u202fPM] Sue: I'll bring chips and soda\n"
        f"[3/7/26, 7:13:09\u202fPM] Raúl: {THREE}\n[3/7/26, 7:14:00\u202fPM] Marta: Thanks, all",
        f"Luis, [7/3/26 19:10]\n{UNO}\n\nTom, [7/3/26 19:11]\n{DOS}\n\nRaúl, [7/3/26 19:12]\n{TRES}",
        f"[19:10, 7/3/2026] Luis: 1. {UNO}\n[19:11, 7/3/2026] Tom: 1. {UNO}\n2. {DOS}\n"
        f"[19:12, 7/3/2026] Raúl: 1. {UNO}\n2. {DOS}\n3. {TRES}",
        f"2026-03-07 19:10 Luis: {ONE}\n2026-03-07 19:11 Tom: {TWO}\n2026-03-07 19:12 Raúl: {THREE}",
        f"[7:10 PM] Luis: {ONE}\n[7:11 PM] Tom: {TWO}\n[7:12 PM] Raúl: {THREE}",
    ],
    "ticks and symbols": [
        f"✅ {ONE}\n⬜ {TWO}\n✅ {THREE}",
        f"1️⃣ {UNO} ✔️\n2️⃣ {DOS}\n3️⃣ {TRES}💰",
        f"👉🏽 {UNO} 🔥🔥\n→ {DOS} 👍\n★ {TRES}",
        f"- [x] {ONE}\n- [ ] {TWO}\n- [x] {THREE}",
        f"a) {ONE}\nb) {TWO}\nc) {THREE}",
        f"» {ONE}\n» {TWO}\n» {THREE}",
    ],
    "phones": [
        f"{UNO} - 809-555-0100\n{DOS} (tel. 809 555 0101)\n{TRES}, +1 (809) 555-0102",
        f"Luis Mora 555-0100 & Rita Vega 555-0103\n"
        f"Tom Hale (555.010.0101) & Sue Kim\n{THREE} raul@example.org",
        "Team,Player 1,Player 2\nCapicúa,Luis Mora 5550100100,Rita Vega\n"
        f"Big Six (555-0101),Tom Hale,Sue Kim cel: 555 0104\n{C}",
        f"1. Capicúa: {UNO} 📞 +34 655 50 10 00\n2. Big Six: {DOS}\n3. Los Primos: {TRES} / 5550102",
        f"{ONE},555-0100\n{TWO},555-0101\n{THREE},555-0102",
    ],
    "remarks": [
        f"1. {UNO} (pagado)\n2. {DOS} (llegan tarde)\n3. {TRES} - deben $10",
        f"{ONE} PAID\n{TWO} - will pay at the door\n{THREE}, paid",
        f"Luis Mora (paid) & Rita Vega (paid)\n{TWO} [late]\n{THREE} (Coming after 7)",
        f"Capicúa - {ONE} (paid $20)\nBig Six - {TWO} (bringing tiles)\nLos Primos - {THREE}",
    ],
    "titles and footers": [
        f"Dominó y Cerveza\nFecha: sábado 7\nLugar: Club Náutico\n\n"
        f"1. {UNO}\n2. {DOS}\n3. {TRES}\n\nVan 3 parejas",
        f"{ONE}\n{TWO}\n{THREE}\nTotal: 3 teams, 6 players\nSent from my iPhone",
        f"Who's in for Friday?\n{ONE}\n{TWO}\n{THREE}\nBring tiles and a pencil!",
        f"Equipo,Jugador 1,Jugador 2\n{A}\n{B}\n{C}\nTotal,3,\nGenerado el 7/3/2026,,",
        f"{UNO}\n{DOS}\n{TRES}\n3 parejas inscritas hasta hoy\nFaltan 5 parejas",
    ],
}


def read(text):
    return read_roster(rows_of_text(text))


@pytest.mark.parametrize(
    "text", [pytest.param(text, id=f"{kind} {n}") for kind in KINDS for n, text in enumerate(KINDS[kind])]
)
def test_a_list_of_each_kind_gives_the_three_pairs(text):
    roster = read(text)
    assert [team.players for team in roster.teams] == PAIRS
    assert [team.name for team in roster.teams] == (NAMES if "Big Six" in text else ["", "", ""])
    assert any(re.search("left out.*(Max|Late)", str(w)) for w in roster.warnings) == ("Max" in text)


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Luis Mora & Tom Hale, Sr.\nAl Bo III and Cy Do, Jr", "Luis Mora|Tom Hale, Sr.|Al Bo III|Cy Do, Jr"),
        ("Luis Mora, hijo y Rita Vega\nTom y Sue", "Luis Mora, hijo|Rita Vega|Tom|Sue"),
        ("Alpha, Luis Mora, Jr., Rita Vega\nBravo, Tom, Sr. Kim", "Luis Mora, Jr.|Rita Vega|Tom|Sr. Kim"),
        ('Team,Members\nAlpha,"Luis Mora, Jr., Rita Vega"', "Luis Mora, Jr.|Rita Vega"),
        ("1. Mora, Luis y Vega, Rita\n2. Hale, Tom / Kim, Sue", "Mora, Luis|Vega, Rita|Hale, Tom|Kim, Sue"),
        ("Mora, Luis; Vega, Rita\nHale, Tom; Kim, Sue", "Mora, Luis|Vega, Rita|Hale, Tom|Kim, Sue"),
        ("Alpha: Mora, Luis & Vega, Rita\nBravo: Tom & Sue", "Mora, Luis|Vega, Rita|Tom|Sue"),
        ("Mora, Jr., Luis & Vega, Rita\nTom & Sue", "Mora, Jr., Luis|Vega, Rita|Tom|Sue"),
        ('Equipo,Integrantes\nAlpha,"Mora, Luis y Vega, Rita"', "Mora, Luis|Vega, Rita"),
        ("Equipo,Luis Mora,Rita Vega\nBravo,Tom,Sue", "Luis Mora|Rita Vega|Tom|Sue"),
        ("PLAYERS,LUIS MORA,RITA VEGA\nBravo,Tom,Sue", "LUIS MORA|RITA VEGA|Tom|Sue"),
        ("Jugadores;Luis;Rita\nBravo;Tom;Sue", "Luis|Rita|Tom|Sue"),
        ("Tom & Sue\nBravo, Luis, Rita", "Tom|Sue|Luis|Rita"),
        ("José (Pepe) Peña & Ana de la Cruz\nTom & Sue", "José (Pepe) Peña|Ana de la Cruz|Tom|Sue"),
        ("An Le & My Tran\nTom & Sue", "An Le|My Tran|Tom|Sue"),
    ],
)
def test_what_is_part_of_a_name_stays_in_it(text, players):
    assert "|".join(player for team in read(text).teams for player in team.players) == players


@pytest.mark.parametrize(
    ("text", "paid"),
    [
        (f"Team,Player 1,Player 2,Paid?\n{A},TRUE\n{B},FALSE\n{C},$20", [True, False, False]),
        (f"Equipo,Jugador 1,Jugador 2,¿Ya pagaron?\n{A},Sí\n{B},Todavía no\n{C},", [True, False, False]),
        (f"Team,Player 1,Player 2,Amount paid\n{A},0.00\n{B},20.00\n{C},$0", [False, False, False]),
        (f"Team,Player 1,Player 2,Not paid\n{A},x\n{B},yes\n{C},", [False, False, False]),
        (f"Equipo,Jugador 1,Jugador 2,Pago pendiente\n{A},Sí\n{B},No\n{C},", [False, False, False]),
        (f"Team,Player 1,Player 2,Have you paid?\n{A},Yes\n{B},✅\n{C},yes but half", [True, True, False]),
        (f"{UNO} ya pagaron\n{DOS} (ok)\n{TRES} - Pagado.", [True, False, True]),
        ("Ana (paid) & Ben\nCy (paid) & Dee (paid)\nEd (Eddie) & Flo - paid", [False, True, True]),
        ("Player 1,Player 2\nAna (paid),Ben\nCy (paid),Dee (paid)", [False, True]),
        ("Ana & Ben Never paid\nCy & Dee paid\nEd & Flo Gil, paid", [False, True, True]),
        ("ana & ben never paid\nCY & DEE HALF PAID\nEd & Flo Not Paid", [False, False, False]),
        (f"Team,Player 1,Player 2,Payment method\n{A},Cash\n{B},Card\n{C},Cash", [False, False, False]),
        (f"Team,Player 1,Player 2,Notes\n{A},paid\n{B},not paid yet\n{C},2 kids", [True, False, False]),
        ("Team,Player,Paid\nA1,Ana,x\nA1,Al,x\nB1,Bo,x\nB1,Cy,", [True, False]),
        (KINDS["status"][5], [False, False, False]),
        (KINDS["remarks"][0], [True, False, False]),
        (KINDS["remarks"][1], [True, False, True]),
        (KINDS["ticks and symbols"][0], [False, False, False]),
    ],
)
def test_who_has_paid(text, paid):
    assert [team.paid for team in read(text).teams] == paid


@pytest.mark.parametrize(
    "shape",
    [
        'Team,Player 1,Player 2,Notes\nAlpha,Ana,Cruz,"{0}"\nBravo,Ben,Dee,"{1}"',
        'Team,Player 1,Player 2,Paid\nAlpha,Ana,Cruz,"{0}"\nBravo,Ben,Dee,"{1}"',
        "Team;Player 1;Player 2\nAlpha ({0});Ana;Cruz\nBravo ({1});Ben;Dee",
        "Alpha\tAna\tCruz\t{0}\nBravo\tBen\tDee\t{1}",
        "1. Ana & Cruz ({0})\n2. Ben & Dee ({1})",
        "1. Ana & Cruz - {0}\n2. Ben & Dee - {1}",
        "1. Ana & Cruz, {0}\n2. Ben & Dee, {1}",
        "1. Ana & Cruz {0}\n2. Ben & Dee {1}",
    ],
)
def test_only_plain_words_say_paid_and_any_others_are_shown(shape):
    denials = "didn't pay|hasn't paid|never paid|owes, said he paid|will have paid by Friday|half paid"
    for remark in (*denials.split("|"), "aún no pagó", "paid?", "paid $10", "NOT PAID", "paid last year"):
        roster = read(shape.format(remark, "paid"))
        read_as = [(team.players, team.paid) for team in roster.teams]
        assert read_as == [(("Ana", "Cruz"), False), (("Ben", "Dee"), True)], remark
        assert any(f"“{remark}”" in str(warning) for warning in roster.warnings), remark


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (KINDS["ticks and symbols"][1], TICKS),
        (KINDS["a row for each slot"][0], "Players with the same “Order #” were put in one team."),
        (KINDS["status"][0], "Line 3 was left out: “Late Bones”. Marked “Cancelled”."),
        (KINDS["waiting list"][1], "Line 5 was left out: “Max Roy & Eva Lind”. Listed under “WAITING LIST”."),
        (
            KINDS["mirrored pairs"][3],
            "Line 3 was left out: “Rita Vega & Luis Mora”. The same pair as line 1.",
        ),
        (
            "Mora;Luis & Vega;Rita",
            "Line 1: “Luis & Vega” is where a player should be, but doesn't look like a name.",
        ),
        (f"Players,Luis Mora,Rita Vega\n{B}", "Line 1 was read as a team, not as headings."),
    ],
)
def test_a_warning_names_its_cause(text, cause):
    assert cause in map(str, read(text).warnings)
