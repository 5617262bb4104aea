// The best Calinski-Harabasz score finds k where the data has clusters. Most photos have none, only a smooth
// spread of colours, and there every index prefers 2. So on a photo the score is believed only if the error
// falls clearly less after that k; otherwise the answer is the k at which more clusters stop paying.
#include "core/engine/methods/choose_k.h"

#include "core/engine/features/summary.h"
#include "core/engine/metrics/validity.h"
#include "core/engine/optimizers/seeding.h"
#include "core/engine/optimizers/ward.h"

#include <algorithm>
#include <cmath>

namespace swarmseg {
namespace {

using Candidates = std::span<const KChoice::Candidate>;

/// How steeply the error falls on the way to a candidate, on logarithmic axes. A smooth spread of points
/// gives about the same for every k.
double steepness(Candidates all, std::size_t index)
{
    const KChoice::Candidate& own = all[index];
    const double before = index > 0 ? 1 - all[index - 1].explained : 1;
    const double kBefore = index > 0 ? all[index - 1].k : 1;
    return std::log(before / (1 - own.explained)) / std::log(own.k / kBefore);
}

bool standsOut(Candidates all, std::size_t index)
{
    constexpr double sharpness = 2.5;
    constexpr std::size_t lookAhead = 3;
    for (std::size_t later = index + 1; later < std::min(all.size(), index + 1 + lookAhead); ++later) {
        if (steepness(all, index) < sharpness * steepness(all, later)) {
            return false;
        }
    }
    return index + 1 < all.size();
}

void suggest(KChoice& choice, bool isContinuum)
{
    const Candidates all = choice.candidates;
    const auto best = std::ranges::max_element(all, {}, &KChoice::Candidate::score);
    choice.suggested = best->k;
    if (best->mse == 0) {
        choice.reason = "it leaves no error at all";
    } else if (all.size() == 1) {
        choice.reason = "no other was tried";
    } else if (!isContinuum) {
        choice.reason = "it has the best Calinski-Harabasz score";
    } else if (standsOut(all, best - all.begin())) {
        choice.reason = "it has the best score, and the error falls far more slowly after it";
    } else {
        const auto knee = std::ranges::adjacent_find(
            all, [](const auto& one, const auto& next) { return next.explained - one.explained < 0.01; });
        choice.suggested = knee != all.end() ? knee->k : all.back().k;
        choice.reason =
            knee != all.end()
                ? "no k stands out, and one more cluster would explain less than 1% of the variation"
                : "every cluster up to the end of the range explains over 1% of the variation";
    }
    choice.reason = "k = " + std::to_string(choice.suggested) + " is suggested: " + choice.reason + ".";
}

/// Up to here each k gets a search of its own. Beyond, that would take most of the time and hardly change the
/// curve.
constexpr int highestSearchedK = 20;

/// One trial of Swap from the centres of the k before: a few more where the error is, and then Ward's
/// merging.
void growByOne(Search& search, std::span<const float> fewer)
{
    constexpr int added = 16;
    constexpr int steps = 3;
    Agent agent{Centres::Map(fewer.data(), search.k() - 1, search.points().dimensions())};
    const Roulette byError =
        rouletteByError(search.points(), assignPoints(search.points(), fewer).squaredDistances);
    agent.centres = withMore(agent.centres, added, byError, search);
    for (int step = 0; step < steps; ++step) {
        kMeansStep(search.points(), agent);
    }
    agent = {mergeDownTo(search.k(), agent.centres, agent.weights)};
    search.converge({&agent, 1}, steps);
}

} // namespace

KChoice sweepK(const PointSource& data, const Clusters& settings, const RunControl& control)
{
    const int maxK = settings.maxK.value_or(settings.k);
    // A coarser summary than the final run's is enough to compare one k with the next.
    const auto summary = data.summary({maxK, std::max(2048, 64 * maxK)});
    const double total = summary->costOfFinest(summary->finest().scatter());
    const auto n = static_cast<double>(data.size());
    // A cluster for each row of a short table leaves no error, and says nothing.
    const int sensible = data.isContinuum() ? maxK : std::max(settings.k, static_cast<int>(data.size() / 3));
    const int last = std::min({maxK, sensible, summary->points.size()});
    const int first = std::min(settings.k, last);

    KChoice choice;
    // The errors of a method that does not minimise them say little about k.
    Clusters one = settings.needs().optimises
                       ? settings
                       : Clusters{.features = settings.features, .seed = settings.seed};
    one.maxK.reset();
    for (one.k = first; one.k <= last && (one.k == first || !control.stop.stop_requested()); ++one.k) {
        const auto onProgress = [&](Progress progress) {
            progress.fraction = (one.k - first + progress.fraction) / (last - first + 1);
            if (control.onProgress) {
                control.onProgress(progress);
            }
        };
        RunControl own{control.cancel, control.stop, onProgress};
        if (one.k > std::max(first, highestSearchedK)) {
            // With one seed, each k would add centres in the same places.
            one = {.k = one.k,
                   .features = one.features,
                   .seed = settings.seed / 2 + one.k,
                   .parameters = {{polishParameter().name, 0}}};
            own.optimizer = [&](Search& search) { growByOne(search, choice.candidates.back().centres); };
        }
        Clustering found = cluster(*summary, one, own);
        choice.milliseconds += found.searchMilliseconds + found.polishMilliseconds;
        const double sse = std::min(found.costAfterPolish, total);
        choice.candidates.push_back({one.k, sse / n, total > 0 ? 1 - sse / total : 1,
                                     one.k > 1 ? varianceRatio(total - sse, sse, n, one.k) : 0,
                                     std::move(found.centres.values)});
    }
    suggest(choice, data.isContinuum());
    return choice;
}

} // namespace swarmseg
