#include "core/io/settings_json.h"

#include "core/base/numbers.h"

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
    const FeatureSpace& features = settings.features;
    return {{"algorithm", settings.algorithm.c_str()},
            {"k", settings.mostK ? QJsonValue(settings.kText().c_str()) : settings.k},
            {"position_weight", features.rawPosition ? QJsonValue("raw") : features.positionWeight},
            {"color_space", toJson(colorSpaceParameter(), static_cast<int>(features.colorSpace))},
            {"seed", settings.seed},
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
    const QJsonObject parameters = object["parameters"].toObject();
    for (const QString& name : parameters.keys()) {
        settings.parameters[name.toStdString()] =
            valueOf(algorithm.parameter(name.toStdString()), parameters[name]);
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

} // namespace swarmseg
