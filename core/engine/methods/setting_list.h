#pragma once

#include "core/engine/methods/settings.h"

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace swarmseg {

/// One setting of a run. Its row in the window, its option, its help, its key in JSON and its place in titles
/// all follow from this.
struct Setting {
    enum class Section { Search, Main, Detail, CleanUp, Advanced, Teaching };

    /// Covers the usual values, from the lowest on.
    struct Slider {
        double end;
        double step;
    };

    Parameter parameter;
    std::string valueName; ///< Stands for the value in the help.
    std::string caption;   ///< Stands before the value in a title.
    Section section = Section::Main;
    std::optional<Slider> slider = std::nullopt;
    std::string otherValues = {}; ///< What it takes besides the range of the parameter, for the help.
    std::string defaultText = {}; ///< If the default is one of those.
    bool forTables = false;
    bool changesProblem = true; ///< Else runs that differ in it still compete.
    bool mayBeUnset = false;    ///< Its text is then empty.
    /// Files hold it only if it is not the default, so that those from before it existed stay the same.
    bool isStoredIfDefault = true;
    /// The features that it is for, if not for all.
    std::optional<FeatureKind> onlyWith = std::nullopt;
    /// As it is typed; none if the method has no such setting.
    std::function<std::optional<std::string>(const Settings&)> text = {};
    /// The method must have it. Throws `InvalidSetting`.
    std::function<void(Settings&, std::string_view)> set = {};

    /// Whether the method has it, and its other settings leave it a say.
    bool matters(const Settings& settings) const
    {
        const FeatureKind kind = settings.searchOrOrigin().features.kind;
        return text(settings) && onlyWith.value_or(kind) == kind;
    }

    /// "--min-region", or "-k".
    std::string option() const { return (parameter.name.size() > 1 ? "--" : "-") + parameter.name; }
    /// "min_region"
    std::string jsonKey() const;
};

std::span<const Setting> allSettings();
/// The name must be that of a setting.
const Parameter& parameterNamed(std::string_view name);
/// Throws `InvalidSetting` if a value is not one that could be typed.
void checkRanges(const Settings& settings);

} // namespace swarmseg
