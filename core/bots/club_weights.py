"""Written by `scripts/tune_club.py --seed 1 --steps 4000`. Don't edit it."""

EARLY = {
    "weight": 1.07,
    "weight_when_lowest": 0.33,
    "double": 6.7,
    "reach": 0.69,
    "control": 11.81,
    "open_tiles": -1.14,
    "right_passes": 7.79,
    "left_passes": -1.71,
    "partner_passes": -3.89,
    "partners_suits": 1.38,
    "opponents_suits": -3.55,
    "squeeze": 19.78,
    "block": 157.51,
}
LATE = {
    "weight": 0.93,
    "weight_when_lowest": 0.4,
    "double": 1.72,
    "reach": -0.35,
    "control": 22.12,
    "open_tiles": -1.23,
    "right_passes": 11.04,
    "left_passes": 1.36,
    "partner_passes": -0.9,
    "partners_suits": 0.93,
    "opponents_suits": -5.83,
    "squeeze": 10.97,
    "block": 37.11,
}
