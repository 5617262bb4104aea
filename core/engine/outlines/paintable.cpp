#include "core/engine/outlines/paintable.h"

#include "core/engine/base/errors.h"
#include "core/engine/image/opencv_view.h"
#include "core/engine/image/shapes.h"

#include <opencv2/imgproc.hpp>

namespace swarmseg {
namespace {

std::shared_ptr<PieceMap> resampled(const ClassMap& classes, int longerSide)
{
    const double step = 1.0 * std::max(classes.width(), classes.height()) / longerSide;
    const auto placesAlong = [&](int length) {
        std::vector<int> places(std::max(1L, std::lround(length / step)));
        for (int index = 0; index < std::ssize(places); ++index) {
            places[index] = std::min(static_cast<int>((index + 0.5) * step), length - 1);
        }
        return places;
    };
    const std::vector<int> xs = placesAlong(classes.width());
    const std::vector<int> ys = placesAlong(classes.height());
    auto map = std::make_shared<PieceMap>(xs.size(), ys.size());
    for (int y = 0; y < map->height(); ++y) {
        classes.readAt(ys[y], xs, std::span(map->row(y), xs.size()));
    }
    return map;
}

/// Each pixel gets the class that is commonest around it, which also rounds the steps of enlarged pixels.
void keepCommonestAround(const cv::Mat1w& map, const std::vector<std::vector<PixelRun>>& runs, double sigma,
                         const std::stop_token& cancel)
{
    const cv::Mat1w before = map.clone();
    const cv::Mat1b best(map.size(), 0);
    const int reach = static_cast<int>(3 * sigma) + 1;
    for (std::size_t id = 0; id < runs.size(); ++id) {
        throwIfCancelled(cancel);
        if (!runs[id].empty()) {
            const Box box = boxOf(runs[id]);
            const cv::Rect window =
                cv::Rect(box.left - reach, box.top - reach, box.width + 2 * reach, box.height + 2 * reach) &
                cv::Rect({}, map.size());
            cv::Mat1b share = before(window) == static_cast<double>(id);
            cv::GaussianBlur(share, share, {}, sigma);
            map(window).setTo(static_cast<double>(id), share > best(window));
            share.copyTo(best(window), share > best(window));
        }
    }
}

} // namespace

ClassMap paintableOf(const ClassMap& classes, int longerSide, int radius, const std::stop_token& cancel)
{
    const std::shared_ptr<PieceMap> labels = resampled(classes, longerSide);
    ClassMap paintable(labels, classes.colors());
    cv::Mat1w map = asMat(*labels);
    const double enlargement = 1.0 * longerSide / std::max(classes.width(), classes.height());
    keepCommonestAround(map, runsOfClasses(paintable),
                        std::clamp(0.6 * enlargement, 0.7 * radius, 3.0 * radius), cancel);

    // An area has room where a disc holds only one class.
    const cv::Mat disc = cv::getStructuringElement(cv::MORPH_ELLIPSE, {2 * radius + 1, 2 * radius + 1});
    cv::Mat1w spread;
    cv::morphologyEx(map, spread, cv::MORPH_GRADIENT, disc);
    cv::Mat1b isCramped(map.size(), 0);
    for (const std::vector<PixelRun>& runs : runsOfClasses(paintable)) {
        const Shapes areas = componentsOf(runs, Connectivity::Sides);
        for (const Shape area : areas.all()) {
            const auto hasRoom = [&](PixelRun run) {
                return std::ranges::contains(std::span(&spread(run.y, run.begin), run.length()), 0);
            };
            for (const PixelRun run : std::ranges::any_of(area, hasRoom) ? Shape() : area) {
                std::fill_n(&isCramped(run.y, run.begin), run.length(), 1);
            }
        }
    }

    // The others grow into the cramped ones, from pixel to pixel, so that each stays in one piece.
    std::vector<cv::Point> front;
    cv::findNonZero(isCramped == 0, front);
    for (std::size_t next = 0; next < front.size(); ++next) {
        const cv::Point from = front[next];
        for (const cv::Point to : {from + cv::Point(1, 0), from - cv::Point(1, 0), from + cv::Point(0, 1),
                                   from - cv::Point(0, 1)}) {
            if (cv::Rect({}, map.size()).contains(to) && std::exchange(isCramped(to), 0) != 0) {
                map(to) = map(from);
                front.push_back(to);
            }
        }
    }
    if (front.empty()) {
        map = map(0, 0);
    }
    return paintable;
}

} // namespace swarmseg
