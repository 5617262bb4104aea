#pragma once

#include "core/segmentation/run.h"
#include "ui/document/jobs.h"

namespace swarmseg {

struct Entrant {
    int id;
    Settings settings;
    std::shared_ptr<const Run> source; ///< Null, or a run whose regions only need another cut.
};

/// A run under way.
struct Glimpse {
    Trace trace;
    double progress;
    std::optional<ClassMap> preview; ///< If the picture has changed.
};

/// Races the entrants on the job's thread, and calls both functions on the window's.
void raceLive(const Job& job, const Dataset& data, const std::vector<Entrant>& entrants,
              const std::stop_token& stop, const std::function<void(int id, const Glimpse&)>& onGlimpse,
              const std::function<void(int id, const std::shared_ptr<const Run>&)>& onFinished);

} // namespace swarmseg
