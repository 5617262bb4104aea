#pragma once

#include "core/engine/counting/measured_objects.h"
#include "core/engine/marks/corrections.h"

namespace swarmseg {

/// The objects that count: those that are within the limits, and that no mark deletes.
struct CountedObjects {
    static constexpr Color outlineColor{255, 214, 0};

    /// Quick. A limit on a column that the objects lack holds none back.
    CountedObjects(std::shared_ptr<const MeasuredObjects> objects, CountPlan countPlan,
                   std::span<const CountMark> marks);

    std::size_t count() const { return shapeOfNumber.size(); }

    /// 0 where there is none that counts.
    std::uint32_t numberAt(int x, int y) const;
    /// Likewise for a row from its first column.
    void readRow(int y, std::span<std::uint32_t> numbers) const;
    /// The names of the limits that found no column.
    std::vector<std::string> idleLimits() const;

    std::shared_ptr<const MeasuredObjects> all;
    CountPlan plan;
    std::vector<std::uint32_t> numberOfShape; ///< From 1; 0 for one that does not count.
    std::vector<std::uint32_t> shapeOfNumber; ///< That of number n is at n - 1.
    std::size_t deleted = 0;
};

} // namespace swarmseg
