#include "core/workflows/comparison/quality.h"

#include "core/workflows/project/photo_input.h"

namespace swarmseg {

bool hasExactOptimum(const Input& input, const Contender& contender)
{
    return input.isPhoto() && contender.settings.hasCentres() &&
           contender.settings.find<RegionOptions>() == nullptr && contender.settings.cleanup == Cleanup() &&
           contender.features().kind == FeatureKind::Grey && !contender.features().usesPosition();
}

void addOptimum(Contender& contender, const Input& input, const std::stop_token& cancel)
{
    if (contender.run && !contender.optimum && hasExactOptimum(input, contender)) {
        contender.optimum = input.asPhoto()->greyOptimum(contender.run->partition.k(), cancel);
    }
}

void addFidelity(Contender& contender, const Input& input, const std::stop_token& cancel)
{
    if (contender.run && !contender.fidelity && input.isPhoto() && contender.settings.hasCentres()) {
        const Partition& partition = contender.run->partition;
        contender.fidelity =
            fidelityOf(input.asPhoto()->photo(), partition.labels.recolored(partition.colors()), cancel);
    }
}

Comparison withQuality(Comparison comparison, const std::stop_token& cancel)
{
    for (Contender& contender : comparison.contenders) {
        addOptimum(contender, *comparison.input, cancel);
        addFidelity(contender, *comparison.input, cancel);
    }
    return comparison;
}

} // namespace swarmseg
