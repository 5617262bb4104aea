#pragma once

#include "core/engine/image/class_map.h"

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// Rows of numbers, perhaps with a known class each.
struct Table {
    static constexpr std::size_t maxRows = 1'000'000;
    static constexpr std::size_t maxColumns = 1000;

    std::vector<std::string> features;
    std::vector<double> values; ///< Row after row.

    std::vector<std::string> columns = {}; ///< All of the file's, clustered or not.
    std::string classColumn = {};
    std::vector<std::string> classNames = {};
    std::vector<int> classes = {}; ///< For each row, an index into `classNames`.

    /// Sentences on what was not clustered, and why.
    std::vector<std::string> notes = {};
    /// The rows of data in the file that lack a value, counted from 0 and in order. They are not among
    /// `values`.
    std::vector<std::size_t> leftOutRows = {};

    int dimensions() const { return static_cast<int>(features.size()); }
    int rows() const { return static_cast<int>(values.size() / features.size()); }

    /// Counting those that are left out.
    std::size_t rowInFile(std::size_t row) const
    {
        for (const std::size_t gap : leftOutRows) {
            row += gap <= row ? 1 : 0;
        }
        return row;
    }

    /// A label for each row of data in the file, with 0 for those that are left out.
    std::vector<ClassId> withLeftOutRows(const std::vector<ClassId>& labels) const
    {
        std::vector<ClassId> all(labels.size() + leftOutRows.size());
        for (std::size_t row = 0, next = 0; row < all.size(); ++row) {
            all[row] = std::ranges::binary_search(leftOutRows, row) ? ClassId{0} : labels[next++];
        }
        return all;
    }
};

struct TableOptions {
    static constexpr const char* noClassColumn = "none";

    /// A name, a number from 1, or `noClassColumn`. Without it, the reader looks for one.
    std::optional<std::string> classColumn = std::nullopt;
    /// Scales each column to a standard deviation of 1.
    bool standardize = false;

    bool operator==(const TableOptions&) const = default;
};

} // namespace swarmseg
