#include "core/formats/classes/model_json.h"

#include "core/formats/classes/classes_json.h"

#include <cmath>

namespace swarmseg {
namespace {

std::vector<float> weightsFrom(const QJsonValue& value)
{
    constexpr float largest = 1e6; // No score can overflow then.
    const auto weights = unpackedFrom<float>(value);
    requireThat(std::ranges::all_of(weights, [](float weight) { return std::abs(weight) < largest; }),
                "the weights of its \"model\" are out of range");
    return weights;
}

} // namespace

QJsonValue modelJson(const TaughtModel& model)
{
    if (model.isEmpty()) {
        return {};
    }
    return QJsonObject{{"channels", model.channels.count},
                       {"color", model.channels.isColor},
                       {"classes", listJson(model.classes)},
                       {"hidden_weights", packedJson(model.hiddenWeights)},
                       {"output_weights", packedJson(model.outputWeights)},
                       {"output_biases", packedJson(model.outputBiases)},
                       {"allows_for_light", model.allowsForLight},
                       {"usual_doubt", model.usualDoubt}};
}

TaughtModel modelFrom(const QJsonValue& value)
{
    if (value.isNull()) {
        return {};
    }
    const TaughtModel model{{value["channels"].toInt(), value["color"].toBool()},
                            listFrom(value["classes"], classIdFrom),
                            weightsFrom(value["hidden_weights"]),
                            weightsFrom(value["output_weights"]),
                            weightsFrom(value["output_biases"]),
                            value["allows_for_light"].toBool(),
                            value["usual_doubt"].toDouble()};
    requireThat(model.isValid(), "the parts of its \"model\" do not fit together");
    return model;
}

} // namespace swarmseg
