#include "core/engine/counting/find_objects.h"

#include "core/engine/counting/foreground.h"
#include "core/engine/counting/separator.h"
#include "core/engine/image/mask_pixels.h"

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
    const std::int64_t compact = std::ranges::count_if(shapes.all(), [](Shape shape) {
        const Box box = boxOf(shape);
        const std::int64_t side = std::max(box.width, box.height);
        return side > 4 && 2 * areaOf(shape) > side * side;
    });

    return compact >= fewest && 3 * compact > std::ssize(shapes);
}

/// The class that most of the photo's frame has, among those that are not counted.
ClassId backdropClassOf(const ClassMap& labels, const std::set<ClassId>& counted)
{
    std::vector<int> sizes(labels.classCount() + 1);
    for (int x = 0; x < labels.width(); ++x) {
        ++sizes[labels.at(x, 0)];
        ++sizes[labels.at(x, labels.height() - 1)];
    }
    for (int y = 0; y < labels.height(); ++y) {
        ++sizes[labels.at(0, y)];
        ++sizes[labels.at(labels.width() - 1, y)];
    }
    for (std::size_t id = 0; id < sizes.size(); ++id) {
        sizes[id] = counted.contains(static_cast<ClassId>(id)) ? -1 : sizes[id];
    }
    return static_cast<ClassId>(std::ranges::max_element(sizes) - sizes.begin());
}

} // namespace

SeparateObjects findObjects(const Photo& photo, const ObjectRules& rules, const std::stop_token& cancel)
{
    const Contrast contrast = contrastOf(photo, rules.shade(), cancel);
    const auto showsBackdrop = [&](int x, int y) {
        return static_cast<float>(contrast.values.row(y)[x]) < contrast.threshold;
    };
    const Separator separator{photo, rules, &contrast, showsBackdrop, cancel};
    const auto foregroundOn = [&](Ground ground, double area) {
        const std::vector<PixelRun> foreground =
            foregroundOf(contrast, std::sqrt(area / std::numbers::pi), ground, cancel);
        return photo.coverage().empty() ? foreground : runsOf(maskOf(foreground) & countedPixelsOf(photo));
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
    for (double guess = INFINITY; area > 0 && area < guess / 4; area = separator.typicalAreaOf(foreground)) {
        guess = area;
        foreground = foregroundOn(Ground::Backdrop, guess);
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
    const auto showsBackdrop = [&, backdrop = backdropClassOf(labels, classes)](int x, int y) {
        return labels.at(x, y) == backdrop;
    };
    const Separator separator{photo, rules, nullptr, showsBackdrop, cancel};
    const std::vector<PixelRun> foreground =
        std::move(runsOfClasses(labels.regrouped(isCounted, {Color()}))[1]);
    return separator.separate(foreground, separator.typicalAreaOf(foreground));
}

} // namespace swarmseg
