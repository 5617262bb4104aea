#include "core/engine/teaching/lesson.h"

#include "core/engine/features/pixel_sample.h"
#include "core/engine/image/shapes.h"

#include <map>
#include <ranges>

namespace swarmseg {
namespace {

/// A connected patch of one class.
struct PaintedPatch {
    ClassId id = 0;
    std::vector<PixelRun> runs = {};
    std::int64_t size = 0;
};

/// Of the paint that lies on the photo.
std::map<ClassId, std::vector<PaintedPatch>> patchesByClass(const Photo& photo, const PaintLayer& paint)
{
    std::map<ClassId, std::vector<PixelRun>> painted;
    for (int y = 0; y < std::min(paint.height(), photo.height()); ++y) {
        for (const PaintLayer::Span& span : paint.row(y)) {
            if (span.id != 0 && span.begin < photo.width()) {
                extendShape(painted[span.id], {y, span.begin, std::min(span.end, photo.width())});
            }
        }
    }
    std::map<ClassId, std::vector<PaintedPatch>> byClass;
    for (const auto& [id, runs] : painted) {
        const Shapes patches = componentsOf(runs, Connectivity::Corners);
        for (const Shape patch : patches.all()) {
            byClass[id].push_back({id, {std::from_range, patch}, areaOf(patch)});
        }
    }
    return byClass;
}

/// That many of its pixels, evenly spread.
std::vector<PixelPlace> spreadOver(const PaintedPatch& patch, std::int64_t count)
{
    // A fixed step could land on the same column of every row.
    constexpr double goldenStep = std::numbers::phi - 1;
    std::vector<PixelPlace> places;
    places.reserve(count);
    auto run = patch.runs.begin();
    for (std::int64_t index = 0, before = 0; index < count; ++index) {
        const auto number = static_cast<double>(index);
        const auto rank =
            static_cast<std::int64_t>((number + std::fmod((number + 1) * goldenStep, 1.0)) *
                                      static_cast<double>(patch.size) / static_cast<double>(count));
        while (rank >= before + run->length()) {
            before += run->length();
            ++run;
        }
        places.push_back({run->begin + static_cast<int>(rank - before), run->y});
    }
    return places;
}

class ExampleCollector {
public:
    explicit ExampleCollector(const Photo& photo) : photo_(photo) {}

    /// A short stroke that mends a mistake must count beside a broad one, so a patch weighs only the root of
    /// its size. In a full mask it weighs its size.
    void addPatches(const std::vector<PaintedPatch>& patches, double paintedShare, int quota)
    {
        const auto weightOf = [&](const PaintedPatch& patch) {
            return std::pow(static_cast<double>(patch.size), std::lerp(0.5, 1.0, paintedShare));
        };
        const double total =
            std::transform_reduce(patches.begin(), patches.end(), 0.0, std::plus(), weightOf);
        double due = 0.5;
        for (const PaintedPatch& patch : patches) {
            due += quota * weightOf(patch) / total;
            const auto share = static_cast<std::int64_t>(due);
            due -= static_cast<double>(share);
            const std::int64_t count = std::min(share, patch.size);
            for (const PixelPlace place : spreadOver(patch, count)) {
                add(place, {patch.id, strokes_,
                            total * static_cast<double>(share) / static_cast<double>(count * quota)});
            }
            ++strokes_;
        }
    }

    void addStart(const ClassGrid& start, int quota)
    {
        std::map<ClassId, PaintedPatch> byClass;
        const std::vector<PixelPlace> places = start.places();
        for (std::size_t point = 0; point < places.size(); ++point) {
            if (const ClassId id = start.points[point]; id != 0 && id != ClassGrid::unseen) {
                byClass[id].runs.push_back({places[point].y, places[point].x, places[point].x + 1});
                ++byClass[id].size;
            }
        }
        for (const auto& [id, points] : byClass) {
            for (const PixelPlace place : spreadOver(points, std::min<std::int64_t>(points.size, quota))) {
                add(place, {id, TaughtPixel::noStroke, 1});
            }
        }
    }

    const std::vector<TaughtPixel>& examples() const { return examples_; }
    const std::vector<PixelPlace>& places() const { return places_; }

private:
    void add(PixelPlace place, const TaughtPixel& example)
    {
        if (photo_.counts(place.x, place.y)) {
            places_.push_back(place);
            examples_.push_back(example);
        }
    }

    const Photo& photo_;
    std::vector<TaughtPixel> examples_;
    std::vector<PixelPlace> places_;
    int strokes_ = 0;
};

} // namespace

int Lesson::quotaAmong(std::size_t lessons)
{
    constexpr std::size_t inAll = 40'000;
    constexpr std::size_t fewest = 4;
    constexpr std::size_t most = 1000;
    return static_cast<int>(std::clamp(inAll / std::max<std::size_t>(lessons, 1), fewest, most));
}

Lesson Lesson::of(const PhotoDescription& photo, const PaintLayer& paint, const ClassGrid& start, int quota)
{
    const Photo& pixels = photo.reader().photo();
    const auto byClass = patchesByClass(pixels, paint);
    double painted = 0;
    for (const PaintedPatch& patch : byClass | std::views::values | std::views::join) {
        painted += static_cast<double>(patch.size);
    }
    const double share = painted / (1.0 * pixels.width() * pixels.height());
    ExampleCollector collector(pixels);
    for (const auto& [id, patches] : byClass) {
        collector.addPatches(patches, share, quota);
    }
    if (start.width == pixels.width() && start.height == pixels.height()) {
        collector.addStart(start, quota);
    }
    return {photo.layout().channels, collector.examples(), photo.describe(collector.places()),
            photo.describe(samplePlaces(pixels, quota)), share};
}

} // namespace swarmseg
