#include "core/workflows/comparison/command_line.h"

#include "core/workflows/comparison/naming.h"
#include "core/workflows/project/photo_input.h"
#include "core/workflows/project/table_input.h"

#include <algorithm>
#include <vector>

namespace swarmseg {

bool hasCommandLine(const Comparison& comparison)
{
    const Contender& selected = comparison.contenders[comparison.selected];
    const PhotoInput* photo = comparison.input->asPhoto();
    return selected.run->search() != nullptr && !comparison.classes.isEdited() && comparison.paint.empty() &&
           std::ssize(selected.legend.classes) == selected.run->partition.k() &&
           (photo == nullptr || (photo->marked().areas.empty() && photo->marked().searchedAreas.empty() &&
                                 photo->marked().page == 0 && photo->marked().bands == BandUse()));
}

std::string commandLineFor(const Project& project, const Comparison& comparison)
{
    const Path file = comparison.input->file();
    const std::string input = file.empty() ? "PHOTO" : file.string();
    std::vector<std::string> words{"swarmseg-cli", comparison.input->isPhoto() ? "segment" : "table", input};
    std::vector<Settings> settings{comparison.contenders[comparison.selected].run->repeatableSettings()};
    if (project.liveRuns().size() > 1) {
        words = {"swarmseg-cli", "compare", input, "-o", "comparison"};
        settings = project.entrantSettings();
        std::erase_if(settings, [&](const Settings& entrant) {
            return std::ranges::none_of(project.liveRuns(), [&](const Settings& each) {
                return each.searchOrOrigin().algorithm == entrant.searchOrOrigin().algorithm;
            });
        });
    }
    if (const TableInput* table = comparison.input->asTable()) {
        words.insert(words.end(), {"--class-column", table->data().truth() ? table->data().table().classColumn
                                                                           : TableOptions::noClassColumn});
        words.insert(words.end(), table->options().standardize ? 1 : 0, "--standardize");
    }
    words.append_range(optionsOf(settings));
    if (const ProjectPhoto* photo = project.photo()) {
        for (const LinkedFile& truth : photo->truths) {
            words.insert(words.end(), {"--truth", truth.path.string()});
        }
    }
    return shellLine(words);
}

} // namespace swarmseg
