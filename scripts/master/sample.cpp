// Prints plays from random games with the trainer's features, for a test that holds Python to them.
#include <cstdio>
#include <string>

#include "features.hpp"

std::string name(int tile) { return std::to_string(HIGH[tile]) + "-" + std::to_string(LOW[tile]); }

int main() {
    make_set();
    Random random{7};
    for (int wanted = 0; wanted < 30; wanted++) {
        Game game(random);
        std::string hands, moves;
        for (int seat = 0; seat < 4; seat++) {
            hands += seat ? ", \"" : "\"";
            EACH(tile, game.hands[seat]) hands += name(tile) + " ";
            hands.back() = '"';
        }
        for (int laid = 0, winner, points;;) {
            Play plays[11];
            int count = game.legal(plays);
            moves += (moves.empty() ? "[" : ", [") + std::to_string(game.turn);
            if (!count) { moves += "]", game.pass(); continue; }
            Play play = plays[random.below(count)];
            moves += ", \"" + name(play.tile) + "\"" + (play.on < 0 ? "" : ", " + std::to_string(play.on)) + "]";
            if (laid++ < wanted && !game.ends(play, winner, points)) { game.play(play); continue; }
            float features[FEATURES], club = Sight(game).describe(play, features);
            std::printf("{\"hands\": [%s], \"needs\": [%d, %d], \"moves\": [%s], \"club\": %.4f, \"features\": [",
                        hands.c_str(), game.needs[0], game.needs[1], moves.c_str(), club);
            for (int i = 0; i < FEATURES; i++) std::printf(i ? ",%.5g" : "%.5g", features[i]);
            std::puts("]}");
            break;
        }
    }
}
