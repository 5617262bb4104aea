#include "core/workflows/batch/batch_files.h"

#include "core/engine/base/text.h"
#include "core/formats/files/output_file.h"
#include "core/formats/images/image_format.h"
#include "core/formats/images/own_pictures.h"

#include <algorithm>
#include <filesystem>
#include <set>
#include <vector>

namespace swarmseg {

namespace {

/// Whose table it is, if this batch would not give it again; else empty. Photos that are gone do not count.
std::string ownerOfTable(const std::string& origin, const PlannedFiles& planned)
{
    std::istringstream lines(origin);
    std::string line;
    if (std::getline(lines, line) && line != planned.recipeKey) {
        return "another recipe";
    }
    std::set<Path> photos;
    std::ranges::transform(planned.photos, std::inserter(photos, photos.end()), realPath);
    std::error_code ignored;
    while (std::getline(lines, line)) {
        if (!photos.contains(line) && std::filesystem::exists(line, ignored)) {
            return "other photos, such as " + inQuotes(line);
        }
    }
    return {};
}

bool isRecipeCopy(const Path& name)
{
    return name.native().starts_with("recipe-") && name.extension() == ".json";
}

} // namespace

bool isResultOfBatch(const Path& file)
{
    const auto isInBatchFolder = [](const Path& entry) {
        std::error_code ignored;
        return std::filesystem::exists(entry.parent_path() / journalName, ignored);
    };
    if (std::ranges::contains(std::array{areasName, objectsName, objectRowsName, journalName},
                              file.filename()) ||
        isRecipeCopy(file.filename())) {
        return isInBatchFolder(file);
    }
    const bool isNamedAsLabels =
        file.extension() == ".png" &&
        (std::ranges::contains(photoExtensions(), lowerCaseExtension(file.stem())) || isOwnPicture(file));
    for (Path folder = file.parent_path(); isNamedAsLabels && folder.has_relative_path();
         folder = folder.parent_path()) {
        if (folder.filename() == labelsName && isInBatchFolder(folder)) {
            return true;
        }
    }
    return false;
}

std::string PlannedFiles::originOfTable() const
{
    return recipeKey + "\n" + join(photos, "\n", [](const Path& photo) { return realPath(photo).string(); });
}

void prepareFolder(ResultFolder& results, const PlannedFiles& planned)
{
    std::map<Path, std::string> earlier = results.files();
    const auto table = earlier.extract(areasName);
    const std::string owner = table ? ownerOfTable(table.mapped(), planned) : "";

    const bool dropsObjects = earlier.contains(objectsName) && !planned.writesObjects;
    std::erase_if(earlier,
                  [](const auto& file) { return file.first == objectsName || isRecipeCopy(file.first); });

    std::vector<Path> outputs{areasName};
    outputs.insert(outputs.end(), planned.writesObjects ? 1 : 0, objectsName);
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
    if (!owner.empty() && !planned.replacesOtherResults) {
        throw OtherResults(results.path() / areasName, "the areas of " + owner);
    }
    if (dropsObjects && !planned.replacesOtherResults) {
        throw OtherResults(results.path() / objectsName, "counted objects, and this batch counts none");
    }

    const bool labelsChange =
        kept.size() < (planned.writesLabels ? planned.labels.size() : 0) || kept.size() < earlier.size();
    if (owner.empty() && !labelsChange) {
        kept.insert(areasName);
        if (planned.writesObjects) {
            kept.insert(objectsName);
        }
    }
    results.removeAllBut(kept);
}

} // namespace swarmseg
