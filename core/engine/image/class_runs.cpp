#include "core/engine/image/class_runs.h"

#include "core/engine/base/errors.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Fills the start of `starts` with the columns at which runs begin, then the row's end. Returns the number
/// of runs.
std::size_t findRunStarts(std::span<const ClassId> row, std::span<int> starts)
{
    constexpr int longest = std::numeric_limits<std::uint16_t>::max();
    const int width = static_cast<int>(row.size());
    std::size_t count = 0;
    for (int left = 0; left < width; left += longest) {
        starts[count++] = left;
        for (int x = left + 1; x < std::min(width, left + longest); ++x) {
            starts[count] = x; // Without a branch, which would be hard to predict.
            count += row[x] != row[x - 1] ? 1 : 0;
        }
    }
    starts[count] = width;
    return count;
}

} // namespace

ClassRuns::ClassRuns(const ClassMap& classes, const std::stop_token& cancel)
    : width_(classes.width()), rows_(classes.height())
{
    tbb::parallel_for(tbb::blocked_range(0, classes.height()), [&](const tbb::blocked_range<int>& rows) {
        std::vector<ClassId> row(width_);
        std::vector<int> starts(width_ + 1);
        std::vector<int> places(classes.classCount() + 1);
        for (int y = rows.begin(); y < rows.end(); ++y) {
            throwIfCancelled(cancel);
            classes.readRow(y, row);
            const std::size_t count = findRunStarts(row, starts);
            // A counting sort.
            std::ranges::fill(places, 0);
            for (const int left : std::span(starts).first(count)) {
                ++places[row[left]];
            }
            std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
            rows_[y] = Buffer<Run>(count);
            for (std::size_t i = 0; i < count; ++i) {
                const ClassId id = row[starts[i]];
                rows_[y][places[id]++] = {starts[i], static_cast<std::uint16_t>(starts[i + 1] - starts[i]),
                                          id};
            }
        }
    });
}

std::span<const ClassRuns::Run> ClassRuns::row(int y, ClassId id) const
{
    return std::ranges::equal_range(rows_[y].span(), id, {}, &Run::id);
}

} // namespace swarmseg
