#pragma once

#include "core/formats/tables/csv_writer.h"

#include <array>

namespace swarmseg {

/// What a table or a picture of labels was made by.
struct Provenance {
    static constexpr std::array columns{"recipe", "version"};

    std::string recipeId = {}; ///< Empty if no recipe had a part in it.

    /// "SwarmSeg 0.2.0, recipe r3fa9c1d2e4"
    std::string text() const
    {
        return "SwarmSeg " SWARMSEG_VERSION + (recipeId.empty() ? "" : ", recipe " + recipeId);
    }
    void addCells(CsvWriter& csv) const { csv.text(recipeId).text(SWARMSEG_VERSION); }
};

} // namespace swarmseg
