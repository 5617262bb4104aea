#include "core/engine/optimizers/recording.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace swarmseg {
namespace {

std::optional<double> diversityOf(const std::vector<const Agent*>& agents)
{
    const Agent* best = std::ranges::min(agents, {}, &Agent::cost);
    double sum = 0;
    double count = 0;
    for (const Agent* agent : agents) {
        if (agent != best) {
            for (const auto centre : agent->centres.rowwise()) {
                sum += std::sqrt((best->centres.rowwise() - centre).square().rowwise().sum().minCoeff());
                ++count;
            }
        }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

} // namespace

void SearchRecording::addPopulation(std::int64_t evaluations, std::span<const Agent> agents)
{
    if (!std::exchange(hasPopulation_, true)) {
        moments_.clear();
        seen_ = 0;
        stride_ = 1;
    }
    add(evaluations, agents);
}

void SearchRecording::addEvaluated(std::int64_t evaluations, std::span<const Agent> agents)
{
    if (!hasPopulation_) {
        add(evaluations, agents);
    }
}

void SearchRecording::addHighlight(const std::string& meaning, Highlight highlight)
{
    meanings_[highlight.kind] = meaning;
    if (next_.highlights.size() < maxMembers) {
        next_.highlights.push_back(std::move(highlight));
    }
}

void SearchRecording::add(std::int64_t evaluations, std::span<const Agent> agents)
{
    std::vector<const Agent*> placed;
    for (const Agent& agent : agents) {
        if (agent.centres.rows() > 0) {
            placed.push_back(&agent);
        }
    }
    if (placed.empty() || (!moments_.empty() && moments_.back().evaluations == evaluations)) {
        return;
    }
    Moment moment = std::exchange(next_, {});
    moment.evaluations = evaluations;
    moment.diversity = diversityOf(placed);
    std::ranges::stable_sort(placed, {}, &Agent::id);
    for (const Agent* agent : placed | std::views::take(maxMembers)) {
        moment.members.push_back({agent->id, agent->centres});
    }
    if (seen_ > 0 && (seen_ - 1) % stride_ != 0) { // The last was only kept as the latest.
        moments_.pop_back();
    }
    moments_.push_back(std::move(moment));
    if (seen_++ % (2 * stride_) == 0) {
        thin();
    }
}

/// Drops every other moment if they are too many. The latest has an even index.
void SearchRecording::thin()
{
    constexpr std::size_t maxNumbers = 2'000'000;
    const Moment& latest = moments_.back();
    const std::size_t numbersEach =
        (latest.members.size() + 2 * latest.highlights.size()) * latest.members.front().centres.size() +
        2 * latest.scents.size();
    if (moments_.size() < std::clamp<std::size_t>(maxNumbers / numbersEach, 8, maxMoments - 2)) {
        return;
    }
    for (std::size_t kept = 1; 2 * kept < moments_.size(); ++kept) {
        moments_[kept] = std::move(moments_[2 * kept]);
    }
    moments_.resize(moments_.size() / 2 + 1);
    stride_ *= 2;
}

} // namespace swarmseg
