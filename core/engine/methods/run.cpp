#include "core/engine/methods/run.h"

#include "core/engine/methods/setting_list.h"

#include <algorithm>
#include <variant>

namespace swarmseg {

const Trace& Run::trace() const
{
    static const Trace none;
    return search() != nullptr ? search()->clustering.trace : none;
}

double Run::ownMilliseconds() const
{
    return (search() != nullptr ? search()->milliseconds() : 0) + labelMilliseconds;
}

Settings Run::repeatableSettings() const
{
    Settings repeat = settings;
    if (auto* clusters = repeat.find<Clusters>()) {
        *clusters = search()->repeatableSettings();
    }
    return repeat;
}

std::shared_ptr<const SearchResult> searchAmong(std::span<const std::shared_ptr<const SearchResult>> searches,
                                                const Settings& settings)
{
    const auto* wanted = settings.find<Clusters>();
    const auto found = std::ranges::find_if(
        searches, [&](const auto& search) { return wanted != nullptr && search->settings == *wanted; });
    return found != searches.end() ? *found : nullptr;
}

Run segment(const Method& method, const PhotoTask& task)
{
    const Settings settings{method, task.cleanup};
    checkRanges(settings);
    Run run = std::visit([&](const auto& each) { return each.run(task); }, method);
    run.settings = settings;
    return run;
}

Run segment(const PhotoData& photo, const Settings& settings, const RunControl& control)
{
    return segment(settings.method, {photo, photo, settings.cleanup, control});
}

} // namespace swarmseg
