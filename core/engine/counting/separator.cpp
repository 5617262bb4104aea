#include "core/engine/counting/separator.h"

#include "core/engine/base/errors.h"
#include "core/engine/counting/clump_splitter.h"
#include "core/engine/image/mask_pixels.h"
#include "core/engine/outlines/rings.h"

#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

/// Calls `take(part, kept)` on all cores for each part of each clump, and gives what that adds to `kept`.
template <typename Take>
Shapes splitAll(const Shapes& clumps, const ClumpSplitter::Options& options, const std::stop_token& cancel,
                const Take& take)
{
    const std::size_t batchSize = clumps.size() / 256 + 1;
    std::vector<Shapes> batches((clumps.size() + batchSize - 1) / batchSize);
    tbb::parallel_for(std::size_t{0}, batches.size(), [&](std::size_t batch) {
        ClumpSplitter splitter(options);
        for (const Shape clump :
             clumps.all() | std::views::drop(batch * batchSize) | std::views::take(batchSize)) {
            throwIfCancelled(cancel);
            const Shapes parts = splitter.split(clump);
            for (const Shape part : parts.all()) {
                take(part, batches[batch]);
            }
        }
    });
    Shapes all;
    for (const Shapes& batch : batches) {
        for (const Shape part : batch.all()) {
            all.add(part);
        }
    }
    return all;
}

/// The value that has that share of all weight at or below it; 0 if there are no items.
template <typename Item, typename ValueOf, typename WeightOf>
double weightedQuantileOf(std::vector<Item> items, double share, ValueOf valueOf, WeightOf weightOf)
{
    std::ranges::sort(items, {}, valueOf);
    double rest = share * std::ranges::fold_left(items | std::views::transform(weightOf), 0.0, std::plus());
    for (const Item& item : items) {
        rest -= weightOf(item);
        if (rest <= 0) {
            return std::invoke(valueOf, item);
        }
    }
    return 0;
}

/// Each counts by its diameter, so that specks do not decide it. It lies below the middle, because some of
/// the shapes are still clumps.
double typicalAreaAmong(std::vector<double> areas)
{
    return weightedQuantileOf(std::move(areas), 0.35, std::identity(),
                              [](double area) { return std::sqrt(area); });
}

double realAreaOf(Shape shape)
{
    return static_cast<double>(areaOf(shape));
}

} // namespace

Separator::Separator(const Photo& photo, const ObjectRules& rules, const Contrast* contrast,
                     std::function<bool(int x, int y)> showsBackdrop, std::stop_token cancel)
    : photo_(photo),
      rules_(rules),
      contrast_(contrast),
      showsBackdrop_(std::move(showsBackdrop)),
      cancel_(std::move(cancel)),
      countedPixels_(countedPixelsOf(photo))
{
}

std::vector<PixelRun> Separator::counted(std::vector<PixelRun> shape) const
{
    return photo_.coverage().empty() ? std::move(shape) : runsOf(maskOf(shape) & countedPixels_);
}

/// For holes that might have been gaps, but have turned out to lie within one object. A hole that has another
/// object in it stays, so that no pixel has two.
Shapes Separator::withOwnHolesFilled(const Shapes& objects, double largestHole) const
{
    const std::vector<PixelRun> firstRuns(
        std::from_range, objects.all() | std::views::transform([](Shape shape) { return shape.front(); }));
    const auto holdsAnother = [&](PixelRun run) {
        const auto next = std::ranges::lower_bound(firstRuns, PixelRun{run.y, run.begin, 0});
        return next != firstRuns.end() && next->y == run.y && next->begin < run.end;
    };
    Shapes filled;
    for (const Shape object : objects.all()) {
        if (mayHaveHoles(object)) {
            filled.add(counted(withHolesFilled(object, [&](Shape hole) {
                return realAreaOf(hole) <= largestHole && std::ranges::none_of(hole, holdsAnother);
            })));
        } else {
            filled.add(object);
        }
    }
    return filled;
}

/// The room between three or four round things has hollow sides, which a hole in one thing seldom has.
bool Separator::isGapBetweenObjects(Shape hole) const
{
    const PixelRun widest = std::ranges::max(hole, {}, &PixelRun::length);
    // A few pixels have no shape to tell by. In a class they are mostly noise, which contrast has been rid
    // of.
    constexpr int fewPixels = 40;
    const bool isHollow =
        contrast_ != nullptr ? solidityOf(hole) < 0.9 || areaOf(hole) < fewPixels : solidityOf(hole) < 0.8;
    return isHollow && showsBackdrop_(std::midpoint(widest.begin, widest.end - 1), widest.y);
}

