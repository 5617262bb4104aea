#pragma once

#include "core/engine/methods/run.h"
#include "core/workflows/project/input.h"
#include "ui/document/jobs.h"

#include <vector>

namespace swarmseg {

struct RaceEntry {
    int id;
    Settings settings;
    EarlierWork earlier;
};

/// A run under way.
struct Glimpse {
    Trace trace;
    double progress;
    std::optional<ClassMap> preview; ///< If the picture has changed.
};

/// Races the entrants on the job's thread, and calls both functions on the window's.
void raceLive(const Job& job, const Input& input, const std::vector<RaceEntry>& entrants,
              const std::stop_token& stop, const std::function<void(int id, const Glimpse&)>& onGlimpse,
              const std::function<void(int id, const std::shared_ptr<const Run>&)>& onFinished);

} // namespace swarmseg
