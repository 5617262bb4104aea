#pragma once

#include "core/engine/base/stopwatch.h"
#include "core/workflows/comparison/comparison.h"

#include <QJsonObject>
#include <memory>
#include <span>
#include <vector>

namespace swarmseg::cli {

/// The milliseconds of one step after another.
struct Laps {
    QJsonObject timing{{"save", 0}};
    Stopwatch stopwatch;

    void note(const char* step) { timing[step] = std::exchange(stopwatch, {}).milliseconds(); }
};

std::vector<std::shared_ptr<const Run>>
raceWithProgress(const Input& input, const std::vector<Settings>& lineup,
                 std::span<const std::shared_ptr<const SearchResult>> earlierSearches);

/// For one run its measures and classes; for several, a row each and the verdict. Notices go to standard
/// error.
void printResults(Comparison comparison, bool asJson, const QJsonObject& timing);

} // namespace swarmseg::cli
