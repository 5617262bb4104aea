#include "core/workflows/project/subject_json.h"

#include "core/formats/classes/reading_json.h"
#include "core/formats/images/embedded_photo.h"

#include <algorithm>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <variant>

namespace swarmseg {
namespace {

QJsonObject linkJson(const LinkedFile& file, const Path& folder)
{
    return {
        {"path", pathJson(file.path, folder)},
        {"checksum", textJson(file.checksum.empty() ? LinkedFile::to(file.path).checksum : file.checksum)}};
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

Corner cornerFrom(const QJsonValue& value)
{
    const auto coordinate = [&](int axis) {
        const int number = value[axis].toInt(std::numeric_limits<int>::max());
        requireThat(number >= -Corner::maxOutside && number <= Photo::maxPixels,
                    "the corner of an area needs two whole numbers");
        return number;
    };
    return {coordinate(0), coordinate(1)};
}

std::vector<Area> areasFrom(const QJsonValue& list, const Path& folder)
{
    return listFrom(list, [&](const QJsonValue& value) {
        Area area{listFrom(value["corners"], cornerFrom), textFrom(value["name"]),
                  value["excluded"].toBool()};
        if (value["mask"].isObject()) {
            area.shape = linkFrom(value["mask"], folder);
        } else {
            requireThat(value["corners"].toArray().size() >= 3,
                        R"(an area needs a "mask", or three "corners")");
        }
        return area;
    });
}

QJsonObject photoJson(const ProjectPhoto& photo, const Path& folder)
{
    QJsonObject object{
        {"page", photo.page + 1},
        {"eight_bit", std::holds_alternative<AsEightBit>(photo.bands)},
        {"areas", areasJson(photo.areas, folder)},
        {"searched_areas", areasJson(photo.searchedAreas, folder)},
        {"truths", listJson(photo.truths, [&](const LinkedFile& truth) { return linkJson(truth, folder); })}};
    addBandUse(object, photo.bands);
    if (const auto* file = std::get_if<LinkedFile>(&photo.source)) {
        object["file"] = linkJson(*file, folder);
    } else {
        object["png"] = toEmbedded(std::get<std::shared_ptr<const Photo>>(photo.source));
    }
    return object;
}

ProjectPhoto photoFrom(const QJsonValue& value, const Path& folder)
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
    return photo;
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
        } else {
            object["corners"] = listJson(std::get<Polygon>(area.shape), [](Corner corner) {
                return QJsonValue(QJsonArray{corner.x, corner.y});
            });
        }
        return object;
    });
}

QJsonObject subjectJson(const Subject& subject, const Path& folder)
{
    if (const auto* table = std::get_if<ProjectTable>(&subject)) {
        const auto& column = table->options.classColumn;
        return {{"table", QJsonObject{{"file", linkJson(table->file, folder)},
                                      {"class_column", column ? textJson(*column) : QJsonValue()},
                                      {"standardize", table->options.standardize}}}};
    }
    QJsonArray photos;
    photos.append(photoJson(std::get<ProjectPhoto>(subject), folder));
    return {{"photos", photos}};
}

Subject subjectFrom(const QJsonObject& object, const Path& folder)
{
    if (const QJsonValue table = object["table"]; table.isObject()) {
        const QJsonValue column = table["class_column"];
        return ProjectTable{linkFrom(table["file"], folder),
                            {column.isString() ? std::optional(textFrom(column)) : std::nullopt,
                             table["standardize"].toBool()}};
    }
    requireThat(object["photos"].toArray().size() == 1, R"(it needs a "table", or one entry in "photos")");
    return photoFrom(object["photos"][0], folder);
}

} // namespace swarmseg
