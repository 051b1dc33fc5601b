// Plays the games for scripts/tune_club.py, which loads this as a library.
#include "habits.hpp"

// The early weights, then the late ones.
constexpr int WEIGHTS = 2 * HABITS;
constexpr int TRIES = 4, MOST_PLAYS = 11;

struct Try {
    double margin;  // Team 0's, in points.
    double slope[WEIGHTS];  // Of the log chance of team 0's choices, less that of team 1's.
};

// Draws a play with odds that follow its score, and adds the draw's slope.
int draw(const double* weights, const Game& game, const Play* plays, int count, Random& random, double* slope) {
    Reading reading(game);
    double late = reading.lateness(), terms[MOST_PLAYS][WEIGHTS], odds[MOST_PLAYS] = {}, total = 0;
    for (int i = 0; i < count; i++) {
        auto amounts = reading.habits(plays[i]);
        for (int h = 0; h < HABITS; h++) terms[i][h] = amounts[h] * (1 - late), terms[i][HABITS + h] = amounts[h] * late;
        for (int w = 0; w < WEIGHTS; w++) odds[i] += terms[i][w] * weights[w];
    }
    double top = *std::max_element(odds, odds + count);
    for (int i = 0; i < count; i++) total += odds[i] = std::exp(odds[i] - top);
    int chosen = 0;
    for (double left = random.unit() * total; chosen < count - 1 && (left -= odds[chosen]) >= 0;) chosen++;
    for (int i = 0; i < count; i++) {
        double share = ((i == chosen) - odds[i] / total) * (game.turn % 2 ? -1 : 1);
        for (int w = 0; w < WEIGHTS; w++) slope[w] += share * terms[i][w];
    }
    return chosen;
}

int heavy(const Play* plays, int count, Random& random) {
    float scores[MOST_PLAYS];
    for (int i = 0; i < count; i++) scores[i] = PIPS[plays[i].tile] + random.unit() / 2;
    return std::max_element(scores, scores + count) - scores;
}

Try play_out(const double* weights, Game game, bool against_heavy, Random& random) {
    Try result{};
    Play plays[MOST_PLAYS];
    for (int winner, points;;) {
        int count = game.legal(plays), chosen = 0;
        if (!count) { game.pass(); continue; }
        if (against_heavy && game.turn % 2) chosen = heavy(plays, count, random);
        else if (count > 1) chosen = draw(weights, game, plays, count, random, result.slope);
        if (game.ends(plays[chosen], winner, points)) return result.margin = winner ? -points : points, result;
        game.play(plays[chosen]);
    }
}

// Adds to `gradient` how each weight moves the margin. Each deal is played TRIES times and a try is
// judged against the others, which takes out the luck of the deal. One deal in three is against `heavy`.
extern "C" void add_gradient(const double* weights, uint64_t seed, int deals, double* gradient) {
    make_set();
    Random random{seed};
    for (int deal = 0; deal < deals; deal++) {
        const Game dealt(random);
        Try tries[TRIES];
        double mean = 0;
        for (Try& each : tries) mean += (each = play_out(weights, dealt, deal % 3 == 0, random)).margin / TRIES;
        for (const Try& each : tries)
            for (int w = 0; w < WEIGHTS; w++) gradient[w] += (each.margin - mean) * each.slope[w];
    }
}
