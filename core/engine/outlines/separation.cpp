#include "core/engine/outlines/separation.h"

#include "core/engine/image/opencv_view.h"

#include <opencv2/imgproc.hpp>
#include <tbb/parallel_for.h>

namespace swarmseg {

ClassMap separationOf(const ClassMap& classes, ClassId ink, int overlap)
{
    constexpr std::uint8_t printed = 1;
    constexpr std::uint8_t bare = 2;
    const std::vector<Color> blackAndWhite{{0, 0, 0}, {255, 255, 255}};

    const auto darknessOf = [&](ClassId id) { return std::pair(-luminance(classes.colors()[id - 1]), id); };
    std::vector<std::uint8_t> mayPrint(classes.classCount() + 1);
    for (std::size_t id = 1; id < mayPrint.size(); ++id) {
        mayPrint[id] = darknessOf(static_cast<ClassId>(id)) >= darknessOf(ink) ? 1 : 0;
    }

    auto plate = std::make_shared<LabelMap>(classes.width(), classes.height());
    const int bandHeight = 128 + 4 * overlap;
    keepOpenCvOnThisThread();
    tbb::parallel_for(0, classes.height(), bandHeight, [&](int top) {
        const int first = std::max(top - overlap, 0);
        const int bottom = std::min(top + bandHeight, classes.height());
        cv::Mat1w ids(std::min(bottom + overlap, classes.height()) - first, classes.width());
        for (int y = 0; y < ids.rows; ++y) {
            classes.readRow(first + y, std::span(ids[y], ids.cols));
        }
        cv::Mat1f distances(ids.size(), 1);
        if (overlap > 0) {
            cv::distanceTransform(ids != ink, distances, cv::DIST_L2, cv::DIST_MASK_5);
        }
        for (int y = top - first; y < bottom - first; ++y) {
            for (int x = 0; x < ids.cols; ++x) {
                const bool isNear = distances(y, x) < static_cast<float>(overlap) + 0.5F;
                plate->row(first + y)[x] =
                    ids(y, x) == ink || (isNear && mayPrint[ids(y, x)] != 0) ? printed : bare;
            }
        }
    });
    return {plate, blackAndWhite};
}

} // namespace swarmseg
