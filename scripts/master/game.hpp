// One double-nine game under the tournament's rules, with sets of tiles as bit masks.
#pragma once
#include <algorithm>
#include <cstdint>

using Tiles = uint64_t;
#define EACH(tile, tiles) \
    for (Tiles left_ = (tiles), tile; left_ && (tile = __builtin_ctzll(left_), true); left_ &= left_ - 1)

inline int HIGH[55], LOW[55], PIPS[55];
inline Tiles SUIT[10], DOUBLES, PIP_BITS[5];

inline void make_set() {
    for (int high = 0, tile = 0; high < 10; high++)
        for (int low = 0; low <= high; low++, tile++) {
            Tiles bit = Tiles(1) << tile;
            HIGH[tile] = high, LOW[tile] = low, PIPS[tile] = high + low;
            SUIT[high] |= bit, SUIT[low] |= bit;
            if (high == low) DOUBLES |= bit;
            for (int place = 0; place < 5; place++)
                if (PIPS[tile] >> place & 1) PIP_BITS[place] |= bit;
        }
}

inline int size(Tiles tiles) { return __builtin_popcountll(tiles); }

inline int pips(Tiles tiles) {
    int sum = 0;
    for (int place = 0; place < 5; place++) sum += size(tiles & PIP_BITS[place]) << place;
    return sum;
}

inline int heaviest(Tiles tiles) {
    int most = 0;
    EACH(tile, tiles) most = std::max(most, PIPS[tile]);
    return most;
}

// SplitMix64, so that a seed doesn't depend on the standard library.
struct Random {
    uint64_t state;
    uint64_t next() {
        uint64_t z = state += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }
    int below(int limit) { return (next() >> 32) * limit >> 32; }
    float unit() { return (next() >> 40) / 16777216.f; }
};

// `on` is -1 for the first tile. `fresh` is the end that the tile shows, and `kept` the other end.
struct Play { int tile, on, fresh, kept; };

struct Game {
    Tiles hands[4] = {}, played = 0, ruled_out[4] = {};
    int turn, fresh = -1, kept = -1, needs[2];
    int opened[4][10] = {}, covered[4][10] = {}, spared[4][10] = {}, shed[4] = {}, last_shed[4] = {};

    explicit Game(Random& random) {
        int order[55];
        for (int i = 0; i < 55; i++) order[i] = i;
        for (int i = 0; i < 40; i++) {
            std::swap(order[i], order[i + random.below(55 - i)]);
            hands[i / 10] |= Tiles(1) << order[i];
        }
        turn = random.below(4);
        for (int& need : needs) need = std::min(150, 1 + random.below(190));
    }

    int legal(Play* plays) const {
        int count = 0;
        if (fresh < 0) {
            EACH(tile, hands[turn]) plays[count++] = {int(tile), -1, HIGH[tile], LOW[tile]};
            return count;
        }
        EACH(tile, hands[turn] & SUIT[fresh]) plays[count++] = {int(tile), fresh, PIPS[tile] - fresh, kept};
        if (kept != fresh)
            EACH(tile, hands[turn] & SUIT[kept]) plays[count++] = {int(tile), kept, PIPS[tile] - kept, fresh};
        return count;
    }

    void pass() {
        ruled_out[turn] |= SUIT[fresh] | SUIT[kept];
        turn = (turn + 1) % 4;
    }

    void play(Play play) {
        hands[turn] ^= Tiles(1) << play.tile, played |= Tiles(1) << play.tile;
        opened[turn][play.fresh]++;
        if (play.on >= 0) covered[turn][play.on]++;
        if (play.on < 0 && play.kept != play.fresh) opened[turn][play.kept]++;
        if (play.on >= 0 && play.kept != play.on) spared[turn][play.kept]++;
        shed[turn] += last_shed[turn] = PIPS[play.tile];
        fresh = play.fresh, kept = play.kept, turn = (turn + 1) % 4;
    }

    // Whether the play ends the game. If so, `winner` is a team, or -1 for a tie.
    bool ends(Play play, int& winner, int& points) const {
        Tiles bit = Tiles(1) << play.tile, all = (hands[0] | hands[1] | hands[2] | hands[3]) ^ bit;
        bool out = hands[turn] == bit;
        if (!out && all & (SUIT[play.fresh] | SUIT[play.kept])) return false;
        int counts[4];
        for (int seat = 0; seat < 4; seat++) counts[seat] = pips(hands[seat] & ~bit);
        int even = std::min(counts[0], counts[2]), odd = std::min(counts[1], counts[3]);
        winner = out ? turn % 2 : even == odd ? -1 : odd < even;
        points = winner < 0 ? 0 : counts[1 - winner] + counts[3 - winner];
        return true;
    }
};
