#include "core/workflows/project/subject_json.h"

#include "core/formats/classes/classes_json.h"
#include "core/formats/classes/corrections_json.h"
#include "core/formats/classes/objects_json.h"
#include "core/formats/classes/reading_json.h"
#include "core/formats/counting/count_json.h"
#include "core/formats/images/embedded_photo.h"
#include "core/workflows/project/project_photos.h"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <variant>

namespace swarmseg {
namespace {

QJsonObject linkJson(const LinkedFile& file, const Path& folder, bool needsChecksum = true)
{
    return {{"path", pathJson(file.path, folder)},
            {"checksum",
             textJson(file.checksum.empty() && needsChecksum ? checksumOf(file.path) : file.checksum)}};
}

LinkedFile linkFrom(const QJsonValue& value, const Path& folder)
{
    LinkedFile file{pathFrom(value["path"], folder), textFrom(value["checksum"])};
    requireThat(!file.path.empty(), "a file that it refers to has no \"path\"");
    // People gather a project and its files in one folder to pass them on.
    std::error_code ignored;
    if (!std::filesystem::exists(file.path, ignored)) {
        const LinkedFile beside = LinkedFile::to(folder / file.path.filename());
        return !beside.checksum.empty() && beside.checksum == file.checksum ? beside : file;
    }
    return file;
}

std::vector<Area> areasFrom(const QJsonValue& list, const Path& folder)
{
    return listFrom(list, [&](const QJsonValue& value) {
        Area area{polygonFrom(value["corners"]), textFrom(value["name"]), value["excluded"].toBool()};
        if (value["mask"].isObject()) {
            area.shape = linkFrom(value["mask"], folder);
        } else if (value["pixels"].isArray()) {
            area.shape = maskFrom(value["pixels"]);
        } else {
            requireThat(value["corners"].toArray().size() >= 3,
                        R"(an area needs a "mask", "pixels" or three "corners")");
        }
        return area;
    });
}

QJsonObject photoJson(const PhotoEntry& entry, const Path& folder, bool isOpen)
{
    const ProjectPhoto& photo = entry.photo;
    QJsonObject object{
        {"page", photo.page + 1},
        {"eight_bit", std::holds_alternative<AsEightBit>(photo.bands)},
        {"areas", areasJson(photo.areas, folder)},
        {"searched_areas", areasJson(photo.searchedAreas, folder)},
        {"truths", listJson(photo.truths, [&](const LinkedFile& truth) { return linkJson(truth, folder); })}};
    addBandUse(object, photo.bands);
    object["corrections"] = listJson(entry.corrections, [](const auto& ofPage) {
        QJsonObject marks{{"page", ofPage.first + 1}, {"strokes", correctionsJson(ofPage.second)}};
        if (!ofPage.second.start().points.empty()) {
            marks["start"] = gridJson(ofPage.second.start());
        }
        if (!ofPage.second.countMarks().empty()) {
            marks["on_objects"] = countMarksJson(ofPage.second.countMarks());
        }
        return marks;
    });
    object["selections"] = listJson(entry.objects, [](const auto& ofPage) {
        QJsonObject selection = objectsJson(ofPage.second);
        selection["page"] = ofPage.first + 1;
        return selection;
    });
    if (const auto* file = std::get_if<LinkedFile>(&photo.source)) {
        object["file"] = linkJson(*file, folder, isOpen);
    } else {
        object["png"] = toEmbedded(std::get<std::shared_ptr<const Photo>>(photo.source));
    }
    return object;
}

/// Following a folder's links takes long, and thousands of photos may lie in one, so it is done once for
/// each.
class FolderPaths {
public:
    using Convert = Path (*)(const Path& base, const Path& path);

    FolderPaths(Convert convert, Path base) : convert_(convert), base_(std::move(base)) {}

