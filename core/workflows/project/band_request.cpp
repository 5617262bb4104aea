#include "core/workflows/project/band_request.h"

#include "core/workflows/project/page_turn.h"
#include "core/workflows/project/photo_input.h"

#include <variant>

namespace swarmseg {

std::shared_ptr<const Input> BandRequest::open(Project& project) const
{
    ProjectPhoto* photo = project.photo();
    if (photo == nullptr && !isEmpty()) {
        throw InvalidSetting("Pages, bands and ranges are only for photos.");
    }
    if (photo != nullptr && page) {
        pageTurn({project, project.settings}, *page - 1)(project);
    }
    auto input = openInput(project.subject);
    if (photo == nullptr || !choosesBands()) {
        return input;
    }

    const Image& image = input->asPhoto()->image();
    const auto* before = std::get_if<BandMapping>(&photo->bands);
    BandMapping mapping = before != nullptr ? *before : BandMapping();
    mapping.clustersPicture = false;
    if (!clustered.empty()) {
        mapping.clustered = parseBandList(clustered, image.bandNames());
        mapping.shown.clear();
    }
    if (!shown.empty()) {
        mapping.shown = parseBandList(shown, image.bandNames());
    }
    if (mapping.shown.size() > 3) {
        throw InvalidSetting("At most three bands can be shown, as red, green and blue.");
    }
    const std::vector<int> bands = image.completed(mapping).clustered;
    if (ranges.size() > 1 && ranges.size() != bands.size()) {
        throw InvalidSetting("Give one range, or one for each of the " + std::to_string(bands.size()) +
                             " clustered bands.");
    }
    for (std::size_t index = 0; index < bands.size() && !ranges.empty(); ++index) {
        mapping.ranges[bands[index]] = parseRange(ranges[index % ranges.size()]);
    }
    project.setBands(mapping);
    return openInput(project.subject, input.get());
}

} // namespace swarmseg
