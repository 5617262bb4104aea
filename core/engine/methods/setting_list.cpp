#include "core/engine/methods/setting_list.h"

#include "core/engine/base/numbers.h"
#include "core/engine/methods/pins.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>
#include <vector>

namespace swarmseg {
namespace {

using Text = std::optional<std::string>;

/// Ties a setting to the group that holds it.
template <typename Group, typename Get, typename Set>
Setting boundTo(Setting setting, const Get& get, const Set& set)
{
    setting.text = [get](const Settings& settings) {
        const auto* group = settings.selectsObjects() ? nullptr : settings.find<Group>();
        return group != nullptr ? Text(get(*group)) : std::nullopt;
    };
    setting.set = [set, parameter = setting.parameter](Settings& settings, std::string_view text) {
        set(*settings.find<Group>(), parameter, text);
    };
    return setting;
}

/// Ties a setting to a plain number.
template <typename Group, typename Number>
Setting boundTo(Number Group::* member, Setting setting)
{
    return boundTo<Group>(
        std::move(setting), [member](const Group& group) { return toText(group.*member); },
        [member](Group& group, const Parameter& parameter, std::string_view text) {
            group.*member = static_cast<Number>(parameter.parse(text));
        });
}

Setting kSetting()
{
    return boundTo<Clusters>(
        {.parameter = Parameter::integer("k", "Clusters (k)", Clusters().k, 1, maxClusters,
                                         "How many clusters to sort the pixels into."),
         .valueName = "N|auto|MIN..MAX",
         .caption = "k = ",
         .section = Setting::Section::Search,
         .slider = Setting::Slider{32, 1},
         .otherValues = ", auto to choose from 2..20, or MIN..MAX",
         .forTables = true},
        [](const Clusters& search) { return search.kText(); },
        [](Clusters& search, const Parameter& /*parameter*/, std::string_view text) { search.setK(text); });
}

Setting featuresSetting()
{
    const Parameter parameter =
        Parameter::choice(
            "features", "Features", {"color", "chroma", "grey", "texture"},
            "What makes pixels alike. Chroma is colour without brightness, so it looks past shade. "
            "Texture is the pattern around a pixel.")
            .shownAs({"Colour", "Chroma", "Grey", "Texture"});
    return boundTo<Clusters>(
        {.parameter = parameter, .valueName = "KIND", .caption = "", .isStoredIfDefault = false},
        [parameter](const Clusters& search) {
            return parameter.format(std::to_underlying(search.features.kind));
        },
        [](Clusters& search, const Parameter& kinds, std::string_view text) {
            // Each kind begins with the weight of position that suits it.
            text = text == "colour" ? "color" : text;
            text = text == "gray" ? "grey" : text;
            const FeatureSpace chosen{.colorSpace = search.features.colorSpace,
                                      .kind = static_cast<FeatureKind>(kinds.parse(text))};
            if (!search.pins.empty()) {
                requirePinnable(chosen);
            }
            search.features = chosen.kind == search.features.kind ? search.features : chosen;
        });
}

Setting positionSetting()
{
    return boundTo<Clusters>(
        {.parameter =
             Parameter::real("position-weight", "Position", FeatureSpace::usualPositionWeight, 0, 100,
                             "How much a pixel's place counts beside its colour: 0 is colour only, "
                             "and higher values give more compact clusters."),
         .valueName = "W",
         .caption = "position ",
         .slider = Setting::Slider{2, 0.05},
         .otherValues = ", raw for pixel coordinates as published, or auto: 0.25, but less on a dim or flat "
                        "image, and 0 unless the features are color",
         .defaultText = "auto"},
        [](const Clusters& search) {
            const auto& weight = search.features.positionWeight;
            const std::string scaled = weight ? toText(*weight) : "auto";
            return search.features.rawPosition ? "raw" : scaled;
        },
        [](Clusters& search, const Parameter& parameter, std::string_view text) {
            search.features.rawPosition = text == "raw";
            if (!search.features.rawPosition) {
                search.features.positionWeight =
                    text == "auto" ? std::nullopt : std::optional(parameter.parse(text));
            }
        });
}

template <typename AnySettings>
auto& colorSpaceIn(AnySettings& settings)
{
    auto* fixed = settings.template find<FixedCentres>();
    return fixed != nullptr ? fixed->colorSpace : settings.template find<Clusters>()->features.colorSpace;
}

Setting colorSpaceSetting()
{
    const Parameter parameter =
        Parameter::choice(
            "color-space", "Colour space", {"rgb", "lab", "oklab"},
            "Where colours are compared. Lab and Oklab are closer than RGB to how people see differences.")
            .shownAs({"RGB", "Lab", "Oklab"});
    return {.parameter = parameter,
            .valueName = "SPACE",
            .caption = "",
            .onlyWith = FeatureKind::FullColor,
            .text =
                [parameter](const Settings& settings) {
                    return settings.hasCentres()
                               ? Text(parameter.format(static_cast<int>(colorSpaceIn(settings))))
                               : std::nullopt;
                },
            .set =
                [parameter](Settings& settings, std::string_view text) {
                    colorSpaceIn(settings) = static_cast<ColorSpace>(parameter.parse(text));
                }};
}

Setting lightSetting()
{
    const Parameter parameter =
        Parameter::choice(
            "light", "Light", {"auto", "varies", "measured"},
            "If it varies, a colour photo that is brighter, darker or tinted gets the same classes. "
            "If it is measured, brightness counts as it is. Auto takes it as measured in grey, "
            "in bands, and in photos that are mostly black.")
            .shownAs({"Automatic", "Light varies", "Light is measured"});
    return boundTo<TeachingOptions>(
        {.parameter = parameter,
         .valueName = "HOW",
         .caption = "light ",
         .section = Setting::Section::Teaching},
        [parameter](const TeachingOptions& options) {
            return parameter.format(std::to_underlying(options.light));
        },
        [](TeachingOptions& options, const Parameter& choices, std::string_view text) {
            options.light = static_cast<Light>(choices.parse(text));
        });
}

Setting budgetSetting()
{
    return boundTo<Clusters>(
        {.parameter = Parameter::integer(
             "budget", "Budget", 500, 1, 1'000'000'000,
             "The most evaluations to spend. One is a pass of a set of centres over the photo's summary."),
         .valueName = "EVALUATIONS",
         .caption = "budget ",
         .section = Setting::Section::Advanced,
         .forTables = true,
         .changesProblem = false,
         .mayBeUnset = true},
        [](const Clusters& search) { return search.budget ? std::to_string(*search.budget) : ""; },
        [](Clusters& search, const Parameter& parameter, std::string_view text) {
            search.budget =
                text.empty() ? std::nullopt : std::optional(static_cast<std::int64_t>(parameter.parse(text)));
        });
}

} // namespace

std::span<const Setting> allSettings()
{
    using enum Setting::Section;
    static const std::vector<Setting> all{
        kSetting(),
        featuresSetting(),
        positionSetting(),
        colorSpaceSetting(),
        boundTo(&Clusters::seed, {.parameter = Parameter::integer(
                                      "seed", "Seed", Clusters().seed, 0, std::numeric_limits<int>::max(),
                                      "The same seed and settings give the same result."),
                                  .valueName = "S",
                                  .caption = "seed ",
                                  .section = Advanced,
                                  .forTables = true,
                                  .changesProblem = false}),
        budgetSetting(),
        lightSetting(),
        boundTo(&Cleanup::smoothing,
                {.parameter = Parameter::integer("smooth", "Smooth", 0, 0, 100,
                                                 "Smooth the classes over this radius in pixels. Edges and "
                                                 "thin lines that stand out stay where they are.")
                                  .shownAs({"off"})
                                  .measuredIn("px"),
                 .valueName = "PX",
                 .caption = "smooth ",
                 .section = CleanUp}),
        boundTo(
            &Cleanup::minimumArea,
            {.parameter = Parameter::integer(
                              "min-region", "Minimum area", 0, 0, Photo::maxPixels,
                              "Patches of fewer pixels than this join the neighbour that is most like them.")
                              .shownAs({"off"})
                              .measuredIn("px²"),
             .valueName = "PX",
             .caption = "minimum area ",
             .section = CleanUp}),
        boundTo(&RegionOptions::detail,
                {.parameter =
                     Parameter::real("detail", "Detail", RegionOptions().detail, 0, 100,
                                     "Low values give a few large regions, and high ones give hundreds."),
                 .valueName = "D",
                 .caption = "detail ",
                 .section = Detail,
                 .slider = Setting::Slider{100, 1}}),
    };
    return all;
}

std::string Setting::jsonKey() const
{
    std::string key = parameter.name;
    std::ranges::replace(key, '-', '_');
    return key;
}

const Parameter& parameterNamed(std::string_view name)
{
    return std::ranges::find(allSettings(), name,
                             [](const Setting& each) -> const std::string& { return each.parameter.name; })
        ->parameter;
}

void checkRanges(const Settings& settings)
{
    Settings retyped = settings;
    for (const Setting& setting : allSettings()) {
        if (const auto text = setting.text(settings)) {
            setting.set(retyped, *text);
        }
    }
}

} // namespace swarmseg
