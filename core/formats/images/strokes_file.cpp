#include "core/formats/images/strokes_file.h"

#include "core/engine/base/errors.h"
#include "core/formats/images/label_values.h"

#include <algorithm>

namespace swarmseg {
namespace {

std::vector<Mask> strokesIn(const ReadValues& read, const Photo& photo, int classCount,
                            const std::string& legend)
{
    std::vector<std::vector<Mask::Row>> rows(classCount);
    std::vector<std::uint64_t> values(photo.width());
    for (int y = 0; y < photo.height(); ++y) {
        read(y, values);
        for (int begin = 0, end = 0; begin < photo.width(); begin = end) {
            const std::uint64_t value = values[begin];
            end = static_cast<int>(std::find_if(values.begin() + begin, values.end(),
                                                [&](std::uint64_t next) { return next != value; }) -
                                   values.begin());
            if (value == 0 || value == transparentValue) {
                continue;
            }
            if (std::cmp_greater(value, classCount)) {
                throw Refusal("at x " + std::to_string(begin) + ", y " + std::to_string(y) + " it has " +
                              (value >= firstColorValue ? "a colour" : "the value " + std::to_string(value)) +
                              ", but each index or grey value must be " + legend + ", or 0 for unmarked");
            }
            rows[value - 1].resize(y + 1);
            rows[value - 1][y].push_back({begin, end});
        }
    }
    std::vector<Mask> masks(classCount);
    std::ranges::transform(rows, masks.begin(), [&](const auto& own) {
        return Mask({0, static_cast<int>(own.size())}, [&](int y, Mask::Row& row) { row = own[y]; });
    });
    if (std::ranges::all_of(masks, &Mask::empty)) {
        throw Refusal("no pixel of it is marked");
    }
    return masks;
}

} // namespace

std::vector<Mask> readStrokes(const std::filesystem::path& file, const Photo& photo, int classCount,
                              const std::string& legend)
{
    try {
        return strokesIn(labelValuesOf(file, photo), photo, classCount, legend);
    } catch (const Refusal& refusal) {
        throw Failure("use the strokes", file, refusal.what());
    }
}

PaintLayer readPaint(const std::filesystem::path& file, const Photo& photo)
{
    PaintLayer paint;
    for (ClassId id = 1;
         const Mask& pixels : readStrokes(file, photo, maxClusters, "a class from 1 to 255")) {
        paint = pixels.paintedOn(paint, id++);
    }
    return paint;
}

} // namespace swarmseg
