#include "core/workflows/study/study_json.h"

#include "core/formats/classes/settings_json.h"
#include "core/formats/files/linked_file.h"

#include <QJsonArray>
#include <QJsonValue>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {
namespace {

constexpr int studyVersion = 3; // Format 2 has no truths and no outsiders. Format 1 also has absolute paths.

QStringList kindNames()
{
    return {"comparison", "sensitivity", "sweep"};
}

std::vector<std::string> textsOf(const QJsonValue& array)
{
    return listFrom(array, textFrom);
}

std::optional<std::string> optionalText(const QJsonValue& value)
{
    return value.isString() ? std::optional(value.toString().toStdString()) : std::nullopt;
}

/// The folder may have moved with its inputs, or away from them.
Path findInput(const Path& way, const Path& folder, const Path& formerFolder)
{
    Path expected = resolvedIn(folder, way);
    std::error_code ignored;
    for (const Path& place : {expected, (formerFolder / way).lexically_normal(), folder / way.filename(),
                              folder.parent_path() / way.filename()}) {
        if (place.is_absolute() && std::filesystem::exists(place, ignored)) {
            return place;
        }
    }
    return expected;
}

Study studyFromJson(const QJsonObject& object, const Path& folder)
{
    Study study;
    const auto find = [&](const QJsonValue& way) {
        return findInput(textFrom(way), folder, textFrom(object["last_folder"]));
    };
    study.inputs = listFrom(object["inputs"], find);
    for (const QJsonValue entry : object["truths"].toArray()) {
        const int input = entry["input"].toInt(-1) - 1;
        requireThat(input >= 0 && std::cmp_less(input, study.inputs.size()), "an input for each truth");
        study.truths[input] = listFrom(entry["files"], find);
    }
    study.outsiders = listFrom(object["outsiders"], [](const QJsonValue& each) {
        return Outsider{textFrom(each["name"]), textFrom(each["description"])};
    });
    std::ranges::transform(
        object["entrants"].toArray(), std::back_inserter(study.entrants),
        [](const QJsonValue& each) { return settingsFromJson(each.toObject()).searchOrOrigin(); });
    study.ks = textsOf(object["k"]);
    study.runs = object["runs"].toInt();
    study.table = {optionalText(object["class_column"]), object["standardize"].toBool()};
    study.kind =
        static_cast<Study::Kind>(std::max<qsizetype>(0, kindNames().indexOf(object["kind"].toString())));
    study.varied = textsOf(object["varied"]);
    const QJsonObject report = object["report"].toObject();
    study.measure = optionalText(report["measure"]);
    study.targetPercent = report["target_percent"].toDouble(study.targetPercent);
    study.targetCost =
        report["target_cost"].isDouble() ? std::optional(report["target_cost"].toDouble()) : std::nullopt;
    return study.completed();
}

QJsonObject studyJson(const Study& study, const std::function<QJsonValue(const Path&)>& fileJson)
{
    QJsonArray entrants;
    for (const Clusters& settings : study.entrants) {
        QJsonObject entrant = toJson(Settings{settings});
        entrant.remove("k");
        entrants.append(entrant);
    }
    const auto textOrNull = [](const std::optional<std::string>& text) {
        return text ? QJsonValue(text->c_str()) : QJsonValue();
    };
    return {{"swarmseg_study", studyVersion},
            {"kind", kindNames().at(static_cast<int>(study.kind))},
            {"inputs", listJson(study.inputs, std::cref(fileJson))},
            {"truths", listJson(study.truths,
                                [&](const auto& entry) {
                                    return QJsonObject{
                                        {"input", static_cast<int>(entry.first) + 1},
                                        {"files", listJson(entry.second, std::cref(fileJson))}};
                                })},
            {"outsiders", listJson(study.outsiders,
                                   [](const Outsider& each) {
                                       return QJsonObject{{"name", textJson(each.name)},
                                                          {"description", textJson(each.description)}};
                                   })},
            {"entrants", entrants},
            {"k", listJson(study.ks, textJson)},
            {"runs", study.runs},
            {"class_column", textOrNull(study.table.classColumn)},
            {"standardize", study.table.standardize},
            {"varied", listJson(study.varied, textJson)},
            {"report",
             QJsonObject{{"measure", textOrNull(study.measure)},
                         {"target_percent", study.targetPercent},
                         {"target_cost", study.targetCost ? QJsonValue(*study.targetCost) : QJsonValue()}}}};
}

} // namespace

QJsonObject toJson(const Study& study, const Path& folder)
{
    const Path realFolder = realPath(folder);
    QJsonObject object =
        studyJson(study, [&](const Path& file) { return textJson(relativeTo(realFolder, file)); });
    object["last_folder"] = textJson(realFolder);
    return object;
}

Study readStudy(const std::filesystem::path& file)
{
    Study study;
    readVersionedJson(file, "study", studyVersion, [&](const QJsonObject& object) {
        study = studyFromJson(object, realPath(file).parent_path());
    });
    return study;
}

bool sameRuns(const Study& first, const Study& second)
{
    const auto runsOf = [](const Study& study) {
        QJsonObject object = studyJson(study, [](const Path& file) { return textJson(file.filename()); });
        object.remove("outsiders");
        object.remove("report");
        return object;
    };
    return runsOf(first) == runsOf(second);
}

} // namespace swarmseg
