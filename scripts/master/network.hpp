// Two ReLU layers and one output, trained by Adam.
#pragma once
#include <cmath>
#include <cstring>

#include "game.hpp"

template <int INPUTS, int FIRST = 64, int SECOND = 32>
struct Network {
    // Each layer's last row is its bias.
    struct alignas(64) Weights { float first[INPUTS + 1][FIRST], second[FIRST + 1][SECOND], last[SECOND]; };
    struct alignas(64) Trace { float first[FIRST], second[SECOND], inputs[INPUTS]; };
    static constexpr int COUNT = sizeof(Weights) / sizeof(float);
    Weights weights{}, gradient{}, momentum{}, variance{}, average{};
    int steps = 0;

    static float* flat(Weights& weights) { return reinterpret_cast<float*>(&weights); }

    // The output starts at zero, so the untrained policy is `club`.
    explicit Network(Random& random) {
        for (auto& row : weights.first)
            for (float& weight : row) weight = (2 * random.unit() - 1) * std::sqrt(6.f / INPUTS);
        for (auto& row : weights.second)
            for (float& weight : row) weight = (2 * random.unit() - 1) * std::sqrt(6.f / FIRST);
    }

    template <int IN, int OUT>
    static void layer(const float (&rows)[IN + 1][OUT], const float* inputs, float* outputs) {
        typedef float Lanes __attribute__((vector_size(64), aligned(64), may_alias));
        Lanes sums[OUT / 16];
        for (int j = 0; j < OUT / 16; j++) sums[j] = reinterpret_cast<const Lanes*>(rows[IN])[j];
        for (int i = 0; i < IN; i++)
            for (int j = 0; j < OUT / 16; j++) sums[j] += inputs[i] * reinterpret_cast<const Lanes*>(rows[i])[j];
        for (int j = 0; j < OUT / 16; j++) reinterpret_cast<Lanes*>(outputs)[j] = sums[j] > 0 ? sums[j] : 0;
    }

    static float forward(const Weights& weights, Trace& trace) {
        layer<INPUTS, FIRST>(weights.first, trace.inputs, trace.first);
        layer<FIRST, SECOND>(weights.second, trace.first, trace.second);
        float output = 0;
        for (int j = 0; j < SECOND; j++) output += weights.last[j] * trace.second[j];
        return output;
    }

    void backward(const Trace& __restrict trace, float push) {
        alignas(64) float second[SECOND], first[FIRST];
        for (int j = 0; j < SECOND; j++) {
            gradient.last[j] += push * trace.second[j];
            gradient.second[FIRST][j] += second[j] = trace.second[j] > 0 ? push * weights.last[j] : 0;
        }
        for (int i = 0; i < FIRST; i++) {
            float sum = 0, input = trace.first[i];
#pragma GCC unroll 1
            for (int j = 0; j < SECOND; j++) {
                sum += weights.second[i][j] * second[j];
                gradient.second[i][j] += input * second[j];
            }
            gradient.first[INPUTS][i] += first[i] = input > 0 ? sum : 0;
        }
        for (int i = 0; i < INPUTS; i++) {
            float input = trace.inputs[i];
            for (int j = 0; j < FIRST; j++) gradient.first[i][j] += input * first[j];
        }
    }

    // `average` trails the weights by about a tenth of the run, which smooths away the last steps' noise.
    void step(float rate) {
        steps++;
        float *w = flat(weights), *g = flat(gradient), *m = flat(momentum), *v = flat(variance), *a = flat(average);
        float warm = std::sqrt(1 - std::pow(.995f, steps)), share = 10.f / (steps + 9);
        for (int i = 0; i < COUNT; i++) {
            m[i] += .1f * (g[i] - m[i]), v[i] += .005f * (g[i] * g[i] - v[i]), g[i] = 0;
            w[i] += rate * (warm * m[i] / (std::sqrt(v[i]) + 1e-6f) - .01f * w[i]);
            a[i] += share * (w[i] - a[i]);
        }
    }
};
