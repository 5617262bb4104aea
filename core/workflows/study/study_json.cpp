#include "core/workflows/study/study_json.h"

#include "core/formats/classes/settings_json.h"

#include <QJsonArray>
#include <QJsonValue>
#include <optional>
#include <string>
#include <vector>

namespace swarmseg {
namespace {

constexpr int studyVersion = 1;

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

Study studyFromJson(const QJsonObject& object)
{
    Study study;
    std::ranges::copy(textsOf(object["inputs"]), std::back_inserter(study.inputs));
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

} // namespace

QJsonObject toJson(const Study& study)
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
            {"inputs", listJson(study.inputs, textJson)},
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

Study readStudy(const std::filesystem::path& file)
{
    Study study;
    readVersionedJson(file, "study", studyVersion,
                      [&](const QJsonObject& object) { study = studyFromJson(object); });
    return study;
}

bool sameRuns(const Study& first, const Study& second)
{
    QJsonObject ofFirst = toJson(first);
    const QJsonObject ofSecond = toJson(second);
    ofFirst["report"] = ofSecond["report"];
    return ofFirst == ofSecond;
}

} // namespace swarmseg
