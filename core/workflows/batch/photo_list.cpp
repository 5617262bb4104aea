#include "core/workflows/batch/photo_list.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/formats/files/output_file.h"
#include "core/formats/files/result_folder.h"
#include "core/formats/images/image_format.h"
#include "core/formats/images/own_pictures.h"
#include "core/workflows/batch/batch_files.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

namespace swarmseg {
namespace {

namespace fs = std::filesystem;

bool liesWithin(const Path& inner, const Path& outer)
{
    return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

/// One with a photo's name counts even if it is damaged or missing, so that it is reported as a failure.
bool isPhotoFile(const Path& file)
{
    std::error_code ignored;
    return std::ranges::contains(photoExtensions(), lowerCaseExtension(file)) ||
           (fs::is_regular_file(file, ignored) && isImageFile(file));
}

class FolderSearch {
public:
    explicit FolderSearch(const std::vector<Path>& marks)
    {
        std::ranges::transform(marks, std::inserter(marks_, marks_.end()), realPath);
    }

    PhotoList run(const Path& top) &&
    {
        folders_ = {top};
        while (!folders_.empty() || !linkedFolders_.empty()) {
            // Links come last, so that a folder that is also there itself keeps its own name.
            const bool isLink = folders_.empty();
            std::set<Path>& waiting = isLink ? linkedFolders_ : folders_;
            const Path next = waiting.extract(waiting.begin()).value();
            const bool leadsUp = isLink && liesWithin(realPath(top), realPath(next));
            leadsUp ? skip(next, RepeatedFolder) : search(next);
        }
        if (found_.photos.empty()) { // A folder of nothing but cut-outs, say, is meant as it is.
            for (const SkippedFile& skipped : std::exchange(found_.skipped, {})) {
                skipped.reason == OwnPicture ? found_.photos.push_back(skipped.file)
                                             : skip(skipped.file, skipped.reason);
            }
        }
        std::ranges::sort(found_.photos);
        std::ranges::sort(found_.skipped, {}, &SkippedFile::file);
        return std::move(found_);
    }

private:
    using enum SkippedFile::Reason;

    void skip(const Path& file, SkippedFile::Reason reason)
    {
        found_.skipped.push_back({file.lexically_normal(), reason});
    }

    void search(const Path& folder)
    {
        if (!searched_.insert(realPath(folder)).second) {
            skip(folder, RepeatedFolder);
            return;
        }
        for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
            if (!ResultFolder::isBookkeeping(entry) && !isResultOfBatch(entry)) {
                take(entry);
            }
        }
    }

    void take(const fs::directory_entry& entry)
    {
        const Path& path = entry.path();
        std::error_code ignored;
        if (path.filename().native().starts_with('.')) {
            skip(path, Hidden);
        } else if (entry.is_directory(ignored)) {
            (entry.is_symlink() ? linkedFolders_ : folders_).insert(path);
        } else if (!isPhotoFile(path)) {
            skip(path, NotAPhoto);
        } else if (!marks_.empty() && marks_.contains(realPath(path))) {
            skip(path, MaskOrTruth);
        } else if (isOwnPicture(path)) {
            skip(path, OwnPicture);
        } else {
            found_.photos.push_back(path);
        }
    }

    std::set<Path> marks_;
    std::set<Path> searched_;
    std::set<Path> folders_; ///< Still to be searched.
    std::set<Path> linkedFolders_;
    PhotoList found_;
};

} // namespace

std::string SkippedFile::why() const
{
    constexpr std::array reasons{"not a photo that SwarmSeg reads", "hidden", "written by SwarmSeg",
                                 "a mask or truth of the project",
                                 "a link to a folder that is searched already, or lies above"};
    return reasons[static_cast<int>(reason)];
}

PhotoList findPhotos(const std::vector<Path>& inputs, const std::vector<Path>& marks)
{
    PhotoList list;
    std::set<Path> seen;
    const auto isNew = [&](const Path& file) {
        return seen.insert(fs::absolute(file).lexically_normal()).second;
    };
    for (const Path& input : inputs) {
        try {
            const PhotoList found =
                fs::is_directory(input) ? FolderSearch(marks).run(input) : PhotoList{{input}, {}};
            for (const Path& photo : found.photos) {
                if (isNew(photo)) {
                    list.photos.push_back(photo.lexically_normal());
                }
            }
            list.skipped.append_range(found.skipped);
        } catch (const fs::filesystem_error& error) {
            throw Failure("read all of", error.path1().empty() ? input : error.path1(),
                          error.code().message());
        }
    }
    std::erase_if(list.skipped, [&](const SkippedFile& skipped) { return !isNew(skipped.file); });
    return list;
}

PhotoList listPhotos(const std::vector<Path>& inputs, const std::vector<Path>& marks)
{
    PhotoList list = findPhotos(inputs, marks);
    if (list.photos.empty()) {
        throw Failure("use the folder", inputs.front(), "it holds no photos");
    }
    if (std::ranges::none_of(list.photos, [](const Path& photo) {
            std::error_code ignored;
            return fs::exists(photo, ignored);
        })) {
        throw Failure("open", list.photos.front(),
                      "No such file or directory"); // Before a slip of the pen clears a folder.
    }
    return list;
}

std::vector<Path> listMarkPictures(const Path& folder)
{
    auto [pictures, skipped] = findPhotos({folder});
    for (const SkippedFile& each : skipped) {
        if (each.reason == SkippedFile::Reason::OwnPicture) {
            pictures.push_back(each.file);
        }
    }
    if (pictures.empty()) {
        throw Failure("use the folder", folder, "it holds no pictures");
    }
    return pictures;
}

std::string noticeOf(const std::vector<SkippedFile>& skipped)
{
    std::map<std::string, std::vector<std::string>> names;
    for (const SkippedFile& each : skipped) {
        names[each.why()].push_back(inQuotes(escapedText(each.file.native())));
    }
    return join(names, "\n", [](const auto& group) {
        return "Skipped (" + group.first + "): " + join(group.second, ", ");
    });
}

Path commonFolder(const std::vector<Path>& photos)
{
    Path common = photos.empty() ? Path() : fs::absolute(photos.front()).lexically_normal().parent_path();
    for (const Path& photo : photos) {
        while (!liesWithin(fs::absolute(photo).lexically_normal().parent_path(), common)) {
            common = common.parent_path();
        }
    }
    return common;
}

std::vector<Path> labelNames(const std::vector<Path>& photos)
{
    std::vector<Path> names(photos.size());
    std::ranges::transform(photos, names.begin(), [common = commonFolder(photos)](const Path& photo) {
        return fs::absolute(photo).lexically_normal().lexically_relative(common) += ".png";
    });
    return names;
}

} // namespace swarmseg
