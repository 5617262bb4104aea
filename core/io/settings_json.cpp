#include "core/io/settings_json.h"

#include "core/base/errors.h"
#include "core/base/numbers.h"
#include "core/table/text_file.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QVariant>

namespace swarmseg {
namespace {

double valueOf(const Parameter& parameter, const QJsonValue& value)
{
    if (value.isUndefined()) {
        return parameter.standard;
    }
    if (value.isDouble() && parameter.kind != Parameter::Kind::Choice) {
        parameter.check(value.toDouble());
        return value.toDouble();
    }
    return parameter.parse(value.toVariant().toString().toStdString());
}

} // namespace

QJsonObject toJson(const Settings& settings)
{
    QJsonObject parameters;
    for (const auto& [name, value] : settings.parameters) {
        parameters[name.c_str()] = toJson(algorithmNamed(settings.algorithm).parameter(name), value);
    }
    QJsonArray pins;
    std::ranges::transform(settings.pins, std::back_inserter(pins),
                           [](Color pin) { return QString(toHex(pin).c_str()); });
    const FeatureSpace& features = settings.features;
    return {{"pins", pins},
            {"algorithm", settings.algorithm.c_str()},
            {"k", settings.mostK ? QJsonValue(settings.kText().c_str()) : settings.k},
            {"position_weight", features.rawPosition ? QJsonValue("raw") : features.positionWeight},
            {"color_space", toJson(colorSpaceParameter(), static_cast<int>(features.colorSpace))},
            {"seed", settings.seed},
            {"smooth", settings.cleanup.smoothing},
            {"min_region", settings.cleanup.leastRegion},
            {"budget", settings.budget ? QJsonValue(qint64{*settings.budget}) : QJsonValue()},
            {"parameters", parameters}};
}

Settings settingsFromJson(const QJsonObject& object)
{
    Settings settings;
    const Algorithm& algorithm =
        algorithmNamed(object["algorithm"].toString(settings.algorithm.c_str()).toStdString());
    settings.algorithm = algorithm.name;
    settings.setK(object["k"].isString() ? object["k"].toString().toStdString()
                                         : toText(valueOf(kParameter(), object["k"])));
    settings.features.rawPosition = object["position_weight"] == "raw";
    if (!settings.features.rawPosition) {
        settings.features.positionWeight = valueOf(positionWeightParameter(), object["position_weight"]);
    }
    settings.features.colorSpace =
        static_cast<ColorSpace>(valueOf(colorSpaceParameter(), object["color_space"]));
    settings.seed = static_cast<int>(valueOf(seedParameter(), object["seed"]));
    if (!object["budget"].isNull() && object.contains("budget")) {
        settings.budget = static_cast<std::int64_t>(valueOf(budgetParameter(), object["budget"]));
    }
    settings.cleanup = {static_cast<int>(valueOf(smoothingParameter(), object["smooth"])),
                        static_cast<int>(valueOf(leastRegionParameter(), object["min_region"]))};
    const QJsonObject parameters = object["parameters"].toObject();
    for (const QString& name : parameters.keys()) {
        settings.parameters[name.toStdString()] =
            valueOf(algorithm.parameter(name.toStdString()), parameters[name]);
    }
    for (const auto& pin : object["pins"].toArray()) {
        settings.pin(pin.toString().toStdString());
    }
    settings.arguments();
    return settings;
}

QJsonValue toJson(const Parameter& parameter, double value)
{
    return parameter.kind == Parameter::Kind::Choice ? QJsonValue(parameter.format(value).c_str()) : value;
}

std::string toText(const QJsonObject& object)
{
    return QJsonDocument(object).toJson().toStdString();
}

void readVersionedJson(const std::filesystem::path& file, const std::string& kind, int version,
                       const std::function<void(const QJsonObject&)>& use)
{
    try {
        const QByteArray text = QByteArray::fromStdString(readTextFile(file));
        QJsonParseError error{};
        const QJsonObject object = QJsonDocument::fromJson(text, &error).object();
        if (error.error != QJsonParseError::NoError) {
            throw Refusal("it is damaged, or not JSON: " + error.errorString().toStdString() + " near line " +
                          std::to_string(text.left(error.offset).count('\n') + 1));
        }
        const int found = object[("swarmseg_" + kind).c_str()].toInt();
        if (found != version) {
            throw Refusal(found > version ? "a newer SwarmSeg wrote it, in format " + std::to_string(found)
                                          : "it is not a SwarmSeg " + kind);
        }
        use(object);
    } catch (const Refusal& refusal) {
        throw Failure("open", file, refusal.what());
    } catch (const InvalidSetting& invalid) {
        const std::string sentence = invalid.what();
        throw Failure("open", file, sentence.substr(0, sentence.size() - 1));
    }
}

} // namespace swarmseg
