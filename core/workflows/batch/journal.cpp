#include "core/workflows/batch/journal.h"

#include "core/formats/classes/corrections_json.h"
#include "core/formats/classes/reading_json.h"
#include "core/formats/classes/recipe_file.h"
#include "core/formats/counting/count_json.h"
#include "core/formats/files/open_file.h"
#include "core/workflows/batch/batch_files.h"
#include "core/workflows/project/subject_json.h"

#include <QByteArray>
#include <QCryptographicHash>
#include <QIODevice>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonValue>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <vector>

namespace swarmseg {
namespace {

QJsonArray sizesJson(const std::vector<std::int64_t>& sizes)
{
    return listJson(sizes, [](std::int64_t size) { return qint64{size}; });
}

std::vector<std::int64_t> sizesFrom(const QJsonValue& list)
{
    return listFrom(list, [](const QJsonValue& size) { return std::int64_t{size.toInteger()}; });
}

QJsonArray meansJson(const std::vector<std::vector<double>>& means)
{
    return listJson(means, [](const std::vector<double>& ofClass) { return QJsonValue(listJson(ofClass)); });
}

std::vector<std::vector<double>> meansFrom(const QJsonValue& list)
{
    return listFrom(list, [](const QJsonValue& ofClass) {
        return listFrom(ofClass, [](const QJsonValue& mean) { return mean.toDouble(NAN); });
    });
}

Path absoluteName(const Path& file)
{
    std::error_code ignored;
    return std::filesystem::absolute(file, ignored).lexically_normal();
}

} // namespace

Journal::Journal(const Path& folder, const Recipe& recipe, const std::optional<CountPlan>& counting)
    : path_(folder / journalName),
      recipe_(toText(recipeJson(recipe))),
      counting_(counting ? toText(countPlanJson(*counting)) : ""),
      classes_(recipe.legend()),
      scale_(scaleOf(recipe.scale, {}).scale),
      entries_(readJsonLines(path_))
{
    appendText(path_, ""); // So that a folder that cannot be written fails before any work.
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        lastEntryOf_[absoluteName(textFrom(entries_[index]["file"]))] = index;
    }
}

std::string Journal::keyOfState(const std::string& state) const
{
    return QCryptographicHash::hash(QByteArray::fromStdString(recipe_ + state), QCryptographicHash::Sha1)
        .toHex()
        .toStdString();
}

std::string Journal::keyOf(const PhotoEntry& marked, const Path& labels, bool thumbnail) const
{
    const ProjectPhoto& photo = marked.photo;
    const Path file = fileOf(photo);
    std::error_code missing; // It fails when it is read.
    const auto written = std::filesystem::last_write_time(file, missing);
    const auto sinceEpoch =
        std::chrono::file_clock::to_sys(missing ? decltype(written)() : written).time_since_epoch();
    std::string state = std::to_string(std::filesystem::file_size(file, missing)) + " " +
                        std::to_string(std::chrono::floor<std::chrono::milliseconds>(sinceEpoch).count()) +
                        (thumbnail ? " 1 " : " 0 ") + absoluteName(file).native() + labels.native() +
                        (photo.page > 0 ? " page " + std::to_string(photo.page) : "");
    for (const std::vector<Area>& areas : {photo.areas, photo.searchedAreas}) {
        state += areas.empty() ? "" : QJsonDocument(areasJson(areas, "/")).toJson().toStdString();
    }
    if (const auto painted = marked.corrections.find(photo.page); painted != marked.corrections.end()) {
        state += QJsonDocument(correctionsJson(painted->second)).toJson(QJsonDocument::Compact).toStdString();
        if (!counting_.empty()) {
            state += QJsonDocument(countMarksJson(painted->second.countMarks())).toJson().toStdString();
        }
    }
    return keyOfState(state + counting_);
}

bool Journal::matches(const QJsonObject& entry, const PhotoEntry& marked, const Path& labels) const
{
    const std::string key = textFrom(entry["key"]);
    return key == keyOf(marked, labels, false) || key == keyOf(marked, labels, true);
}

