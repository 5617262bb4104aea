#include "core/workflows/batch/batch_files.h"

#include <filesystem>
#include <set>
#include <vector>

namespace swarmseg {

bool isResultOfBatch(const Path& file)
{
    const Path name = file.filename();
    std::error_code ignored;
    return (name == areasName || name == labelsName || name == journalName) &&
           std::filesystem::exists(file.parent_path() / journalName, ignored);
}

void prepareFolder(ResultFolder& results, const PlannedFiles& planned)
{
    std::map<Path, std::string> earlier = results.files();
    const auto table = earlier.extract(areasName);
    const bool ofOtherRecipe = table && !table.mapped().empty() && table.mapped() != planned.recipeKey;

    std::vector<Path> outputs{areasName};
    std::set<Path> kept;
    for (const auto& [name, key] : planned.labels) {
        if (planned.writesLabels) {
            outputs.push_back(name);
        }
        if (earlier.contains(name) && earlier.at(name) == key) {
            kept.insert(name);
        }
    }
    results.requireWritable(outputs);
    if (ofOtherRecipe && !planned.replacesOtherRecipe) {
        throw OtherRecipe(results.path() / areasName);
    }

    const bool labelsChange =
        kept.size() < (planned.writesLabels ? planned.labels.size() : 0) || kept.size() < earlier.size();
    if (!ofOtherRecipe && !labelsChange) {
        kept.insert(areasName);
    }
    results.removeAllBut(kept);
}

} // namespace swarmseg
