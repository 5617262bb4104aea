#pragma once

#include "core/base/stopwatch.h"
#include "core/comparison/comparison.h"

#include <QJsonObject>

namespace swarmseg::cli {

/// The milliseconds of one step after another.
struct Laps {
    QJsonObject timing{{"save", 0}};
    Stopwatch stopwatch;

    void note(const char* step) { timing[step] = std::exchange(stopwatch, {}).milliseconds(); }
};

std::vector<std::shared_ptr<const Run>> raceWithProgress(const Dataset& data,
                                                         const std::vector<Settings>& lineup);

/// For one run its measures and classes; for several, a row each and the verdict. Notices go to standard
/// error.
void printResults(const Comparison& comparison, bool asJson, const QJsonObject& timing);

} // namespace swarmseg::cli