    Path converted(const Path& file)
    {
        const auto [entry, isNew] = folders_.try_emplace(file.parent_path().native());
        if (isNew) {
            entry->second = convert_(base_, file.parent_path());
        }
        return entry->second == "." ? file.filename() : entry->second / file.filename();
    }

private:
    Convert convert_;
    Path base_;
    std::map<std::string, Path> folders_;
};

/// Whether its path says all there is to say.
bool isJustAFile(const PhotoEntry& entry)
{
    const auto* file = std::get_if<LinkedFile>(&entry.photo.source);
    return file != nullptr && file->checksum.empty() && !entry.isMarked() && entry.photo.page == 0 &&
           entry.photo.bands == BandUse();
}

PhotoEntry photoFrom(const QJsonValue& value, const Path& folder)
{
    ProjectPhoto photo{
        {},
        value["bands"].isObject() || value["white_level"].isDouble() || value["eight_bit"].toBool()
            ? bandUseFrom(value)
            : BandUse(),
        areasFrom(value["areas"], folder),
        areasFrom(value["searched_areas"], folder),
        listFrom(value["truths"], [&](const QJsonValue& truth) { return linkFrom(truth, folder); }),
        std::max(value["page"].toInt(), 1) - 1};
    if (value["png"].isString()) {
        photo.source = std::make_shared<const Photo>(fromEmbedded(value["png"].toString()));
    } else {
        photo.source = linkFrom(value["file"], folder);
    }
    PhotoEntry entry{photo};
    for (const QJsonValue ofPage : value["corrections"].toArray()) {
        Corrections& marks = entry.corrections[std::max(ofPage["page"].toInt(), 1) - 1];
        marks = correctionsFrom(ofPage["strokes"]);
        marks.setCountMarks(countMarksFrom(ofPage["on_objects"]));
        if (ofPage["start"].isObject()) {
            marks.setStart(gridFrom(ofPage["start"]));
        }
    }
    for (const QJsonValue ofPage : value["selections"].toArray()) {
        entry.objects[std::max(ofPage["page"].toInt(), 1) - 1] = objectsFrom(ofPage);
    }
    return entry;
}

} // namespace

QJsonValue pathJson(const Path& path, const Path& folder)
{
    return path.empty() ? QJsonValue() : textJson(relativeTo(folder, path).generic_string());
}

Path pathFrom(const QJsonValue& value, const Path& folder)
{
    return textFrom(value).empty() ? Path() : resolvedIn(folder, textFrom(value));
}

QJsonArray areasJson(const std::vector<Area>& areas, const Path& folder)
{
    return listJson(areas, [&](const Area& area) {
        QJsonObject object{{"name", textJson(area.name)}, {"excluded", area.excluded}};
        if (const auto* file = std::get_if<LinkedFile>(&area.shape)) {
            object["mask"] = linkJson(*file, folder);
        } else if (const auto* pixels = std::get_if<Mask>(&area.shape)) {
            object["pixels"] = maskJson(*pixels);
        } else {
            object["corners"] = polygonJson(std::get<Polygon>(area.shape));
        }
        return object;
    });
}

QJsonObject subjectJson(const Project& project, const Path& folder)
{
    if (const auto* table = std::get_if<ProjectTable>(&project.subject)) {
        const auto& column = table->options.classColumn;
        return {{"table", QJsonObject{{"file", linkJson(table->file, folder)},
                                      {"class_column", column ? textJson(*column) : QJsonValue()},
                                      {"standardize", table->options.standardize}}}};
    }
    QJsonArray photos;
    FolderPaths paths(relativeTo, folder);
    for (const Shared<PhotoEntry>& entry : photosOf(project)) {
        const bool isOpen = std::cmp_equal(photos.size(), project.photoIndex);
        photos.append(!isOpen && isJustAFile(*entry)
                          ? textJson(paths.converted(fileOf(entry->photo)).generic_string())
                          : photoJson(*entry, folder, isOpen));
    }
    return {{"photos", photos}, {"open_photo", static_cast<int>(project.photoIndex + 1)}};
}

Project subjectFrom(const QJsonObject& object, const Path& folder)
{
    if (const QJsonValue table = object["table"]; table.isObject()) {
        const QJsonValue column = table["class_column"];
        return {ProjectTable{linkFrom(table["file"], folder),
                             {column.isString() ? std::optional(textFrom(column)) : std::nullopt,
                              table["standardize"].toBool()}}};
    }
    FolderPaths paths(resolvedIn, folder);
    PhotoEntries photos = listFrom(object["photos"], [&](const QJsonValue& value) {
        return Shared(textFrom(value).empty() ? photoFrom(value, folder)
                                              : PhotoEntry{{LinkedFile{paths.converted(textFrom(value))}}});
    });
    const int open = object["open_photo"].toInt(1);
    requireThat(open >= 1 && open <= std::ssize(photos),
                R"(it needs a "table", or "photos" with the "open_photo" among them)");
    const PhotoEntry entry = *photos[open - 1];
    photos.erase(photos.begin() + open - 1);
    return {.subject = entry.photo,
            .corrections = entry.corrections,
            .otherPhotos = photos,
            .photoIndex = open - 1U,
            .objects = entry.objects};
}

} // namespace swarmseg
