#include "core/workflows/batch/photo_list.h"

#include "core/engine/base/errors.h"
#include "core/formats/files/output_file.h"
#include "core/formats/images/photo_reader.h"

#include <algorithm>
#include <set>

namespace swarmseg {
namespace {

namespace fs = std::filesystem;

std::vector<Path> photosBelow(const Path& folder, const Path& output)
{
    std::vector<Path> photos;
    std::error_code ignored;
    for (auto entry = fs::recursive_directory_iterator(folder); entry != fs::recursive_directory_iterator();
         ++entry) {
        const Path& path = entry->path();
        const bool isOutput =
            fs::equivalent(path, output, ignored) ||
            (path.filename() == "labels" && fs::exists(path.parent_path() / ".progress", ignored));
        if (isOutput || path.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (!entry->is_directory(ignored) &&
                   std::ranges::count(photoExtensions(), lowerCaseExtension(path)) > 0) {
            photos.push_back(path);
        }
    }
    std::ranges::sort(photos);
    return photos;
}

} // namespace

std::vector<Path> listPhotos(const std::vector<Path>& inputs, const Path& output)
{
    std::vector<Path> photos;
    std::set<Path> seen;
    for (const Path& input : inputs) {
        try {
            for (const Path& photo :
                 fs::is_directory(input) ? photosBelow(input, output) : std::vector{input}) {
                if (seen.insert(fs::absolute(photo).lexically_normal()).second) {
                    photos.push_back(photo.lexically_normal());
                }
            }
        } catch (const fs::filesystem_error& error) {
            throw Failure("read all of", input, error.code().message());
        }
    }
    if (photos.empty()) {
        throw Failure("use the folder", inputs.front(), "it holds no photos");
    }
    return photos;
}

std::vector<Path> labelNames(const std::vector<Path>& photos)
{
    std::vector<Path> names(photos.size());
    std::ranges::transform(photos, names.begin(),
                           [](const Path& photo) { return fs::absolute(photo).lexically_normal(); });
    Path common = names.empty() ? Path() : names.front().parent_path();
    for (const Path& name : names) {
        while (*name.lexically_relative(common).begin() == "..") {
            common = common.parent_path();
        }
    }
    for (Path& name : names) {
        name = name.lexically_relative(common) += ".png";
    }
    return names;
}

} // namespace swarmseg
