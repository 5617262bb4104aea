// C-Cuckoo (Fong, Deb, Yang and Zhuang 2014). Every nest lays an egg one Levy flight away,
//
//     egg = nest + delta 0.01 range L,
//
// and the worst nests are abandoned for new ones.
#include "core/engine/optimizers/registry.h"
#include "core/engine/optimizers/swarm.h"

#include <numbers>

namespace swarmseg {
namespace {

const auto discovery = Parameter::real("discovery", "Discovery rate", 0.25, 0, 1,
                                       "pa: the share of nests abandoned in each iteration.");
const auto stepScale = Parameter::real(
    "step", "Step", 1, 0, 100, "delta: the scale of a flight, in hundredths of each feature's range.");
const auto levyExponent = Parameter::real("levy", "Lévy exponent", 1.5, 0.3, 1.99,
                                          "The lower it is, the more often a flight is very long.");

/// Mantegna 1994: L = sigma N1 / |N2|^(1/b).
class LevyFlight {
public:
    explicit LevyFlight(double b)
        : inverseExponent_(1 / b),
          sigma_(std::pow(std::tgamma(1 + b) * std::sin(std::numbers::pi * b / 2) /
                              (std::tgamma((1 + b) / 2) * b * std::pow(2, (b - 1) / 2)),
                          1 / b))
    {
    }

    double draw(Random& random) const
    {
        const double numerator = sigma_ * random.normal();
        double denominator = 0;
        while (denominator == 0) {
            denominator = std::abs(random.normal());
        }
        // Far beyond the bounds either way, but finite as a float.
        return std::clamp(numerator / std::pow(denominator, inverseExponent_), -1e9, 1e9);
    }

private:
    double inverseExponent_;
    double sigma_;
};

void runCuckoo(Search& search, const Arguments& arguments)
{
    const LevyFlight flight(arguments.real(levyExponent));
    const Centres unit = search.range() * static_cast<float>(0.01 * arguments.real(stepScale));
    const int abandoned = static_cast<int>(arguments.real(discovery) * swarmSize(arguments));

    Swarm nests = newAgents(search, swarmSize(arguments));
    while (nextGeneration(search, arguments, nests)) {
        Swarm eggs = nests;
        for (Agent& egg : eggs) {
            egg.centres += unit * drawsLike(unit, [&] { return flight.draw(search.random()); });
        }
        search.evaluate(eggs);
        for (std::size_t i = 0; i < nests.size(); ++i) {
            if (eggs[i].cost < nests[i].cost) {
                nests[i] = std::move(eggs[i]);
            }
        }
        sortByCost(nests);
        if (SearchRecording* recording = search.recording()) {
            for (const Agent& nest : std::span(nests).last(abandoned)) {
                recording->addHighlight("abandoned nest", {Highlight::Kind::Abandoned, nest.centres});
            }
        }
        std::ranges::move(newAgents(search, abandoned), nests.end() - abandoned);
    }
}

} // namespace

Algorithm cuckooAlgorithm()
{
    return {"cuckoo",
            "C-Cuckoo",
            "Nests lay eggs a Lévy flight away, and the worst nests are abandoned.",
            swarmParameters({discovery, stepScale, levyExponent}),
            runCuckoo,
            hybridSource({{},
                          {"Flights are in hundredths of each feature's range.",
                           "An egg competes with its own nest. The paper's flow chart takes a random one, "
                           "which ends at a higher error."}})};
}

} // namespace swarmseg
