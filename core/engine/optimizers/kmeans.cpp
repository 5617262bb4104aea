// K-means (Lloyd 1982): assign each point to its nearest centre, move each centre to the mean of its points,
// and repeat until nothing moves. The papers' baseline starts from random rows; ours from k-means++.
#include "core/engine/optimizers/registry.h"
#include "core/engine/optimizers/seeding.h"

namespace swarmseg {
namespace {

const auto init = Parameter::choice("init", "Start", {"k-means++", "random"},
                                    "Spread the first centres out, or put them on random points.")
                      .inPaper(1);
const auto starts = Parameter::integer("starts", "Starts", 1, 1, 1'000'000,
                                       "Runs from fresh centres, of which the best is kept.");
const auto stepLimit = Parameter::integer("steps", "Steps", 300, 1, 100'000, "The most steps of one run.");

void runKMeans(Search& search, const Arguments& arguments)
{
    while (search.nextIteration(arguments.integer(starts))) {
        Agent agent{arguments.is(init, "random") ? search.randomRows() : spreadCentres(search)};
        search.converge({&agent, 1}, arguments.integer(stepLimit));
    }
}

} // namespace

Algorithm kMeansAlgorithm()
{
    return {"kmeans",
            "K-means",
            "Lloyd's algorithm: the quickest, but one run ends in the nearest local optimum.",
            {presetParameter(), init, starts, stepLimit, polishParameter()},
            runKMeans,
            {{"Lloyd (1982). Least squares quantization in PCM. IEEE Transactions on Information Theory 28, "
              "129-137.",
              "Arthur and Vassilvitskii (2007). k-means++: the advantages of careful seeding. Proceedings of "
              "SODA 2007, 1027-1035."},
             {"The centre of an empty cluster moves to the point that lies farthest from its own centre."}},
            false};
}

} // namespace swarmseg
