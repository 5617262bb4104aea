#include "core/io/study_json.h"

#include "core/io/settings_json.h"

#include <QJsonArray>

namespace swarmseg {
namespace {

constexpr int studyVersion = 1;

QStringList kindNames()
{
    return {"comparison", "sensitivity", "sweep"};
}

template <typename Range>
QJsonArray textsToJson(const Range& items)
{
    QJsonArray array;
    for (const auto& item : items) {
        array.append(item.c_str());
    }
    return array;
}

std::vector<std::string> textsOf(const QJsonValue& array)
{
    std::vector<std::string> texts;
    std::ranges::transform(array.toArray(), std::back_inserter(texts),
                           [](const QJsonValue& item) { return item.toString().toStdString(); });
    return texts;
}

std::optional<std::string> optionalText(const QJsonValue& value)
{
    return value.isString() ? std::optional(value.toString().toStdString()) : std::nullopt;
}

Study studyFromJson(const QJsonObject& object)
{
    Study study;
    std::ranges::copy(textsOf(object["inputs"]), std::back_inserter(study.inputs));
    std::ranges::transform(object["entrants"].toArray(), std::back_inserter(study.entrants),
                           [](const QJsonValue& each) { return settingsFromJson(each.toObject()); });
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
    for (const Settings& settings : study.entrants) {
        QJsonObject entrant = toJson(settings);
        entrant.remove("k");
        entrants.append(entrant);
    }
    const auto textOrNull = [](const std::optional<std::string>& text) {
        return text ? QJsonValue(text->c_str()) : QJsonValue();
    };
    return {{"swarmseg_study", studyVersion},
            {"kind", kindNames().at(static_cast<int>(study.kind))},
            {"inputs", textsToJson(study.inputs)},
            {"entrants", entrants},
            {"k", textsToJson(study.ks)},
            {"runs", study.runs},
            {"class_column", textOrNull(study.table.classColumn)},
            {"standardize", study.table.standardize},
            {"varied", textsToJson(study.varied)},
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
