#include "core/formats/classes/settings_json.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/numbers.h"
#include "core/engine/image/raster.h"
#include "core/engine/methods/pins.h"
#include "core/engine/methods/setting_list.h"
#include "core/formats/classes/model_json.h"

#include <QJsonArray>
#include <QString>
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace swarmseg {
namespace {

/// As it would be typed.
std::string typedText(const QJsonValue& value)
{
    return value.isDouble() ? toText(value.toDouble()) : value.toVariant().toString().toStdString();
}

TextureAxes textureAxesFrom(const QJsonValue& object)
{
    TextureAxes axes{object["cell"].toInt(), listFrom(object["weights"], [](const QJsonValue& weight) {
                         return static_cast<float>(std::clamp(weight.toDouble(), -1e4, 1e4));
                     })};
    requireThat(axes.isValid(), "its \"texture\" is missing or damaged");
    return axes;
}

std::vector<FixedCentre> centresFrom(const QJsonArray& list, const FeatureSpace& features)
{
    requireThat(!list.empty() && list.size() <= maxClusters, "it needs 1 to 255 \"centres\"");
    std::vector<FixedCentre> centres;
    for (const QJsonValue entry : list) {
        const std::string place = "centre " + std::to_string(centres.size() + 1);
        const QJsonArray values = entry["centre"].toArray();
        const auto usable = [](const QJsonValue& value) {
            return value.isDouble() && std::abs(value.toDouble()) < 1e9;
        };
        requireThat(values.size() == list.first()[QLatin1String("centre")].toArray().size() &&
                        std::cmp_greater_equal(values.size(), features.isColor() ? PixelFeatures::axes
                                                                                 : Placing::axes + 1) &&
                        std::cmp_less_equal(values.size(), Features::maxDimensions) &&
                        std::ranges::all_of(values, usable),
                    place + (features.isColor()
                                 ? " needs five numbers, or two more than there are bands"
                                 : " needs two numbers for its place, and one for each feature"));
        centres.push_back(
            {listFrom(values, [](const QJsonValue& value) { return static_cast<float>(value.toDouble()); }),
             colorFrom(entry["color"], place)});
    }
    return centres;
}

Method taughtMethodFrom(const QJsonObject& object)
{
    Taught taught{modelFrom(object["model"])};
    if (!object.contains("learnt_from")) {
        requireThat(!taught.model->isEmpty(), "its \"model\" is empty");
        return taught;
    }
    return Teaching{taught,
                    {static_cast<Light>(
                        parameterNamed("light").parse(textFrom(object["settings"][QLatin1String("light")])))},
                    object["learnt_from"].toInteger()};
}

} // namespace

QJsonObject toJson(const Settings& settings)
{
    const Clusters& search = settings.searchOrOrigin();
    const auto* regions = settings.find<RegionOptions>();
    const Settings searching{regions != nullptr ? Method(Regions{search, *regions}) : search,
                             settings.cleanup};
    QJsonObject object{{"algorithm", textJson(search.algorithm)},
                       {"parameters", parametersJson(algorithmNamed(search.algorithm), search.parameters)},
                       {"pins", listJson(search.pins, colorJson)}};
    if (settings.isTaught()) { // No search ever had a part in it.
        object = {};
    }
    for (const Setting& setting : allSettings()) {
        if (const auto text = setting.text(settings.isTaught() ? settings : searching);
            text && (setting.isStoredIfDefault || text != setting.text({}))) {
            const auto number = toNumber(*text);
            const QJsonValue words = text->empty() ? QJsonValue() : textJson(*text);
            object[setting.jsonKey().c_str()] = number ? *number : words;
        }
    }
    return object;
}

Settings settingsFromJson(const QJsonObject& object)
{
    Clusters search;
    const Algorithm& algorithm =
        algorithmNamed(object["algorithm"].toString(search.algorithm.c_str()).toStdString());
    search.algorithm = algorithm.name;
    search.parameters = parametersFrom(algorithm, object["parameters"].toObject());
    for (const QJsonValue pin : object["pins"].toArray()) {
        search.pin(parsePin(textFrom(pin)));
    }
    Settings settings{object.contains("detail") ? Method(Regions{search}) : search};
    for (const Setting& setting : allSettings()) {
        if (const QJsonValue value = object[setting.jsonKey().c_str()];
            !value.isUndefined() && setting.text(settings)) {
            setting.set(settings, typedText(value));
        }
    }
    settings.searchOrOrigin().arguments();
    return settings;
}

QJsonObject methodJson(const Settings& settings)
{
    QJsonObject object{{"settings", toJson(settings)}};
    if (const auto* taught = settings.find<Taught>()) {
        object["model"] = modelJson(*taught->model);
    }
    if (const auto* teaching = settings.find<Teaching>()) {
        object["learnt_from"] = qint64{teaching->learntFrom};
    }
    if (const auto* fixed = settings.find<FixedCentres>()) {
        object["centres"] = listJson(fixed->centres, [](const FixedCentre& centre) {
            return QJsonObject{{"centre", listJson(centre.point)}, {"color", colorJson(centre.color)}};
        });
        object["photo"] = textJson(fixed->photo);
        if (const TextureAxes& axes = *fixed->origin.features.textureAxes; axes.isValid()) {
            object["texture"] = QJsonObject{{"cell", axes.cellSide}, {"weights", listJson(axes.weights)}};
        }
        if (fixed->isPalette) {
            object["palette"] = true;
        }
        if (fixed->colorSpace != fixed->origin.features.colorSpace) {
            object["compared_in"] =
                toJson(parameterNamed("color-space"), static_cast<int>(fixed->colorSpace));
        }
    }
    return object;
}

Settings methodFrom(const QJsonObject& object)
{
    requireThat(object["settings"].isObject(), "it has no \"settings\"");
    Settings settings = settingsFromJson(object["settings"].toObject());
    if (object.contains("model")) {
        return {taughtMethodFrom(object), settings.cleanup};
    }
    if (!object.contains("centres")) {
        return settings;
    }
    const Clusters& origin = settings.searchOrOrigin();
    FixedCentres fixed{origin, centresFrom(object["centres"].toArray(), origin.features),
                       origin.features.colorSpace, object["palette"].toBool(), textFrom(object["photo"])};
    if (origin.features.kind == FeatureKind::Texture) {
        fixed.origin.features.textureAxes = textureAxesFrom(object["texture"]);
    }
    if (object.contains("compared_in")) {
        fixed.colorSpace =
            static_cast<ColorSpace>(parameterNamed("color-space").parse(textFrom(object["compared_in"])));
    }
    const auto* regions = settings.find<RegionOptions>();
    return {regions != nullptr ? Method(FixedRegions{fixed, *regions}) : fixed, settings.cleanup};
}

QJsonValue toJson(const Parameter& parameter, double value)
{
    return parameter.kind == Parameter::Kind::Choice ? textJson(parameter.format(value)) : value;
}

QJsonObject parametersJson(const Algorithm& algorithm, const ParameterValues& values)
{
    QJsonObject object;
    for (const auto& [name, value] : values) {
        object[name.c_str()] = toJson(algorithm.parameter(name), value);
    }
    return object;
}

ParameterValues parametersFrom(const Algorithm& algorithm, const QJsonObject& object)
{
    ParameterValues values;
    for (const QString& name : object.keys()) {
        values[name.toStdString()] = algorithm.parameter(name.toStdString()).parse(typedText(object[name]));
    }
    return values;
}

} // namespace swarmseg
