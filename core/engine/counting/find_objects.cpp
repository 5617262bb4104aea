#include "core/engine/counting/find_objects.h"

#include "core/engine/counting/foreground.h"
#include "core/engine/counting/separator.h"
#include "core/engine/counting/surroundings.h"

#include <algorithm>
#include <numbers>

namespace swarmseg {
namespace {

/// Whether one clump makes up nearly all of it.
bool isLoneMass(Shape foreground)
{
    const Shapes clumps = componentsOf(foreground, Connectivity::Corners);
    return std::ranges::any_of(
        clumps.all(), [total = areaOf(foreground)](Shape clump) { return 10 * areaOf(clump) > 9 * total; });
}

/// Whether they are many and often compact, as things to count are, and streaks and mottling are not.
bool isCrowd(const Shapes& shapes)
{
    constexpr std::int64_t fewest = 20;
    const auto compact = std::ranges::count_if(shapes.all(), [](Shape shape) {
        const Box box = boxOf(shape);
        const std::int64_t side = std::max(box.width, box.height);
        return side > 4 && 2 * areaOf(shape) > side * side;
    });
    return compact >= fewest && 3 * compact > std::ssize(shapes);
}

} // namespace

SeparateObjects findObjects(const Photo& photo, const ObjectRules& rules, const std::stop_token& cancel)
{
    if (photo.countedPixels() == 0) {
        return {};
    }
    const Contrast contrast = contrastOf(photo, rules.shade(), cancel);
    const auto showsBackdrop = [&](int x, int y) {
        return static_cast<float>(contrast.values.row(y)[x]) < contrast.threshold;
    };
    const Separator separator(photo, rules, &contrast, showsBackdrop, cancel);
    const auto foregroundOn = [&](Ground ground, double area) {
        return separator.counted(foregroundOf(contrast, std::sqrt(area / std::numbers::pi), ground, cancel));
    };

    std::vector<PixelRun> foreground = roughForegroundOf(contrast, cancel);
    double area = separator.typicalAreaOf(foreground);
    // Nobody counts to one: if a single thing stands out, such as a dish or an embryo, what is on it is
    // meant.
    if (const auto mass = static_cast<double>(areaOf(foreground));
        (rules.typicalArea() || area > mass / 20) && isLoneMass(foreground)) {
        constexpr double guessedShare = 1e-3;
        const std::vector<PixelRun> onIt =
            foregroundOn(Ground::Raised, rules.typicalArea().value_or(guessedShare * mass));
        if (SeparateObjects found = separator.separate(onIt, separator.typicalAreaOf(onIt));
            isCrowd(found.shapes)) {
            return found;
        }
    }
    // In a crowd, one level for all joins many objects. Their own cuts tell their size better.
    double guess = INFINITY;
    while (area > 0 && area < guess / 4) {
        guess = area;
        foreground = foregroundOn(Ground::Backdrop, guess);
        area = separator.typicalAreaOf(foreground);
    }
    return separator.separate(foreground, area);
}

SeparateObjects findObjects(const Photo& photo, const ClassMap& labels, const std::set<ClassId>& classes,
                            const ObjectRules& rules, const std::stop_token& cancel)
{
    std::vector<ClassId> isCounted(labels.classCount() + 1);
    for (std::size_t id = 1; id < isCounted.size(); ++id) {
        isCounted[id] = classes.contains(static_cast<ClassId>(id)) ? 1 : 0;
    }
    std::vector<PixelRun> foreground = std::move(runsOfClasses(labels.regrouped(isCounted, {Color()}))[1]);
    const Surroundings surroundings(labels, {std::from_range, isCounted}, foreground);
    const Separator separator(photo, rules, nullptr,
                              std::bind_front(&Surroundings::isBackdropAt, &surroundings), cancel);
    double area = separator.typicalAreaOf(foreground);
    // A bay as large as the object would rather be a neighbour.
    if (const auto bays = surroundings.bays(std::min(rules.largestHole(), 0.5) * area); !bays.empty()) {
        foreground = unionOf(foreground, bays);
        area = separator.typicalAreaOf(foreground);
    }
    return separator.separate(foreground, area);
}

} // namespace swarmseg