std::vector<Shape> Separator::withoutNoise(const Shapes& clumps) const
{
    if (contrast_ == nullptr) {
        return {std::from_range, clumps.all()};
    }
    struct Seen {
        double area;
        double peak;
    };
    std::vector<Seen> all(clumps.size());
    tbb::parallel_for(std::size_t{0}, clumps.size(), [&](std::size_t index) {
        std::uint16_t peak = 0;
        constexpr std::size_t enoughRuns = 64;
        const Shape clump = clumps[index];
        for (const PixelRun run :
             clump | std::views::stride(clump.size() / enoughRuns + (clump.size() < 8 ? 1 : 3))) {
            peak = std::max(
                peak, std::ranges::max(std::span(contrast_->values.row(run.y) + run.begin, run.length())));
        }
        all[index] = {realAreaOf(clump), static_cast<double>(peak)};
    });
    // Noise can outnumber the objects, but it is both fainter and smaller than those that hold most of the
    // light.
    const auto lightOf = [](const Seen& seen) { return seen.area * seen.peak; };
    const double lowest = contrast_->threshold + 0.7 * contrast_->noise;
    const double faint = weightedQuantileOf(all, 0.5, &Seen::peak, lightOf) / 3;
    const double small = weightedQuantileOf(all, 0.5, &Seen::area, lightOf) / 20;
    std::vector<Shape> kept;
    for (const auto& [seen, clump] : std::views::zip(all, clumps.all())) {
        if (seen.peak > lowest && (seen.peak >= faint || seen.area >= small)) {
            kept.push_back(clump);
        }
    }
    return kept;
}

double Separator::typicalAreaOf(Shape foreground) const
{
    if (const auto given = rules_.typicalArea()) {
        return *given;
    }
    const Shapes all = componentsOf(foreground, Connectivity::Corners);
    std::vector<Shape> clumps = withoutNoise(all);
    // A sample among dust could miss the few real objects.
    const double dust = typicalAreaAmong({std::from_range, clumps | std::views::transform(realAreaOf)}) / 100;
    std::erase_if(clumps, [&](Shape clump) { return realAreaOf(clump) < dust; });

    constexpr std::size_t enoughClumps = 250;
    Shapes sample;
    for (const Shape clump : clumps | std::views::stride(clumps.size() / enoughClumps + 1)) {
        sample.add(withHolesFilled(clump, [&](Shape hole) { return !isGapBetweenObjects(hole); }));
    }
    const Shapes parts =
        splitAll(sample, {.contrast = contrast_}, cancel_, [](Shape part, Shapes& kept) { kept.add(part); });
    return typicalAreaAmong({std::from_range, parts.all() | std::views::transform(realAreaOf)});
}

SeparateObjects Separator::separate(Shape foreground, double typicalArea) const
{
    if (typicalArea == 0) {
        return {};
    }
    const auto isFilled = [&, largest = rules_.largestHole() * typicalArea](Shape hole) {
        constexpr double smallestGap = 0.004; // That between three discs has 5% of the area of one.
        return realAreaOf(hole) <= largest &&
               (realAreaOf(hole) < smallestGap * typicalArea || !isGapBetweenObjects(hole));
    };
    const std::vector<PixelRun> filled = counted(withHolesFilled(foreground, isFilled));
    const auto keep = [&, edge = rules_.edge(),
                       smallest = rules_.smallestObject() * typicalArea](Shape part, Shapes& kept) {
        const bool isDecidedByEdge = edge != ObjectRules::Edge::DropSlivers && isOnEdge(part, photo_);
        if (isDecidedByEdge ? edge == ObjectRules::Edge::Keep : realAreaOf(part) >= smallest) {
            kept.add(part);
        }
    };
    const Shapes parts = splitAll(componentsOf(filled, Connectivity::Corners),
                                  {rules_.splitting(), typicalArea, contrast_}, cancel_, keep);
    return {withOwnHolesFilled(parts.inReadingOrder(), rules_.largestHole() * typicalArea), typicalArea};
}

bool isOnEdge(Shape shape, const Photo& photo)
{
    return std::ranges::any_of(shape, [&](PixelRun run) {
        if (run.y == 0 || run.begin == 0 || run.y + 1 == photo.height() || run.end == photo.width()) {
            return true;
        }
        bool isCut = !photo.counts(run.begin - 1, run.y) || !photo.counts(run.end, run.y);
        for (int x = run.begin; !photo.coverage().empty() && x < run.end; ++x) {
            isCut = isCut || !photo.counts(x, run.y - 1) || !photo.counts(x, run.y + 1);
        }
        return isCut;
    });
}

} // namespace swarmseg
