#include "core/engine/image/mask_pixels.h"

#include "core/engine/image/opencv_view.h"

#include <cstring>

namespace swarmseg {

void findRuns(std::span<const std::uint8_t> pixels, int left, Mask::Row& row)
{
    const auto next = [&](std::size_t from, int value) -> std::size_t {
        const void* found =
            from < pixels.size() ? std::memchr(&pixels[from], value, pixels.size() - from) : nullptr;
        return found != nullptr ? static_cast<const std::uint8_t*>(found) - pixels.data() : pixels.size();
    };
    for (std::size_t begin = next(0, 255); begin < pixels.size();) {
        const std::size_t end = next(begin, 0);
        row.push_back({left + static_cast<int>(begin), left + static_cast<int>(end)});
        begin = next(end, 255);
    }
}

Mask maskOf(const cv::Mat1b& pixels, cv::Point origin)
{
    return {{origin.y, origin.y + pixels.rows}, [&](int y, Mask::Row& row) {
                findRuns(std::span(pixels[y - origin.y], pixels.cols), origin.x, row);
            }};
}

Mask countedPixelsOf(const Photo& photo)
{
    if (photo.coverage().empty()) {
        return Mask(Box{0, 0, photo.width(), photo.height()});
    }
    const cv::Mat coverage = asMat(photo.coverage());
    cv::Mat1b counted;
    return {{0, photo.height()}, [&](int y, Mask::Row& row) {
                cv::compare(coverage.row(y), Photo::minimumCountedAlpha, counted, cv::CMP_GE);
                findRuns(std::span(counted[0], counted.cols), 0, row);
            }};
}

std::vector<cv::Point> pointsAmong(const Mask& mask, int maxPoints)
{
    const std::int64_t step = (mask.size() + maxPoints - 1) / maxPoints;
    std::vector<cv::Point> points;
    std::int64_t skip = step / 2;
    for (int y = mask.rows().begin; y < mask.rows().end; ++y) {
        for (const Interval run : mask.row(y)) {
            for (; skip < run.end - run.begin; skip += step) {
                points.emplace_back(run.begin + static_cast<int>(skip), y);
            }
            skip -= run.end - run.begin;
        }
    }
    return points;
}

cv::Mat1b pixelsOf(const Mask& mask, const cv::Rect& window)
{
    keepOpenCvOnThisThread();
    cv::Mat1b pixels(window.size(), 0);
    for (int y = 0; y < window.height; ++y) {
        paintRow<std::uint8_t>(mask, window.y + y, window.x, std::span(pixels[y], window.width), 255);
    }
    return pixels;
}

Mask sampledAt(int level, const Mask& mask)
{
    const int half = (1 << level) / 2;
    // The first pixel of the level whose centre lies at `from` or beyond.
    const auto first = [&](int from) { return (from - half + (1 << level) - 1) >> level; };
    return {{first(mask.rows().begin), first(mask.rows().end)}, [&](int y, Mask::Row& row) {
                for (const Interval run : mask.row((y << level) + half)) {
                    row.push_back({first(run.begin), first(run.end)});
                }
            }};
}

Mask touchedAt(int level, const Mask& mask)
{
    const auto touched = [&](Interval range) {
        return Interval{range.begin >> level, ((range.end - 1) >> level) + 1};
    };
    return {touched(mask.rows()), [&](int y, Mask::Row& row) {
                for (int source = y << level; source < (y + 1) << level; ++source) {
                    std::ranges::transform(mask.row(source), std::back_inserter(row), touched);
                }
                std::ranges::sort(row, {}, &Interval::begin);
            }};
}

Mask enlargedFrom(int level, const Mask& mask)
{
    const auto enlarged = [&](Interval range) { return Interval{range.begin << level, range.end << level}; };
    return {enlarged(mask.rows()), [&](int y, Mask::Row& row) {
                std::ranges::transform(mask.row(y >> level), std::back_inserter(row), enlarged);
            }};
}

Mask shifted(const Mask& mask, cv::Point shift)
{
    return {{mask.rows().begin + shift.y, mask.rows().end + shift.y}, [&](int y, Mask::Row& row) {
                for (const Interval run : mask.row(y - shift.y)) {
                    row.push_back({run.begin + shift.x, run.end + shift.x});
                }
            }};
}

} // namespace swarmseg
