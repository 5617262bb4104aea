#include "core/engine/optimizers/registry.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"

#include <algorithm>

namespace swarmseg {

std::span<const Algorithm> algorithms()
{
    static const std::vector all{swapAlgorithm(),   kMeansAlgorithm(),  acoAlgorithm(),   batAlgorithm(),
                                 cuckooAlgorithm(), fireflyAlgorithm(), psoAlgorithm(),   deAlgorithm(),
                                 gwoAlgorithm(),    apiAlgorithm(),     obapiAlgorithm(), acdeAlgorithm(),
                                 dcpsoAlgorithm(),  gcukAlgorithm(),    mpacaAlgorithm()};
    return all;
}

const Algorithm& algorithmNamed(std::string_view name)
{
    const auto found = std::ranges::find(algorithms(), name, &Algorithm::name);
    if (found == algorithms().end()) {
        throw InvalidSetting("There is no algorithm " + inQuotes(name) + ". Choose from " +
                             join(algorithms(), ", ", &Algorithm::name) + ".");
    }
    return *found;
}

} // namespace swarmseg
