#pragma once

#include "core/engine/table/table.h"

#include <filesystem>

namespace swarmseg {

/// Whether the name ends as that of a table does.
bool isTableName(const std::filesystem::path& file);

/// Reads a CSV as spreadsheets save it. Throws a `Failure` that names the file and the cause.
Table readTable(const std::filesystem::path& file, const TableOptions& options = {});

} // namespace swarmseg
