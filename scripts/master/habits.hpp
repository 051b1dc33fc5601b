// `club`'s habits. `Reading` mirrors core/bots/reading.py and core/bots/club.py.
#pragma once
#include <array>
#include <cmath>

#include "game.hpp"

constexpr int HABITS = 13;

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
struct Reading {
    const Game& game;
    Tiles hand, unseen, possible[3];
    int seats[3], held[3];
    float expected[3], stands;

    explicit Reading(const Game& game) : game(game), hand(game.hands[game.turn]) {
        unseen = ((Tiles(1) << 55) - 1) & ~hand & ~game.played;
        for (int i = 0; i < 3; i++) {
            seats[i] = (game.turn + 1 + i) % 4, held[i] = size(game.hands[seats[i]]);
            possible[i] = unseen & ~game.ruled_out[seats[i]];
            expected[i] = .85f * held[i] * pips(possible[i]) / size(possible[i]);
        }
        stands = std::tanh((expected[1] - pips(hand) + 9) / 10);
    }

    float passes(int i, Tiles fit) const { return misses(size(possible[i]), size(possible[i] & fit), held[i]); }

    // From 0 with a full hand to 1 with two tiles.
    float lateness() const { return (10 - size(hand)) / 8.f; }

    float block_edge(float count) const {
        return std::tanh((std::min(expected[0], expected[2]) - std::min(count, expected[1])) / 10);
    }

    std::array<float, HABITS> habits(Play play) const {
        Tiles rest = hand ^ Tiles(1) << play.tile, fit = SUIT[play.fresh] | SUIT[play.kept];
        float reach = 0, control = 0, partners = 0, opponents = 0;
        for (Tiles suit : SUIT)
            if (rest & suit) reach += size(unseen & suit);
        for (int end : {play.fresh, play.kept}) {
            float mine = size(rest & SUIT[end]);
            if (mine) control += mine / (mine + size(unseen & SUIT[end]));
            partners += game.opened[seats[1]][end] > 0;
            opponents += game.opened[seats[0]][end] || game.opened[seats[2]][end];
        }
        float right = passes(0, fit), partner = passes(1, fit), left = passes(2, fit), weight = PIPS[play.tile];
        float squeeze = right * left * block_edge(pips(rest));
        return {weight, weight * stands, float(HIGH[play.tile] == LOW[play.tile]), reach, control,
                float(size(unseen & fit)), right, left, partner, partners, opponents, squeeze,
                rest & fit ? 0 : squeeze * partner};
    }
};
