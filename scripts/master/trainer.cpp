// Trains `master` by policy gradient. Run it through train.py.
// Usage: trainer SEED GAMES FOLDER. It rewrites FOLDER/weights.txt as it goes.
#include <cstdio>
#include <cstdlib>
#include <string>

#include "features.hpp"
#include "network.hpp"

using Policy = Network<FEATURES>;
using Critic = Network<CRITIC_FEATURES>;
enum Rival { SELF, CLUB, HEAVY };

constexpr float CLUB_SHARE = .25f;  // As in core/bots/master/policy.py.
constexpr float LAMBDA = .8f, ENTROPY = .03f;
constexpr int BATCH = 100, REPORT = 250000, MOST_PLAYS = 11;

// A win is worth its points, the next start, and more again when it ends the match.
float reward(const Game& game, int winner, int points) {
    if (winner < 0) return 0;
    int need = game.needs[winner];
    return (std::min(points, need) + 6 + (points >= need ? 18 : 0)) / (winner == game.turn % 2 ? 40.f : -40.f);
}

int best(const float* scores, int count) { return std::max_element(scores, scores + count) - scores; }

int rival_choice(Rival rival, const Game& game, const Play* plays, int count, Random& random) {
    if (count == 1) return 0;
    float scores[MOST_PLAYS], unused[FEATURES];
    Sight sight(game);
    for (int i = 0; i < count; i++)
        scores[i] = rival == CLUB ? sight.describe(plays[i], unused) : PIPS[plays[i].tile] + random.unit() / 2;
    return best(scores, count);
}

void score(const Policy::Weights& weights, const Game& game, const Play* plays, int count, Policy::Trace* traces,
           float* scores) {
    Sight sight(game);
    for (int i = 0; i < count; i++) {
        scores[i] = CLUB_SHARE * sight.describe(plays[i], traces[i].inputs);
        scores[i] += Policy::forward(weights, traces[i]);
    }
}

// One turn of a learning seat. The values are its own team's.
struct Turn {
    Policy::Trace policy[MOST_PLAYS];
    Critic::Trace critic[MOST_PLAYS];
    float chances[MOST_PLAYS], values[MOST_PLAYS], expected;
    int count, chosen, team;
};

void decide(Turn& turn, Policy& policy, Critic& critic, const Game& game, const Play* plays, Random& random) {
    float *chances = turn.chances, total = 0, draw = random.unit();
    chances[0] = 0;
    if (turn.count > 1) score(policy.weights, game, plays, turn.count, turn.policy, chances);
    float top = chances[best(chances, turn.count)];
    for (int i = 0; i < turn.count; i++) total += chances[i] = std::exp(chances[i] - top) + 1e-9f;
    turn.expected = 0, turn.chosen = 0, turn.team = game.turn % 2;
    for (int i = 0, winner, points; i < turn.count; i++) {
        if (draw >= 0) turn.chosen = i;
        draw -= chances[i] /= total;
        describe_all_hands(game, plays[i], turn.critic[i].inputs);
        turn.values[i] = Critic::forward(critic.weights, turn.critic[i]);
        if (game.ends(plays[i], winner, points)) turn.values[i] = reward(game, winner, points);
        turn.expected += chances[i] * turn.values[i];
    }
}

// The critic values every legal play; what followed the chosen one corrects it.
void learn(const Turn& turn, Policy& policy, Critic& critic, float surprise) {
    if (surprise != 0) critic.backward(turn.critic[turn.chosen], surprise);
    if (turn.count == 1) return;
    float entropy = 0;
    for (int i = 0; i < turn.count; i++) entropy -= turn.chances[i] * std::log(turn.chances[i]);
    for (int i = 0; i < turn.count; i++) {
        float chance = turn.chances[i];
        float push = chance * (turn.values[i] - turn.expected - ENTROPY * (std::log(chance) + entropy));
        push += ((i == turn.chosen) - chance) * surprise;
        if (std::fabs(push) > 5e-4f) policy.backward(turn.policy[i], push);
    }
}

void practise(Policy& policy, Critic& critic, Rival rival, Random& random) {
    static Turn turns[40];
    Game game(random);
    Play plays[MOST_PLAYS];
    int taken = 0, winner, points;
    while (true) {
        int count = game.legal(plays), chosen;
        if (!count) { game.pass(); continue; }
        if (rival == SELF || game.turn % 2 == 0) {
            Turn& turn = turns[taken++];
            turn.count = count;
            decide(turn, policy, critic, game, plays, random);
            chosen = turn.chosen;
        } else chosen = rival_choice(rival, game, plays, count, random);
        if (game.ends(plays[chosen], winner, points)) break;
        game.play(plays[chosen]);
    }
    float target = reward(game, winner, points);
    for (int team = game.turn % 2; taken--; team = turns[taken].team) {
        const Turn& turn = turns[taken];
        float surprise = (turn.team == team ? target : -target) - turn.values[turn.chosen];
        learn(turn, policy, critic, surprise);
        target = turn.expected + LAMBDA * surprise;
    }
}

// The mean margin in points a game, on the same deals each time.
float margin(const Policy::Weights& weights, Rival rival) {
    constexpr int GAMES = 20000;
    Random deals{1}, coins{2};
    Policy::Trace traces[MOST_PLAYS];
    Play plays[MOST_PLAYS];
    float scores[MOST_PLAYS], sum = 0;
    for (int number = 0, winner, points; number < GAMES / 2; number++) {
        const Game dealt(deals);
        for (int team : {0, 1})
            for (Game game = dealt;;) {
                int count = game.legal(plays), chosen;
                if (!count) { game.pass(); continue; }
                if (count > 1 && game.turn % 2 == team) {
                    score(weights, game, plays, count, traces, scores);
                    chosen = best(scores, count);
                } else chosen = rival_choice(rival, game, plays, count, coins);
                if (game.ends(plays[chosen], winner, points)) { sum += winner == team ? points : -points; break; }
                game.play(plays[chosen]);
            }
    }
    return sum / GAMES;
}

void save(Policy::Weights& weights, const std::string& path) {
    FILE* file = std::fopen(path.c_str(), "w");
    if (!file) std::perror(path.c_str()), std::exit(1);
    for (int i = 0; i < Policy::COUNT; i++) std::fprintf(file, "%.6f\n", Policy::flat(weights)[i]);
    std::fclose(file);
}

int main(int count, char** arguments) {
    if (count != 4) return std::fputs("Usage: trainer SEED GAMES FOLDER\n", stderr), 2;
    make_set();
    Random random{std::strtoull(arguments[1], nullptr, 10)};
    long games = std::atol(arguments[2]);
    static Policy policy(random);
    static Critic critic(random);
    constexpr Rival RIVALS[] = {SELF, CLUB, SELF, CLUB, HEAVY};
    for (long game = 1; game <= games; game++) {
        practise(policy, critic, RIVALS[game % 5], random);
        if (game % BATCH == 0) {
            float rate = .002f / std::sqrt(1 + game / 300000.f);
            policy.step(rate), critic.step(rate);
        }
        if (game % REPORT == 0 || game == games) save(policy.average, std::string(arguments[3]) + "/weights.txt");
        if (game % (2 * REPORT) == 0) {
            std::printf("%ld games: %+.2f points a game against club, %+.2f against heavy\n", game,
                        margin(policy.average, CLUB), margin(policy.average, HEAVY));
            std::fflush(stdout);
        }
    }
}
