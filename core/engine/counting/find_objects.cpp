#include "core/engine/counting/find_objects.h"

#include "core/engine/counting/foreground.h"
#include "core/engine/counting/separator.h"
#include "core/engine/image/mask_pixels.h"

#include <numbers>

namespace swarmseg {
namespace {

/// The area of the one thing that makes up nearly all of the foreground; none if there is no such thing.
std::optional<double> areaOfLoneMass(Shape foreground)
{
    const Shapes clumps = componentsOf(foreground, Connectivity::Corners);
    const std::int64_t total = areaOf(foreground);
    for (const Shape clump : clumps.all()) {
        if (10 * areaOf(clump) > 9 * total) {
            return static_cast<double>(areaOf(clump));
        }
    }
    return std::nullopt;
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
    const auto standingOutFrom = [&](Ground ground, double area) {
        const std::vector<PixelRun> foreground =
            foregroundOf(contrast, std::sqrt(area / std::numbers::pi), ground, cancel);
        return separator.separate(
            photo.coverage().empty() ? foreground : runsOf(maskOf(foreground) & countedPixelsOf(photo)));
    };

    const std::vector<PixelRun> rough = roughForegroundOf(contrast, cancel);
    const double area = separator.typicalAreaOf(rough);
    if (rough.empty() || area == 0) {
        return {};
    }
    // Nobody counts to one: if a single thing stands out, such as a dish or an embryo, what is on it is
    // meant.
    if (const auto mass = areaOfLoneMass(rough); mass && (rules.typicalArea() || area > *mass / 20)) {
        constexpr double guessedShare = 1e-3;
        SeparateObjects onIt =
            standingOutFrom(Ground::Raised, rules.typicalArea().value_or(guessedShare * *mass));
        if (isCrowd(onIt.shapes)) {
            return onIt;
        }
    }
    return standingOutFrom(Ground::Backdrop, area);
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
    return Separator{photo, rules, nullptr, showsBackdrop, cancel}.separate(
        runsOfClasses(labels.regrouped(isCounted, {Color()}))[1]);
}

} // namespace swarmseg
