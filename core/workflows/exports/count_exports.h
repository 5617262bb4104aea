#pragma once

#include "core/formats/counting/object_table.h"
#include "core/workflows/exports/exports.h"

namespace swarmseg {

/// The table, the labels and the outlines of counted objects.
std::vector<Export> countExports();

/// `count` is of that comparison, and must outlive the table.
ObjectTable tableOf(const Count& count, const Comparison& comparison, const Path& photo);

} // namespace swarmseg
