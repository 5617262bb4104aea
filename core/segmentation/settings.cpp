#include "core/segmentation/settings.h"

#include "core/base/errors.h"
#include "core/base/text.h"

#include <limits>

namespace swarmseg {

Settings Settings::withAutomaticK() const
{
    Settings automatic = *this;
    automatic.k = 2;
    automatic.mostK = 20;
    return automatic;
}

Settings Settings::withRegions() const
{
    Settings regions = *this;
    regions.detail = detailParameter().standard;
    if (!frozen) {
        regions.setK("24");
        regions.features = {ColorSpace::Lab, 0};
    }
    return regions;
}

Settings Settings::forSearch() const
{
    Settings search = *this;
    search.cleanup = {};
    search.detail.reset();
    return search;
}

std::string Settings::kText() const
{
    if (*this == withAutomaticK()) {
        return "auto";
    }
    return std::to_string(k) + (mostK ? ".." + std::to_string(*mostK) : "");
}

void Settings::setK(std::string_view text)
{
    if (text == "auto") {
        *this = withAutomaticK();
        return;
    }
    const std::size_t dots = text.find("..");
    k = static_cast<int>(kParameter().parse(text.substr(0, dots)));
    const int most =
        dots == std::string_view::npos ? k : static_cast<int>(kParameter().parse(text.substr(dots + 2)));
    mostK = most == k ? std::nullopt : std::optional(most);
}

void Settings::pin(const std::string& hex)
{
    const auto color = fromHex(hex.starts_with('#') ? hex : "#" + hex);
    if (!color) {
        throw InvalidSetting("A pin is a colour such as #a0c040, not " + inQuotes(hex) + ".");
    }
    pins.push_back(*color);
}

Arguments Settings::arguments() const
{
    kParameter().check(k);
    kParameter().check(mostK.value_or(k));
    if (mostK.value_or(k) < k) {
        throw InvalidSetting("The range of k must rise, but " + kText() + " falls.");
    }
    if (pins.size() > mostPins) {
        throw InvalidSetting("At most " + std::to_string(mostPins) + " colours can be pinned.");
    }
    positionWeightParameter().check(features.positionWeight);
    smoothingParameter().check(cleanup.smoothing);
    leastRegionParameter().check(cleanup.leastRegion);
    detailParameter().check(detail.value_or(0));
    if (budget) {
        budgetParameter().check(static_cast<double>(*budget));
    }
    return algorithmNamed(algorithm).argumentsFrom(parameters, budget.has_value());
}

const Parameter& kParameter()
{
    static const auto parameter = Parameter::integer("k", "Classes (k)", Settings().k, 1, maxClasses,
                                                     "How many classes to sort the pixels into.");
    return parameter;
}

const Parameter& positionWeightParameter()
{
    static const auto parameter = Parameter::real(
        "position-weight", "Position", FeatureSpace().positionWeight, 0, 100,
        "How much a pixel's place counts beside its colour: 0 is colour only, and higher values "
        "give more compact classes.");
    return parameter;
}

const Parameter& colorSpaceParameter()
{
    static const auto parameter =
        Parameter::choice(
            "color-space", "Colour space", {"rgb", "lab", "oklab"},
            "Where colours are compared. Lab and Oklab are closer than RGB to how people see differences.")
            .shownAs({"RGB", "Lab", "Oklab"});
    return parameter;
}

const Parameter& seedParameter()
{
    static const auto parameter = Parameter::integer("seed", "Seed", 1, 0, std::numeric_limits<int>::max(),
                                                     "The same seed and settings give the same result.");
    return parameter;
}

const Parameter& budgetParameter()
{
    static const auto parameter = Parameter::integer(
        "budget", "Budget", 500, 1, 1'000'000'000,
        "The most evaluations to spend. One is a pass of a set of centres over the photo's summary.");
    return parameter;
}

const Parameter& smoothingParameter()
{
    static const auto parameter = Parameter::integer("smooth", "Smooth", 0, 0, 100,
                                                     "Smooth the classes over this radius in pixels. Edges "
                                                     "and thin lines that stand out stay where they are.")
                                      .shownAs({"off"});
    return parameter;
}

const Parameter& leastRegionParameter()
{
    static const auto parameter =
        Parameter::integer("min-region", "Least area", 0, 0, Photo::maxPixels,
                           "Patches of fewer pixels than this join the neighbour that is most like them.")
            .shownAs({"off"});
    return parameter;
}

const Parameter& detailParameter()
{
    static const auto parameter = Parameter::real(
        "detail", "Detail", 50, 0, 100, "Low values give a few large regions, and high ones give hundreds.");
    return parameter;
}

} // namespace swarmseg
