#include "core/workflows/batch/common_bands.h"

#include "core/engine/base/text.h"
#include "core/workflows/project/project_file.h"

namespace swarmseg {

std::shared_ptr<const Input> openInBands(const Path& file, const BandRequest& request,
                                         const std::optional<BandUse>& use)
{
    Project project = projectFor(file).project;
    if (project.photo() == nullptr) {
        throw Failure("make a recipe from", file, "it is a table, and a recipe is for photos");
    }
    project.setFixedCentres(false);
    project.photo()->bands = use.value_or(project.photo()->bands);
    return (use ? BandRequest{request.page} : request).open(project);
}

BandUse commonBandUse(const std::vector<std::optional<BandMapping>>& mappings,
                      const std::vector<Path>& photos)
{
    if (std::ranges::contains(mappings, std::optional<BandMapping>())) {
        return AsEightBit();
    }
    BandMapping common = mappings.front().value_or(BandMapping());
    for (std::size_t index = 1; index < mappings.size(); ++index) {
        const BandMapping own = mappings[index].value_or(BandMapping());
        if (own.names != common.names || own.depth != common.depth) {
            throw Failure("make a recipe from", photos[index],
                          "it has " + own.depth + " " + listed(own.names) + ", but the first photo has " +
                              common.depth + " " + listed(common.names));
        }
        for (auto& [band, range] : common.ranges) {
            range = {std::min(range.low, own.ranges.at(band).low),
                     std::max(range.high, own.ranges.at(band).high)};
        }
    }
    return common;
}

} // namespace swarmseg
