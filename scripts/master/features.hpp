// What the networks are told about a play. `Sight` mirrors core/bots/master/features.py.
#pragma once
#include <cmath>

#include "habits.hpp"

constexpr int FEATURES = 104, CRITIC_FEATURES = 60;

struct Sight : Reading {
    using Reading::Reading;

    // Fills in the features, and returns `club`'s score for the play.
    float describe(Play play, float* out) const {
        // train.py defines these from core/bots/club_weights.py.
        static constexpr float EARLY[] = {CLUB_EARLY}, LATE[] = {CLUB_LATE};
        static constexpr float SCALES[] = {9, 9, 1, 40, 1, 8, 1, 1, 1, 1, 1, .5, .25};
        Tiles rest = hand ^ Tiles(1) << play.tile, fit = SUIT[play.fresh] | SUIT[play.kept], live = 0;
        float numbers = 0, lone = 0, count = pips(rest), edge = block_edge(count), score = 0;
        for (Tiles suit : SUIT) {
            numbers += (rest & suit) != 0;
            lone += size(rest & suit) == 1;
            if (size(unseen & suit) > 1) live |= suit;
        }
        Tiles dead = rest & ~live;
        auto amounts = habits(play);
        for (int i = 0; i < HABITS; i++) {
            score += amounts[i] * (EARLY[i] + (LATE[i] - EARLY[i]) * lateness());
            *out++ = amounts[i] / SCALES[i];
        }
        for (float value : {size(rest) / 4.f - 1, count / 30 - 1, heaviest(rest) / 9.f - 1, size(rest & DOUBLES) / 2.f,
                            numbers / 4 - 1, lone / 3, pips(dead) / 9.f, size(rest & fit) / 2.f, edge,
                            float(play.fresh == play.kept), float(play.on < 0),
                            1 - std::min(game.needs[game.turn % 2], 100) / 100.f,
                            1 - std::min(game.needs[1 - game.turn % 2], 100) / 100.f})
            *out++ = value;
        for (int i = 0; i < 3; i++) {
            *out++ = (held[i] - size(rest)) / 2.f;
            *out++ = (expected[i] - count) / 20;
            *out++ = (game.shed[seats[i]] - 9 * (10 - held[i])) / 15.f;
            *out++ = game.last_shed[seats[i]] / 9.f - 1;
        }
        for (int number : {play.fresh, play.kept, play.on < 0 ? play.fresh : play.on}) {
            Tiles suit = SUIT[number];
            for (float value : {number / 4.5f - 1, size(rest & suit) / 2.f, float((rest & suit) != 0),
                                float(size(rest & suit & DOUBLES)), heaviest(rest & suit) / 9.f,
                                size(unseen & suit) / 3.f - 1, float(size(unseen & suit & DOUBLES))})
                *out++ = value;
            for (int i = 0; i < 3; i++) {
                *out++ = (game.ruled_out[seats[i]] & suit) == suit;
                *out++ = passes(i, suit);
                *out++ = game.opened[seats[i]][number];
                *out++ = game.covered[seats[i]][number];
                *out++ = game.spared[seats[i]][number];
            }
        }
        return score;
    }
};

// The critic sees all four hands after a play. It only steadies the training, and never ships.
inline void describe_all_hands(const Game& game, Play play, float* out) {
    Tiles hands[4], all = 0, fit = SUIT[play.fresh] | SUIT[play.kept];
    for (int i = 0; i < 4; i++) all |= hands[i] = game.hands[(game.turn + i) % 4] & ~(Tiles(1) << play.tile);
    float counts[4];
    for (int i = 0; i < 4; i++) {
        Tiles hand = hands[i], others = all ^ hand, next = hands[(i + 1) % 4], before = hands[(i + 3) % 4];
        Tiles answers = 0, live = 0;
        float numbers = 0, owned = 0;
        for (Tiles suit : SUIT) {
            if (hand & suit) answers |= suit, numbers++;
            if (others & suit) live |= suit;
            if (!((next | before) & suit)) owned += size(hand & suit);
        }
        counts[i] = pips(hand);
        for (float value : {size(hand) / 4.f - 1, counts[i] / 30 - 1, float((hand & fit) != 0),
                            size(hand & SUIT[play.fresh]) / 2.f, size(hand & SUIT[play.kept]) / 2.f,
                            float((hand & SUIT[play.fresh]) != 0), float((hand & SUIT[play.kept]) != 0),
                            heaviest(hand & fit) / 9.f, size(hand & DOUBLES) / 2.f, numbers / 4 - 1,
                            size(others & ~answers) / 2.f, float(size(hand & ~live)), owned / 2})
            *out++ = value;
    }
    float lead = std::min(counts[1], counts[3]) - std::min(counts[0], counts[2]);
    int ahead = std::min(size(hands[1]), size(hands[3])) - std::min(size(hands[0]), size(hands[2]));
    for (float value : {lead / 15, std::clamp(lead / 4, -1.f, 1.f), ahead / 2.f, size(all & fit) / 4.f - 1,
                        float(play.fresh == play.kept), (play.fresh + play.kept) / 9.f - 1,
                        1 - std::min(game.needs[game.turn % 2], 100) / 100.f,
                        1 - std::min(game.needs[1 - game.turn % 2], 100) / 100.f})
        *out++ = value;
}
