#pragma once

#include "core/workflows/batch/apply.h"

namespace swarmseg {

/// What decides the columns of areas.csv.
struct AreasTable {
    std::vector<std::string> bandNames;
    bool isTaught;
    std::optional<CountPlan> counting;
    Provenance provenance;

    std::string textFor(const std::vector<PhotoAreas>& photos) const;
};

} // namespace swarmseg
