#include "core/engine/teaching/lesson.h"

#include "core/engine/base/disjoint_sets.h"
#include "core/engine/features/pixel_sample.h"

#include <map>

namespace swarmseg {
namespace {

struct PaintedRun {
    int y;
    PaintLayer::Span span;
};

/// A connected patch of one class.
struct PaintedPatch {
    std::vector<PaintedRun> runs;
    std::int64_t size = 0;
};

/// Of the paint that lies on the photo.
std::vector<PaintedRun> runsOn(const Photo& photo, const PaintLayer& paint)
{
    std::vector<PaintedRun> runs;
    for (int y = 0; y < std::min(paint.height(), photo.height()); ++y) {
        for (const PaintLayer::Span& span : paint.row(y)) {
            if (span.id != 0 && span.begin < photo.width()) {
                runs.push_back({y, {span.begin, std::min(span.end, photo.width()), span.id}});
            }
        }
    }
    return runs;
}

std::map<ClassId, std::vector<PaintedPatch>> patchesByClass(const std::vector<PaintedRun>& runs)
{
    const auto count = static_cast<DisjointSets::Index>(runs.size());
    DisjointSets sets(count);
    for (DisjointSets::Index index = 0, above = 0; index < count; ++index) {
        const auto [y, span] = runs[index];
        sets.start(index, span.end - span.begin);
        while (std::pair(runs[above].y, runs[above].span.end) < std::pair(y - 1, span.begin)) {
            ++above;
        }
        for (auto other = above; runs[other].y < y && runs[other].span.begin <= span.end; ++other) {
            if (runs[other].span.id == span.id) {
                sets.unite(sets.find(other), sets.find(index));
            }
        }
    }
    std::map<ClassId, std::vector<PaintedPatch>> byClass;
    std::vector<std::size_t> placeOfRoot(count);
    for (DisjointSets::Index index = 0; index < count; ++index) {
        std::vector<PaintedPatch>& patches = byClass[runs[index].span.id];
        const DisjointSets::Index root = sets.find(index);
        if (root == index) {
            placeOfRoot[root] = patches.size();
            patches.push_back({{}, sets.size(root)});
        }
        patches[placeOfRoot[root]].runs.push_back(runs[index]);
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
        while (rank >= before + run->span.end - run->span.begin) {
            before += run->span.end - run->span.begin;
            ++run;
        }
        places.push_back({run->span.begin + static_cast<int>(rank - before), run->y});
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
                add(place, {patch.runs.front().span.id, strokes_,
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
                byClass[id].runs.push_back({places[point].y, {places[point].x, places[point].x + 1, id}});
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
    const std::vector<PaintedRun> runs = runsOn(pixels, paint);
    const double painted =
        std::transform_reduce(runs.begin(), runs.end(), 0.0, std::plus(),
                              [](const PaintedRun& run) { return run.span.end - run.span.begin; });
    const double share = painted / (1.0 * pixels.width() * pixels.height());
    ExampleCollector collector(pixels);
    for (const auto& [id, patches] : patchesByClass(runs)) {
        collector.addPatches(patches, share, quota);
    }
    if (start.width == pixels.width() && start.height == pixels.height()) {
        collector.addStart(start, quota);
    }
    return {photo.layout().channels, collector.examples(), photo.describe(collector.places()),
            photo.describe(samplePlaces(pixels, quota)), share};
}

} // namespace swarmseg
