// What the networks are told about a play. `Sight` mirrors core/bots/master/features.py.
#pragma once
#include <cmath>

#include "game.hpp"

constexpr int FEATURES = 104, CRITIC_FEATURES = 60;

// The chance that `held` tiles, drawn from `possible`, include none of `fitting`.
inline float misses(int possible, int fitting, int held) {
    static const auto table = [] {
        static float chances[46][20][11];
        for (int p = 0; p < 46; p++)
            for (int f = 0; f < 20; f++) {
                double chance = 1;
                for (int h = 0; h < 11; h++) {
                    chances[p][f][h] = chance;
                    chance *= p - f - h > 0 ? double(p - f - h) / (p - h) : 0;
                }
            }
        return chances;
    }();
    return table[possible][fitting][held];
}

// What the seat on turn knows. The other seats are in playing order: right, partner, left.
struct Sight {
    const Game& game;
    Tiles hand, unseen, possible[3];
    int seats[3], held[3];
    float expected[3], stands;

    explicit Sight(const Game& game) : game(game), hand(game.hands[game.turn]) {
        unseen = ((Tiles(1) << 55) - 1) & ~hand & ~game.played;
        for (int i = 0; i < 3; i++) {
            seats[i] = (game.turn + 1 + i) % 4, held[i] = size(game.hands[seats[i]]);
            possible[i] = unseen & ~game.ruled_out[seats[i]];
            expected[i] = .85f * held[i] * pips(possible[i]) / size(possible[i]);
        }
        stands = std::tanh((expected[1] - pips(hand) + 9) / 10);
    }

    float passes(int i, Tiles fit) const { return misses(size(possible[i]), size(possible[i] & fit), held[i]); }

    // Fills in the features, and returns `club`'s score for the play.
    float describe(Play play, float* out) const {
        static constexpr float EARLY[] = {1.4, .36, 10, .94, 14.5, -1.3, 11, .8, -5.8, 2.6, -3.2, 28, 68.6};
        static constexpr float LATE[] = {.9, .6, 2, -.36, 24.4, -1.4, 11.4, 1.5, -5.2, .6, -5, 18.4, 45.5};
        static constexpr float SCALES[] = {9, 9, 1, 40, 1, 8, 1, 1, 1, 1, 1, .5, .25};
        Tiles rest = hand ^ Tiles(1) << play.tile, fit = SUIT[play.fresh] | SUIT[play.kept], dead = 0, live = 0;
        float reach = 0, numbers = 0, lone = 0, control = 0, partners = 0, opponents = 0, count = pips(rest);
        for (Tiles suit : SUIT) {
            if (rest & suit) reach += size(unseen & suit), numbers++;
            lone += size(rest & suit) == 1;
            if (size(unseen & suit) > 1) live |= suit;
        }
        dead = rest & ~live;
        for (int end : {play.fresh, play.kept}) {
            float mine = size(rest & SUIT[end]);
            if (mine) control += mine / (mine + size(unseen & SUIT[end]));
            partners += game.opened[seats[1]][end] > 0;
            opponents += game.opened[seats[0]][end] || game.opened[seats[2]][end];
        }
        float right = passes(0, fit), partner = passes(1, fit), left = passes(2, fit), weight = PIPS[play.tile];
        float edge = std::tanh((std::min(expected[0], expected[2]) - std::min(count, expected[1])) / 10);
        float squeeze = right * left * edge, lateness = (10 - size(hand)) / 8.f, score = 0;
        float habits[] = {weight, weight * stands, float(HIGH[play.tile] == LOW[play.tile]), reach, control,
                          float(size(unseen & fit)), right, left, partner, partners, opponents, squeeze,
                          rest & fit ? 0 : squeeze * partner};
        for (int i = 0; i < 13; i++) {
            score += habits[i] * (EARLY[i] + (LATE[i] - EARLY[i]) * lateness);
            *out++ = habits[i] / SCALES[i];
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
