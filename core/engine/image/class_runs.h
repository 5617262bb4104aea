#pragma once

#include "core/engine/base/buffer.h"
#include "core/engine/image/class_map.h"

#include <stop_token>

namespace swarmseg {

/// A class map, run-length encoded and sorted by class within each row. The pixels of one class can then be
/// read without passing those of the others, which pays when there is a file to write for each class.
class ClassRuns {
public:
    struct Run {
        int left;
        std::uint16_t length; ///< A longer stretch takes several runs.
        ClassId id;
    };

    explicit ClassRuns(const ClassMap& classes, const std::stop_token& cancel = {});

    int width() const { return width_; }
    int height() const { return static_cast<int>(rows_.size()); }
    /// From left to right.
    std::span<const Run> row(int y, ClassId id) const;

private:
    int width_;
    std::vector<Buffer<Run>> rows_;
};

} // namespace swarmseg