void Journal::vouchFor(ResultFolder& results) const
{
    bool sameRecipe = false;
    for (const QJsonObject& entry : entries_) { // In order, since the last to write a name has it.
        const PhotoEntry photo{{LinkedFile{textFrom(entry["file"])}}};
        sameRecipe = sameRecipe || matches(entry, photo, {});
        const Path path = absoluteName(fileOf(photo.photo)).relative_path();
        Path tail;
        for (auto part = path.end(); part != path.begin();) {
            --part;
            tail = tail.empty() ? *part : *part / tail;
            const Path name = labelsName / tail += ".png";
            const bool isCurrent = matches(entry, photo, results.path() / name);
            results.adopt(name, isCurrent ? keyOf(photo) : "");
            sameRecipe = sameRecipe || isCurrent;
        }
    }
    // A key with labels holds the folder as it was spelled then, so the colours in the table must tell.
    if (!sameRecipe && !results.files().empty() && std::filesystem::exists(results.path() / areasName)) {
        const QByteArray table = OpenFile(results.path() / areasName).readAll();
        sameRecipe = std::ranges::all_of(classes_.counted(), [&](const ShownClass& shown) {
            return table.contains(toHex(shown.color).c_str());
        });
    }
    if (!entries_.empty()) {
        results.adopt(areasName, sameRecipe ? recipeKey() : "another recipe");
    }
}

std::optional<PhotoAreas> Journal::find(const PhotoEntry& marked, const Path& labels) const
{
    const ProjectPhoto& photo = marked.photo;
    const auto last = lastEntryOf_.find(absoluteName(fileOf(photo)));
    if (last == lastEntryOf_.end()) {
        return std::nullopt;
    }
    const QJsonObject& entry = entries_[last->second];
    const AreaTally whole{
        .name = {}, .sizes = sizesFrom(entry["pixels"]), .bandMeans = meansFrom(entry["means"])};
    const auto areas = listFrom(entry["areas"], [](const QJsonValue& area) {
        return AreaTally{textFrom(area["name"]), area["excluded"].toBool(), area["covers"].toInteger(),
                         sizesFrom(area["pixels"]), meansFrom(area["means"])};
    });
    const auto isComplete = [&](const AreaTally& tally) {
        return tally.sizes.size() == classes_.classes.size();
    };
    if ((!matches(entry, marked, {}) && !matches(entry, marked, labels)) || !isComplete(whole) ||
        !std::ranges::all_of(areas, isComplete)) {
        return std::nullopt;
    }
    PhotoAreas found{
        .file = fileOf(photo),
        .legend = classes_.within(whole),
        .misfit = {entry["mse"].toDouble(), entry["moved_by_light"].toDouble(), entry["doubt"].toDouble()},
        .positionDropped = entry["position_dropped"].toBool(),
        .scale = entry.contains("scale") ? scaleOf(scaleFrom(entry["scale"]), {}).scale : scale_,
        .hasDoubtfulScale = entry["doubtful_scale"].toBool(),
        .hasUnreadPages = entry["unread_pages"].toBool(),
        .notice = textFrom(entry["notice"])};
    found.legend.areas = areas;
    const auto sums = listFrom(entry["objects"], [](const QJsonValue& sum) {
        return ObjectTally::Sum{sum[0].toInteger(), sum[1].toInteger()};
    });
    if (!sums.empty()) {
        found.objects = {sums.front(), {sums.begin() + 1, sums.end()}};
    }
    return found;
}

void Journal::add(const PhotoAreas& areas, const std::string& key)
{
    const auto areaJson = [](const AreaTally& area) {
        return QJsonObject{{"name", textJson(area.name)},
                           {"excluded", area.excluded},
                           {"covers", qint64{area.pixels}},
                           {"pixels", sizesJson(area.sizes)},
                           {"means", meansJson(area.bandMeans)}};
    };
    std::vector<std::vector<double>> means(areas.legend.classes.size());
    std::ranges::transform(areas.legend.classes, means.begin(), &ShownClass::bandMeans);
    std::vector<ObjectTally::Sum> sums;
    if (areas.objects) {
        sums = areas.objects->inAreas;
        sums.insert(sums.begin(), areas.objects->whole);
    }
    const auto sumJson = [](ObjectTally::Sum sum) { return QJsonValue(sizesJson({sum.count, sum.pixels})); };
    const QJsonObject entry{{"objects", listJson(sums, sumJson)},
                            {"file", textJson(areas.file)},
                            {"key", textJson(key)},
                            {"pixels", listJson(areas.legend.classes,
                                                [](const ShownClass& shown) { return qint64{shown.size}; })},
                            {"areas", listJson(areas.legend.areas, areaJson)},
                            {"mse", areas.misfit.mse},
                            {"moved_by_light", areas.misfit.movedByLight},
                            {"doubt", areas.misfit.doubt},
                            {"means", meansJson(means)},
                            {"scale", areas.scale ? scaleJson(GivenScale{*areas.scale}) : QJsonValue()},
                            {"doubtful_scale", areas.hasDoubtfulScale},
                            {"unread_pages", areas.hasUnreadPages},
                            {"notice", textJson(areas.notice)},
                            {"position_dropped", areas.positionDropped}};
    appendText(path_, jsonLine(entry));
}

} // namespace swarmseg
