"""Those who use the servers. Each notes what was acknowledged, and gives a check of it for later."""

import time

from core import codec
from core.match.fair_deal import check_record
from core.match.record import Record
from tests.server.desk_client import creation
from tests.server.table_client import new_id
from tests.support.brackets import from_file_json

IN_THE_RECORD = ("play", "pass", "lay_down")


def play_a_match(network, random):
    """Four people, or two with bots for partners."""
    made = network.post("/tables", None, {"name": "Ana", "id": new_id(), "rules": {"target": 50}})
    path, tokens, acknowledged = f"/tables/{made['code']}", {0: made["token"]}, []

    def act(seat, version, action):
        body = {"id": new_id(), "version": version, "action": action}
        return network.post(f"{path}/actions", tokens[seat], body)

    people = random.choice((2, 4))
    for seat in range(1, 4):
        if seat < people:
            tokens[seat] = network.post(f"{path}/seats", None, {"name": f"P{seat}", "id": new_id()})["token"]
        else:
            act(0, 0, {"type": "bot", "seat": seat, "level": "heavy"})
    view = act(0, 4, {"type": "begin"})
    while view["phase"] != "over":
        floor, awaited = view["version"], [seat for seat in view["awaited"] if seat in tokens]
        if not awaited:
            time.sleep(0.02)
        view = network.get(path, tokens[random.choice(awaited or [0])])
        assert view["version"] >= floor, "A server showed less than had been acknowledged."
        if view["legal"]:
            action = random.choice(view["legal"])
            acknowledged.append({**action, "seat": view["seat"]})
            view = act(view["seat"], view["version"], action)

    def check(network):
        stored = network.get(f"{path}/record")
        record = codec.read(Record, stored)
        check_record(record.rules, record.events, record.proof)
        assert (list(record.match.totals), record.match.winner) == (view["totals"], view["winner"])
        theirs = [event for event in stored["events"] if event.get("seat") in tokens]
        theirs = [{key: value for key, value in event.items() if key != "end"} for event in theirs]
        assert theirs == [action for action in acknowledged if action["type"] in IN_THE_RECORD]
        assert network.get(path)["version"] == view["version"]
        network.tally["matches replayed"] += 1

    return check


def run_a_tournament(network, random):
    """Some results come from the desk, and some from the tables' cards."""
    made = network.post("/tournaments", None, creation(random.randint(5, 12), tables=3))
    path, key, acknowledged = f"/tournaments/{made['code']}", made["token"], []
    state = network.post(f"{path}/draw", key, {"id": new_id()})
    cards = {card["table"]: card["token"] for card in network.get(f"{path}/cards", key)["cards"]}
    while state["champion"] is None:
        match = random.choice([match for match in state["matches"] if match["state"] == "playing"])
        body = {"id": new_id(), "winner": random.choice(match["teams"])}
        if random.random() < 0.5:
            network.post(f"{path}/matches/{match['id']}/result", key, body)
        else:
            report = {**body, "match": match["id"], "teams": match["teams"]}
            assert network.post(f"{path}/reports", cards[match["table"]], report) == {"status": "accepted"}
        acknowledged.append((match["id"], body["winner"]))
        state = network.get(path)

    def check(network):
        stored = network.get(f"{path}/file", key)
        assert [(event["match"], event["winner"]) for event in stored["events"][3:]] == acknowledged
        assert from_file_json(stored).champion == state["champion"] == network.get(path)["champion"]
        network.tally["tournaments replayed"] += 1

    return check
