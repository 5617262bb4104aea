#pragma once

#include "core/workflows/batch/apply.h"
#include "ui/widgets/grid_model.h"

namespace swarmseg {

/// A photo, or a file that was skipped, as a row of the batch's table.
struct BatchRow {
    /// Unless the user sorts the table, the rows come in this order.
    enum class Standing { Failed, Flagged, Fine, Skipped };

    Path file;
    Standing standing;
    GridModel::Row cells;
};

GridModel::Row batchHeader(const GivenRecipe& given);
/// Names are given from `folder` on.
BatchRow rowOfPhoto(const PhotoAreas& photo, const GivenRecipe& given, const Path& folder);
BatchRow rowOfSkipped(const SkippedFile& skipped, const GivenRecipe& given, const Path& folder);

} // namespace swarmseg
