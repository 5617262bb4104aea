#pragma once

#include "core/engine/features/summary.h"
#include "core/engine/optimizers/agent.h"
#include "core/engine/optimizers/parameters.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace swarmseg::test {

/// One evaluation of a search: what the optimizer proposed, and what became of it.
struct Evaluation {
    Agent proposed;
    Agent result;
};

/// 300 points spread evenly over a box of 100 x 80 x 60. It has many local optima, so agents stay apart.
const Summary& evenCloud();

/// Of each axis of the cloud, once for each of `rows` centres.
Centres cloudLowest(Eigen::Index rows);
Centres cloudHighest(Eigen::Index rows);
Centres cloudRange(Eigen::Index rows);

bool areCloudPoints(const Centres& centres);

/// Every evaluation that the algorithm makes on the cloud, in order.
std::vector<Evaluation> evaluationsOf(const std::string& algorithm, const ParameterValues& parameters, int k,
                                      int budget, std::optional<int> maxK = std::nullopt);

std::vector<Agent> resultsOf(std::span<const Evaluation> evaluations);

/// The first with the lowest cost.
Agent bestOf(std::span<const Evaluation> evaluations);

/// By plain loops.
std::vector<int> nearestLabels(const Centres& centres);
Centres meansOfLabels(const std::vector<int>& labels, Eigen::Index k);

bool areClose(const Centres& first, const Centres& second);
double meanOf(const std::vector<double>& values);

} // namespace swarmseg::test
