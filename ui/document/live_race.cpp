#include "ui/document/live_race.h"

#include "core/engine/base/stopwatch.h"
#include "core/workflows/comparison/race.h"

namespace swarmseg {
namespace {

/// Decides when a run under way is worth showing. A quick run never is, so it costs nothing extra.
class LivePace {
public:
    bool isDue() const { return sinceShown_.milliseconds() > 60; }

    /// True if the picture has changed since it was last shown.
    bool markShown(const Trace& trace)
    {
        sinceShown_ = {};
        return std::exchange(improvements_, trace.size()) != trace.size();
    }

private:
    Stopwatch sinceShown_;
    std::size_t improvements_ = 0;
};

} // namespace

void raceLive(const Job& job, const Input& input, const std::vector<RaceEntry>& entrants,
              const std::stop_token& stop, const std::function<void(int id, const Glimpse&)>& onGlimpse,
              const std::function<void(int id, const std::shared_ptr<const Run>&)>& onFinished)
{
    std::vector<Settings> lineup;
    RaceControl control{job.cancel, stop};
    for (const RaceEntry& entrant : entrants) {
        lineup.push_back(entrant.settings);
        control.earlier.push_back(entrant.earlier);
    }
    std::vector<std::optional<LivePace>> paces(lineup.size());
    control.onProgress = [&](std::size_t index, const Progress& progress) {
        LivePace& pace = paces[index] ? *paces[index] : paces[index].emplace();
        if (!pace.isDue()) {
            return;
        }
        const TracePoint& best = progress.trace.back();
        Glimpse glimpse{progress.trace, progress.fraction, std::nullopt};
        glimpse.trace.push_back({progress.evaluations, progress.milliseconds, best.cost, best.centres});
        if (pace.markShown(progress.trace) && !best.centres.empty()) {
            glimpse.preview = input.preview(input.featuresFor(lineup[index].searchOrOrigin()), best.centres);
        }
        job.post(std::bind_front(onGlimpse, entrants[index].id, std::move(glimpse)));
    };
    control.onFinished = [&](std::size_t index, const std::shared_ptr<const Run>& run) {
        job.post(std::bind_front(onFinished, entrants[index].id, run));
    };
    race(input, lineup, control);
}

} // namespace swarmseg
